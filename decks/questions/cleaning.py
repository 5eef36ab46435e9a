"""Keep labels, list numbers, markup and key letters out of the cards of loosely written files."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from decks.deck import BadCard, quote
from decks.hints import Hints
from decks.questions.choices import (
    LETTERS,
    draft_from_choices,
    find_places,
    remove_labels,
    split_off_choices,
)
from decks.questions.drafts import Draft, Finding, skip_draft
from decks.text.markup import decode_entities, refuse_media, strip_html, strip_markdown

_SAMPLE_DRAFTS = 500
_NUMBER = re.compile(r"(?:(?i:q|question) ?\d{0,4}[:.)]|(?i:q|question) ?\d+ |\(?\d+[.)](?!\d))\s*")
_ANSWER_LABEL = re.compile(r"(?:(?i:a|ans|answer) ?\d*:|A\d+[.)]|\(?[A-Ha-h]\)|[A-D]\.(?= ))\s*")
_SURE_LABEL = re.compile(r"(?i)^(?:(?:question|answer|ans) ?\d*(?::| [-–])|ans\.) +")
_STAND_IN = re.compile(r"(?i)tb[acd]|todo|\?{3,}")
_ABOUT_A_SIGN = re.compile(r"(?i)abbreviat|acronym|initials|letters|short for|notation|^to be ")
_MAY_HAVE_CHOICES = re.compile(r"[?:]\s+\(?[Aa1][.)]")
_MAY_HAVE_MARKUP = re.compile(r"[&<\[{`]|\*\*|://|www\.|\((?i:see|pic|photo|image)")
_TAGGED = re.compile(r"(?i)</[a-z]|<br ?/?>")
_ABOUT_MARKUP = re.compile(r"(?i)\b(?:x?html5?|xml|markdown|json|python|javascript|code|tags?)\b")
_RAW_DATA = re.compile(r"""\[\s*["'{].*["'}]\s*\]|\{\s*["'].*:.*\}|\[object Object\]""", re.DOTALL)
_ABOUT_A_LETTER = re.compile(r"(?i)\b(?:letter|vitamin|grade|note|key|symbol|group|numeral)s?\b")


def clean(findings: Iterable[Finding], hints: Hints) -> Iterator[Finding]:
    """Clean each draft that is not exact. One that cannot be mended is yielded as skipped."""
    findings = iter(findings)
    first = list(islice(findings, _SAMPLE_DRAFTS))
    cleaner = _Cleaner([found[1] for found in first if isinstance(found, tuple)], hints)
    for found in chain(first, findings):
        if not isinstance(found, tuple) or found[1].is_exact:
            yield found
            continue
        try:
            yield found[0], cleaner.clean(found[1])
        except BadCard as fault:
            yield skip_draft(*found, fault)


class _Cleaner:
    """Knows a file's habits, since `1. FC Köln` is a list item only among others."""

    def __init__(self, sample: list[Draft], hints: Hints) -> None:
        def is_usual(count: int) -> bool:
            return count > max(1, 0.7 * len(sample))

        answers = [draft.answer for draft in sample if not draft.wrong]
        self._has_numbers = is_usual(sum(bool(_NUMBER.match(d.question)) for d in sample))
        self._has_labels = is_usual(sum(bool(_ANSWER_LABEL.match(text)) for text in answers))
        self._has_keys = is_usual(sum(text.upper() in [*"ABCD"] for text in answers))
        self._has_entities = any(decode_entities(d.question) != d.question for d in sample)
        self._takes_letters = hints.answer_as == "text"

    def clean(self, draft: Draft) -> Draft:
        if draft.is_plain:
            return self._remove_labels(draft.map_texts(str.strip))
        if draft.wrong and not any(draft.wrong):
            draft = draft._replace(wrong=())
        question, answer, wrong, accept, category, _, note, *_ = draft
        if _MAY_HAVE_MARKUP.search("".join([question, answer, *wrong, *accept, category, note])):
            draft = self._remove_markup(draft)
        draft = self._remove_labels(draft)
        if not draft.wrong and _STAND_IN.fullmatch(answer) and not _ABOUT_A_SIGN.search(question):
            raise BadCard(f"the answer is still {quote(answer)}")
        is_letter = len(draft.answer) == 1 and draft.answer.lower() in LETTERS[:8]
        if is_letter and not draft.wrong and not self._takes_letters:
            return self._resolve_letter(draft)
        return draft if draft.wrong else _move_choices_out(draft)

    def _remove_markup(self, draft: Draft) -> Draft:
        is_about_markup = bool(_ABOUT_MARKUP.search(draft.question))
        for text in () if is_about_markup else (draft.question, draft.answer, *draft.wrong):
            refuse_media(text)
            if _RAW_DATA.fullmatch(text):
                raise BadCard(f"{quote(text)} is raw data, not text")

        def read(text: str) -> str:
            if text == "&amp;" and not self._has_entities:
                return text
            if is_about_markup:
                return decode_entities(text) if self._has_entities else text
            text = strip_html(text) if _TAGGED.search(text) else decode_entities(text)
            return strip_markdown(decode_entities(text))  # Some programs escape twice.

        return draft.map_texts(read)

    def _remove_labels(self, draft: Draft) -> Draft:
        question, answer, wrong = draft.question, draft.answer, draft.wrong
        if self._has_numbers and (number := _NUMBER.match(question)):
            question, answer = question[number.end() :], answer.removeprefix(number[0])
        if wrong:
            answer, *wrong = remove_labels([answer, *wrong], in_any_order=True)
        elif self._has_labels and (label := _ANSWER_LABEL.match(answer)):
            answer = answer[label.end() :]
        question, answer = _SURE_LABEL.sub("", question), _SURE_LABEL.sub("", answer)
        if (question, answer) == draft[:2]:
            return draft
        return draft._replace(question=question, answer=answer, wrong=wrong)

    def _resolve_letter(self, draft: Draft) -> Draft:
        """Look for the choice that an answer of one letter names in the question's own text."""
        question, choices = split_off_choices(draft.question)
        if (place := LETTERS.index(draft.answer.lower())) < len(choices):
            return draft_from_choices(draft._replace(question=question), choices, [place])
        if choices or (self._has_keys and not _ABOUT_A_LETTER.search(question)):
            raise BadCard(
                f"the answer {quote(draft.answer)} seems to name a choice that is not there: "
                "if it is the answer itself, use --answer-as text"
            )
        return draft


def _move_choices_out(draft: Draft) -> Draft:
    """Make choices of those that a question lists, if the answer spells one of them out."""
    if not _MAY_HAVE_CHOICES.search(draft.question):
        return draft
    question, choices = split_off_choices(draft.question)
    label = _ANSWER_LABEL.match(draft.answer)
    right = find_places(draft.answer, choices) or find_places(
        draft.answer[label.end() if label else 0 :], choices
    )
    return draft_from_choices(draft._replace(question=question), choices, right) if right else draft
