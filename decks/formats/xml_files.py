"""XML: Moodle's export, or any other whose elements are named as a table's columns are."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from decks.deck import BadCard, DeckError, quote
from decks.formats.gift import find_right, parse_category, remove_wildcards
from decks.formats.records import read_records
from decks.hints import Hints
from decks.limits import check_cells, check_rows
from decks.questions.choices import draft_from_choices
from decks.questions.drafts import Draft, Finding, draft_each
from decks.spreadsheet.cells import Record, Value
from decks.text.markup import refuse_media, strip_html, strip_markdown

_MAX_DEPTH = 20
_INLINE_TAGS = frozenset(("b", "i", "u", "em", "strong", "span", "sub", "sup", "br", "p"))


def recognise(opening: str) -> bool:
    return bool(re.match(r"<(?:\?xml|!--|[\w:-]+[^<>]*>\s*<)", opening)) and not re.match(
        r"(?i)<(?:b|i|u|p|div|span|img|details|h\d)\b", opening
    )


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(text.count("</question>"))
    check_cells(text.count("<") // 6)
    root, lines = _parse(text)
    if root.find("question/questiontext") is None:
        return read_records([_to_value(root, lines, 0)], hints)
    return _read_moodle(root, lines)


def _parse(text: str) -> tuple[Element, dict[Element, int]]:
    """Return the root, and the line on which each element opens. Raises `DeckError`."""
    builder, parser, lines = TreeBuilder(), expat.ParserCreate(), dict[Element, int]()
    start = len(text) - len(text.lstrip())  # Nothing may stand before the declaration.
    skipped_lines = text.count("\n", 0, start)

    def open_element(tag: str, attributes: dict[str, str]) -> None:
        lines[builder.start(tag, attributes)] = skipped_lines + parser.CurrentLineNumber

    def refuse_declaration(*_: object) -> None:
        raise DeckError("this XML declares entities or defaults, which have no bound")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = open_element, builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declaration
    try:
        parser.Parse(text[start:], True)
    except expat.ExpatError as error:
        line = skipped_lines + error.lineno
        raise DeckError(f"line {line} is broken XML: {expat.ErrorString(error.code)}") from None
    return builder.close(), lines


def _to_value(element: Element, lines: dict[Element, int], depth: int) -> Value:
    """Make a record of an element's attributes, its children and its own text."""
    if depth > _MAX_DEPTH:
        raise DeckError("the XML is nested too deeply to be a list of questions")
    own_text = (element.text or "").strip()
    is_text = all(child.tag in _INLINE_TAGS for child in element) and bool(
        own_text or not len(element)
    )
    pairs: list[tuple[str, Value]] = [*element.attrib.items()]
    if is_text:
        own_text = "".join(element.itertext()).strip()
        if not pairs:
            return own_text
    else:
        pairs += [(child.tag, _to_value(child, lines, depth + 1)) for child in element]
    keys, values = zip(*pairs, *([("text", own_text)] if own_text else []), strict=True)
    return Record(lines[element], keys, values)


def _read_moodle(quiz: Element, lines: dict[Element, int]) -> Iterator[Finding]:
    category = ""
    for question in quiz.findall("question"):
        if question.get("type") == "category":
            category = parse_category(_read_words(question.find("category")))
        else:
            yield from draft_each([(lines[question], (question, category))], _draft)


def _draft(placed: tuple[Element, str]) -> Draft:
    question, category = placed
    kind, answers = question.get("type", ""), question.findall("answer")
    if kind not in ("multichoice", "truefalse", "shortanswer", "numerical"):
        raise BadCard(f"a question of the type {quote(kind)} cannot be played")
    asked = _read_words(question.find("questiontext"), is_shown=True)
    note = _read_words(question.find("generalfeedback"))
    draft = Draft(asked, "", category=category, note=note)
    texts = [_read_words(answer, is_shown=True) for answer in answers]
    right = find_right([_parse_number(answer.get("fraction")) for answer in answers])
    if kind == "numerical" and _parse_number(answers[right[0]].findtext("tolerance")):
        raise BadCard("a question that takes a range of numbers cannot be played")
    if kind in ("shortanswer", "numerical"):
        draft = draft.with_answers(remove_wildcards([texts[place] for place in right]))
    else:
        texts = [text.capitalize() for text in texts] if kind == "truefalse" else texts
        draft = draft_from_choices(draft, texts, right)
    return draft._replace(is_plain=True)


def _read_words(element: Element | None, *, is_shown: bool = False) -> str:
    """Return the words of an element's `text`. Raises `BadCard` if they need a picture."""
    inner = None if element is None else element.find("text")
    if element is None or inner is None:
        return ""
    text, markup = "".join(inner.itertext()), element.get("format")
    if is_shown:
        refuse_media(text)
    if markup == "plain_text":
        return text
    return strip_html(strip_markdown(text) if markup == "markdown" else text)


def _parse_number(text: str | None) -> float:
    try:
        return float((text or "0").replace(",", "."))
    except ValueError:
        raise BadCard(f"{quote(text or '')} should be a number") from None
