"""Find a table's header, and tell each column's role from its heading in any usual wording."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from decks.hints import AnswerAs
from decks.spreadsheet.rows import Row

HEADER_SEARCH_ROWS = 50
MAX_COLUMNS = 100


class Role(StrEnum):
    QUESTION = "question"
    ANSWER = "answer"
    """The right answer, or the letter or number of the right choice."""
    CHOICE = "choice"
    MARK = "mark"
    """Whether the row's one choice is right, in a table with a row for each choice."""
    WRONG = "wrong"
    ACCEPT = "accept"
    CATEGORY = "category"
    LEVEL = "level"
    NOTE = "note"
    SKIP = "skip"


def _make_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_QUESTION = _make_set(
    "question ques qn prompt front term clue word stem frage fragen pregunta domanda pergunta "
    "vraag pytanie otazka fraga sporsmal kysymys soru вопрос 問題 问题 質問 질문 문제"
)
_ANSWER = _make_set(
    "answer ans back definition response reply meaning antwort respuesta reponse risposta resposta "
    "antwoord odpowiedz odpoved svar vastaus cevap ответ 答え 答案 回答 답"
)
_RIGHT = _make_set(
    "correct right key solution richtig richtige losung correcta correcto correcte bonne corretta "
    "correta juiste poprawna spravna правильныи 正解 正确答案 정답"
)
_CHOICE = _make_set(
    "choice option opt auswahl opcion choix opzione opcao optie вариант 選択肢 选项"
)
_OPEN = _make_set("alternative alternate alt")
"""A numbered alternative beside a key is a choice; any other is a spelling to accept."""
_MEDIA = _make_set("image img picture pic photo audio sound video media bild imagen")
_BY_WORD: dict[Role | None, frozenset[str]] = {
    None: _MEDIA | _make_set("message count"),
    Role.SKIP: _make_set(
        "id time timer seconds difficulty point score type url link source author date tag guid "
        "hint keyword shuffle code"
    ),
    Role.NOTE: _make_set("note explanation comment feedback fact rationale notiz nota erklarung"),
    Role.CATEGORY: _make_set(
        "category categorie catagory catergory topic subject sport theme round kategorie "
        "categoria thema tema"
    ),
    Role.LEVEL: _make_set("level"),
    Role.WRONG: _make_set(
        "wrong incorrect distractor false decoy fake bad falsch falsche incorrecta incorrecte "
        "mauvaise fausse sbagliata errada fout"
    ),
    Role.ACCEPT: _make_set("accept accepted acceptable also alias aliase synonym spelling"),
}
_COUNTING = _make_set("number no nr num n nummer numero")
_KNOWN = _QUESTION.union(_ANSWER, _RIGHT, _CHOICE, _OPEN, *_BY_WORD.values())
_SPORTING = _make_set("front back right key")
"""`Front nine` and `Right field` are cards, so these name a column only among heading words."""
_FILLERS = _make_set("text side card of the one letter index fun my is") | _COUNTING
_RUN_TOGETHER = re.compile(
    "(question|answer|option|choice|(?:in)?correct|right|wrong)"
    "([a-h]|text|number|index|(?:answer|option|choice)s?)"
)
_HINT = re.compile(
    r"\(.*?\)|\[.*?\]|\s[-–—]\s.*|(?<=\S):\s.*|(?:\bmax|\schoose)\b.*", re.DOTALL | re.IGNORECASE
)


def find_header(rows: Sequence[Row]) -> int | None:
    """Find the row that names most columns, a question and its answer among them."""
    named = {}
    for place, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        if count := count_headings(row):
            named[place] = count
        elif named and row.asks and row.filled >= max(named.values()):
            break  # The questions have begun.
    return max(named, key=named.__getitem__, default=None)


def count_headings(row: Row) -> int:
    """Count the columns that the row names. A row that is no header names none."""
    roles = find_roles(row.cells[:MAX_COLUMNS])
    choices = [place for place, role in enumerate(roles) if role is Role.CHOICE]
    has_choices = len(choices) > 1 or any(row.cells[n].lower().endswith("s") for n in choices)
    is_answered = Role.ANSWER in roles or has_choices
    return len(roles) - roles.count(None) if Role.QUESTION in roles and is_answered else 0


def find_roles(headings: Sequence[str]) -> list[Role | None]:
    """Return each heading's role, or None where it is not known."""
    names = [split_heading(heading) for heading in headings]
    roles = [_find_role(words) for words in names]
    answers = [place for place, role in enumerate(roles) if role is Role.ANSWER]
    keys = [place for place in answers if _RIGHT & {*names[place]}]
    if ["b"] not in names and ["a"] in names:
        roles[names.index(["a"])] = None if answers else Role.ANSWER
    if keys:  # Beside `Correct`, several `Answer` columns are choices, and one is a copy.
        others = [place for place in answers if place not in keys]
        if len(others) > 1 or Role.CHOICE in roles:
            for place in others:
                roles[place] = Role.CHOICE if len(others) > 1 else None
        for place in keys[1:]:
            roles[place] = Role.ACCEPT if _is_numbered(names[place]) else None
    categories = [place for place, role in enumerate(roles) if role is Role.CATEGORY]
    for place in sorted(categories, key=lambda place: "round" in names[place])[1:]:
        roles[place] = None
    return roles


@lru_cache(maxsize=1024)
def find_label_role(label: str) -> Role | None:
    """Return the role that a label such as `Correct answer` gives to the rest of its line."""
    words = split_heading(label)
    if (
        not words
        or "false" in words
        or not all(w in _KNOWN or w in _FILLERS or w.isdecimal() for w in words)
    ):
        return None
    return _find_role(words)


@lru_cache(maxsize=1024)
def find_key_style(heading: str) -> AnswerAs | None:
    """Return how a heading such as `Correct (1-4)` says that answers name choices, if it does."""
    heading = heading.lower()
    if re.search(r"index|idx|\b0 ?- ?(?:\d|based)", heading):
        return "index"
    if re.search(r"number|#|\b1 ?- ?(?:\d|based)", heading):
        return "number"
    return "letter" if re.search(r"letter|\ba ?- ?[b-h]\b", heading) else None


@lru_cache(maxsize=1024)
def names_media(heading: str) -> bool:
    return not _MEDIA.isdisjoint(split_heading(heading))


@lru_cache(maxsize=1024)
def names_the_kind(heading: str) -> bool:
    """Whether a heading is over each question's kind, such as multiple choice or poll."""
    return split_heading(heading) in (["type"], ["question", "type"], ["kind"])


def names_the_number(heading: str) -> bool:
    """Whether a heading is over each question's number or id."""
    words = split_heading(heading)
    is_counted = len(words) == 2 and words[1] in {"id", *_COUNTING}
    return words in (["qid"], ["qno"]) or (is_counted and words[0] in ("question", "q"))


@lru_cache(maxsize=1024)
def says_right(heading: str) -> bool:
    """Whether a heading has a word such as `correct`."""
    return not _RIGHT.isdisjoint(split_heading(heading))


@lru_cache(maxsize=1024)
def find_label(heading: str) -> str:
    """Return the letter or digit in a heading such as `Option B`, if there is one."""
    last = "".join(split_heading(heading)[-1:])
    return last if len(last) == 1 else ""


def split_heading(heading: str) -> list[str]:
    """Split a heading into singular words, without case, accents or a hint after the name."""
    heading = re.sub(r"(?i)\(s\)", "", unicodedata.normalize("NFKC", heading[:200]))
    heading = re.sub("(?<=[a-z])(?=[A-Z])", " ", _HINT.sub(" ", heading))
    if heading.rstrip().endswith("?") and heading.strip("? ").lower() not in _KNOWN:
        return []
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", heading.casefold()))
    bare = re.sub("[a-z]+", _split_compound, bare)
    words = re.findall(r"[^\W\d_]+|\d+|(?<=\S)\s*#", unicodedata.normalize("NFC", bare))
    return ["number" if "#" in word else _make_singular(word) for word in words]


def _split_compound(word: re.Match[str]) -> str:
    parts = None if word[0] in _KNOWN else _RUN_TOGETHER.fullmatch(word[0])
    return " ".join(parts.groups()) if parts else word[0]


def _make_singular(word: str) -> str:
    return word[:-1] if word.endswith("s") and word[:-1] in _KNOWN else word


def _find_role(name: list[str]) -> Role | None:
    words = set(name)
    if not 0 < len(name) <= 4:
        return None
    if words & _SPORTING and words & _KNOWN <= _SPORTING and words - _SPORTING - _FILLERS:
        return None
    if name[-1] == "question" and not words & {"of", *_COUNTING, *_ANSWER, *_RIGHT}:
        return Role.QUESTION
    for role, signs in _BY_WORD.items():
        if words & signs:
            return role
    if words & _RIGHT:
        return None if "multiple" in words else Role.ANSWER
    if words & _OPEN:
        return Role.CHOICE if _is_numbered(name) and not words & _ANSWER else Role.ACCEPT
    if words & (_ANSWER | _CHOICE):
        return Role.CHOICE if words & _CHOICE or _is_numbered(name) else Role.ANSWER
    if words & _COUNTING:
        return Role.SKIP
    if words & _QUESTION or name == ["q"]:
        return Role.QUESTION
    return Role.CHOICE if _is_numbered(name) and name[:-1] in ([], ["a"]) else None


def _is_numbered(name: list[str]) -> bool:
    return bool(re.fullmatch("[1-9a-h]|one|two|three|four", name[-1]))
