"""Find the questions in a tree of JSON, YAML or XML, whatever its keys and its grouping.

A key means what the same heading means in a table, and choices are named in the same ways.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from decks.deck import BadCard, Skipped, quote
from decks.hints import AnswerAs, Hints
from decks.limits import check_rows
from decks.questions.choices import remove_labels, remove_marks
from decks.questions.drafts import Draft, Finding, Remark, name_question, parse_round
from decks.questions.validation import is_level
from decks.spreadsheet.answer_key import attach_choices, find_readings, resolve_keys, take_answers
from decks.spreadsheet.cells import (
    Choices,
    Record,
    Value,
    read_choices,
    read_text,
    split_list,
)
from decks.spreadsheet.headers import (
    MAX_COLUMNS,
    Role,
    find_key_style,
    find_label,
    find_roles,
    names_media,
    names_the_kind,
    says_right,
    split_heading,
)
from decks.spreadsheet.rows import Row, is_question
from decks.spreadsheet.table import UNREAD_LEVEL, read_table
from decks.text.markup import refuse_media_link

_STANDS_FOR_QUESTION = ("text", "statement", "content", "body", "title", "name", "description")
_NAMES_A_GROUP = re.compile(r"(?i)(name|title|label)$")
_WRAPPER = re.compile(
    r"(?i)\w*(question|quiz|trivia|card|round|categor|result|record|item|entr)[a-z]{0,4}(.?list)?"
    r"|data|list|elements|fields|pages|rows?|values|content|root|response|sections?|topics?|deck|\W*\d*|[\da-f-]{16,}"
)
"""A key that only holds the questions, and is no category of theirs."""
_MAX_UNREAD_KEYS = 30

Fields = Mapping[Role | None, Sequence[int]]
"""The places of a record's keys by role, the likeliest first. None has those that are not known."""
SpecialReader = Callable[[Record], Iterable[Finding] | None]
"""Reads the records to which a format gives a meaning of its own, and gives None for the rest."""


def read_records(
    documents: Iterable[Value | Skipped], hints: Hints, read_special: SpecialReader | None = None
) -> Iterator[Finding]:
    """Read every question in the documents. Raises `DeckError`."""
    reader, findings = _Reader(read_special), list[Finding]()
    for document in documents:
        findings += [document] if isinstance(document, Skipped) else reader.walk(document)
    yield from resolve_keys(findings, hints.answer_as, reader.key_style, by_program=True)
    yield from read_table(reader.rows, hints, typed=False)
    for key in list(reader.unread)[:_MAX_UNREAD_KEYS]:
        yield Remark(f"the key {quote(key)} was not read")
    yield from reader.remarks


class _Reader:
    def __init__(self, read_special: SpecialReader | None) -> None:
        self._read_special = read_special
        self.key_style: AnswerAs | None = None
        self.rows: list[Row] = []
        """The lists of texts that stood where records were expected."""
        self.unread: dict[str, None] = {}
        self.remarks: dict[Remark, None] = {}

    def walk(
        self, value: Value, key: str = "", group: str = "", line: int = 0
    ) -> Iterator[Finding]:
        """Yield the questions in a value that stands under `key`, in a record on `line`."""
        if isinstance(value, Record):
            if self._read_special and (special := self._read_special(value)) is not None:
                yield from special
            elif records := _split_columns(value):
                yield from self.walk(records, key, group, line)
            elif _is_one_question(lifted := _lift_parts(value)):
                yield self._read_question(lifted, key, group)
            else:
                yield from self._walk_group(value, _name_group(value, key, group, is_root=not line))
        elif isinstance(value, list) and value[1:] and not _is_nested(value):
            cells = [text.strip() for text in read_choices(value).texts]
            self.rows.append(Row(len(self.rows) + 1, cells))
        elif isinstance(value, list):
            check_rows(len(value))
            group = group if _WRAPPER.fullmatch(key) else parse_round(key) or key
            for item in value:
                yield from self.walk(item, "", group, line or 1)
        elif value:
            yield Skipped(line or 1, f"{quote(value)} is not an object with a question")

    def _walk_group(self, record: Record, group: str) -> Iterator[Finding]:
        """Read the questions that a group holds, or whose keys are the questions themselves."""
        has_groups = any(map(_is_nested, record.values))
        for place, (key, value) in enumerate(zip(record.keys, record.values, strict=True)):
            line = record.key_lines[place] if record.key_lines else record.line
            if _is_nested(value):
                yield from self.walk(value, key, group, line)
            elif is_question(key) or len(key.split()) > 3:
                try:
                    yield line, self._take_answers(Draft(key, "", category=group), value)
                except BadCard as fault:
                    yield Skipped(line, name_question(key, str(fault)))
            elif " " in key and not has_groups:
                yield Skipped(line, name_question(key, "if it is a question, end it with '?'"))
            elif value and key != "response_code" and not (group and group in value):
                self.unread[key] = None

    def _read_question(self, record: Record, key: str, group: str) -> Finding:
        fields, question = _find_fields(record.keys), key if " " in key else ""
        try:
            question = _read_one(record, fields[Role.QUESTION]) or question
            return record.line, self._draft(record, fields, question, group)
        except BadCard as fault:
            return Skipped(record.line, name_question(question, str(fault)))

    def _draft(self, record: Record, fields: Fields, question: str, group: str) -> Draft:
        answers = [n for n in fields[Role.ANSWER] if record.values[n] not in (None, "", [])]
        answers.sort(key=lambda place: not _holds_flags(record.values[place]))
        listed = fields[Role.CHOICE] or _find_listed_choices(record, fields, answers)
        answers = [place for place in answers if place not in listed]
        keys = [place for place in answers if record.keys[place] == record.keys[answers[0]]]
        for place in (*fields[None], *fields[Role.SKIP], *answers):
            if place not in listed and place not in keys:
                self._pass_over(record.keys[place], record.values[place])
        if not is_level(level := _read_one(record, fields[Role.LEVEL])):
            self.remarks[UNREAD_LEVEL], level = None, ""
        draft = Draft(
            question,
            "",
            _read_list(record, fields[Role.WRONG]).texts,
            _read_list(record, [n for n in fields[Role.ACCEPT] if n not in listed]).texts,
            _read_category(record, fields[Role.CATEGORY]) or group,
            level,
            " ".join([_read_note(record.values[place]) for place in fields[Role.NOTE]]),
        )
        name = record.keys[keys[0]] if keys else ""
        value = [record.values[n] for n in keys] if keys[1:] else record.get(name)
        if any((choices := _read_list(record, listed)).texts):
            self.key_style = self.key_style or find_key_style(name)
            kinds = [n for n in fields[Role.SKIP] if names_the_kind(record.keys[n])]
            return _add_choices(draft, choices, value, _read_one(record, kinds))
        if keys[1:] and not read_choices(value).right:
            raise BadCard(f"{quote(name)} must have one value, not {len(keys)}")
        if fields[None][1:] and value in [record.keys[place] for place in fields[None]]:
            raise BadCard("its answer names a key: spell it out, and list the 'options'")
        is_sure = not isinstance(value, list) or says_right(name) or not name.endswith("s")
        return self._take_answers(draft, value, is_sure=is_sure or bool(draft.wrong))

    def _pass_over(self, key: str, value: Value) -> None:
        """Note a key that is not read. Raises `BadCard` if it links to a picture."""
        if value:
            self.unread[key] = None
            refuse_media_link(str(value), is_expected=names_media(key))

    def _take_answers(self, draft: Draft, value: Value, *, is_sure: bool = False) -> Draft:
        draft = take_answers(draft, value, is_sure=is_sure)
        if isinstance(value, list) and value[1:] and not is_sure and not draft.wrong:
            self.remarks[Remark("where several answers are listed, each is taken as right")] = None
        return draft


@lru_cache(maxsize=256)
def _find_fields(keys: tuple[str, ...]) -> Fields:
    fields: dict[Role | None, list[int]] = {role: [] for role in (*Role, None)}
    for place, role in enumerate(_find_key_roles(keys) if len(keys) <= MAX_COLUMNS else ()):
        fields[role].append(place)
    if all(find_label(keys[place]) for place in fields[Role.CHOICE]):
        fields[Role.CHOICE].sort(key=lambda place: find_label(keys[place]))
    # `question` comes before `prompt` or `questions`, and `correct` before `answer` or `answers`.
    fields[Role.QUESTION].sort(key=lambda n: ("uestion" not in keys[n], keys[n].endswith("s")))
    fields[Role.ANSWER].sort(key=lambda n: (not says_right(keys[n]), keys[n].endswith("s")))
    fields[Role.SKIP] += fields[Role.QUESTION][1:]
    del fields[Role.QUESTION][1:]
    return fields


def _find_key_roles(keys: Sequence[str]) -> list[Role | None]:
    """Find roles as for a table's headings, with the few habits that only records have."""
    roles, words = find_roles(keys), [split_heading(key) for key in keys]
    for place, key in enumerate(keys):
        if roles[place] is None and says_right(key):
            roles[place] = find_roles([key])[0]  # The first such key may be null.
        roles[place] = roles[keys.index(key)]  # XML repeats a key to make a list.
    for place, name in enumerate(words):
        is_id = name[-1:] == ["id"] and (says_right(keys[place]) or name[0] == "answer")
        if is_id and not any(says_right(key) for key in keys if key != keys[place]):
            roles[place] = Role.ANSWER
    if Role.QUESTION not in roles and {Role.ANSWER, Role.CHOICE} & {*roles}:
        stand_ins = [words.index([key]) for key in _STANDS_FOR_QUESTION if [key] in words]
        for place in stand_ins[:1]:
            roles[place] = Role.QUESTION
    return roles


def _split_columns(record: Record) -> list[Value]:
    """Make records of columns: `{"questions": […], "answers": […]}`, or as pandas saves them."""
    fields = _find_fields(record.keys)
    if not fields[Role.QUESTION] or not fields[Role.ANSWER]:
        return []
    asked = _read_column(record.values[fields[Role.QUESTION][0]])
    if len(asked) < 2 or not all(isinstance(text, str) for text in asked):
        return []
    columns = [_read_column(value) for value in record.values]
    if len(columns[fields[Role.ANSWER][0]]) != len(asked):
        return []
    if any(len(column) not in (0, len(asked)) for column in columns):
        return []
    filled = [c or [value] * len(asked) for c, value in zip(columns, record.values, strict=True)]
    return [Record(record.line, record.keys, row) for row in zip(*filled, strict=True)]


def _read_column(value: Value) -> Sequence[Value]:
    if isinstance(value, Record):
        return value.values if all(map(str.isdecimal, value.keys)) else ()
    return value if isinstance(value, list) else ()


def _lift_parts(record: Record) -> Record:
    """Move up the keys of an object that holds several parts, such as the stem and the choices."""
    if not any(isinstance(value, Record) for value in record.values):
        return record
    fields, pairs = _find_fields(record.keys), list[tuple[str, Value]]()
    for place, (key, value) in enumerate(zip(record.keys, record.values, strict=True)):
        inner = _find_fields(value.keys if isinstance(value, Record) else ())
        is_stem = fields[Role.ANSWER] and inner[Role.QUESTION] and inner[Role.CHOICE]
        is_sorted = inner[Role.ANSWER] and inner[Role.WRONG]
        if isinstance(value, Record) and (
            (is_stem and place in fields[Role.QUESTION])
            or (is_sorted and place in (*fields[Role.ANSWER], *fields[Role.CHOICE]))
        ):
            pairs += zip(value.keys, value.values, strict=True)
        else:
            pairs.append((key, value))
    return (
        record if len(pairs) == len(record.keys) else Record(record.line, *zip(*pairs, strict=True))
    )


def _holds_flags(value: Value) -> bool:
    """Whether a value says true or false for each choice, which leaves no doubt."""
    flags = value.values if isinstance(value, Record) else value
    if not isinstance(flags, list | tuple) or "true" not in flags[:MAX_COLUMNS]:
        return False
    is_named = isinstance(value, Record) and not all(map(says_right, value.keys))
    return not is_named and len(flags) > 1 and all(flag in ("true", "false") for flag in flags)


def _is_one_question(record: Record) -> bool:
    """Whether a record is a question, and not a group of them or a wrapper round one."""
    fields = _find_fields(record.keys)
    for place in fields[Role.QUESTION]:
        if isinstance(asked := record.values[place], Record):
            return bool(fields[Role.ANSWER] or fields[Role.CHOICE])
        if _is_nested(asked) or record.keys[place].lower() not in _STANDS_FOR_QUESTION:
            return not _is_nested(asked)
    for place in (*fields[None], *fields[Role.SKIP], *fields[Role.CATEGORY]):
        items = record.values[place]
        first = items[0] if isinstance(items, list) and items else None
        if isinstance(first, Record) and _find_fields(first.keys)[Role.QUESTION]:
            return False
    is_answered = any(not isinstance(record.values[n], Record) for n in fields[Role.ANSWER])
    return bool(fields[Role.QUESTION]) or (is_answered and not any(map(is_question, record.keys)))


def _is_nested(value: Value) -> bool:
    """Whether a value is more than a text or a list of texts."""
    if isinstance(value, list):
        return not all(isinstance(item, str | None) for item in value)
    return isinstance(value, Record)


def _name_group(record: Record, key: str, outer: str, *, is_root: bool) -> str:
    """Return the category of a group's questions. The title of the whole file is none."""
    places = [*_find_fields(record.keys)[Role.CATEGORY]]
    if not is_root:
        places += [n for n, name in enumerate(record.keys) if _NAMES_A_GROUP.search(name)]
    names = [name for place in places if isinstance(name := record.values[place], str)]
    name = min(names, key=str.isdecimal, default="" if _WRAPPER.fullmatch(key) else key)
    return outer if re.fullmatch(r"page\d+", name) else parse_round(name) or name or outer


def _find_listed_choices(record: Record, fields: Fields, answers: list[int]) -> list[int]:
    """Find choices under a key that does not say so, such as `answers` beside `correct`."""
    if fields[Role.WRONG]:
        return []
    for place in answers[1:]:
        is_other = record.keys[place] != record.keys[answers[0]]
        if (
            is_other
            and not isinstance(record.values[place], str)
            and not says_right(record.keys[place])
        ):
            return [place]
    key = record.values[answers[0]] if answers else ""
    alternatives = [n for n in fields[Role.ACCEPT] if "alternativ" in record.keys[n].lower()]
    for place in (*fields[None], *alternatives):
        if isinstance(items := record.values[place], list) and items[1:] and isinstance(key, str):
            with suppress(BadCard):
                texts, right, _ = read_choices(items)
                if right or find_readings(key, texts):
                    return [place]
    return []


def _add_choices(draft: Draft, choices: Choices, key: Value, kind: str) -> Draft:
    texts, right, names = choices
    if not key and not right:
        texts, right = remove_marks(texts)
    if not isinstance(key, str | None):
        flags = key.values if isinstance(key, Record) else key
        if len(flags) == len(texts) and all(flag in ("true", "false") for flag in flags):
            key, right = "", tuple(place for place, flag in enumerate(flags) if flag == "true")
        else:
            key = (
                "|".join(read_choices(key).texts)
                if isinstance(key, list)
                else read_text(key, "answer")
            )
    choices = Choices([*remove_labels(texts)], right, names)
    return attach_choices(draft._replace(answer=key or ""), choices, kind)


def _read_one(record: Record, places: Sequence[int]) -> str:
    return read_text(record.values[places[0]], record.keys[places[0]]) if places else ""


def _read_category(record: Record, places: Sequence[int]) -> str:
    """Read a category, or the first of a list of them."""
    value = record.values[places[0]] if places else None
    return read_text(value[:1] if isinstance(value, list) else value, "category")


def _read_note(value: Value) -> str:
    return value if isinstance(value, str) else " ".join(read_choices(value).texts)


def _read_list(record: Record, places: Sequence[int]) -> Choices:
    """Read the keys of one role: a list, a text that holds a list, or a key for each item."""
    values = [record.values[place] for place in places]
    if len(values) != 1:
        lists = (value if isinstance(value, list) else [value] for value in values)
        return read_choices([*chain.from_iterable(lists)]) if values else Choices([])
    if isinstance(values[0], str):
        return split_list(values[0], is_plural=record.keys[places[0]].endswith("s"))
    return read_choices(values[0])
