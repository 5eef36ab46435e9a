"""Asking how to read a file: the screens' way to what `sideline deck` takes as flags."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve, frozen

from decks import Hints
from decks.hints import FORMATS, named_columns, named_separator
from tui.screens.base import BaseApp
from tui.widgets.dialogs import Ask
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick


@frozen
class _Typed:
    question: str
    example: str
    read: Callable[[str], object] = str


@frozen
class _Picked:
    question: str
    choices: Mapping[str, object]


_ROLES = "question, answer, choice, wrong, accept, category, level, note or skip"
_COUNTINGS = {
    "By number, from 1": "number",
    "By number, from 0": "index",
    "By letter": "letter",
    "By its text": "text",
}
_QUESTIONS: dict[str, _Typed | _Picked] = {
    "columns": _Typed(
        "What does each column hold?", f"From the left, with commas: {_ROLES}.", named_columns
    ),
    "header": _Picked("Is the first row a header?", {"Yes": True, "No": False}),
    "separator": _Typed("What parts the cells?", "Such as ; or tab or space.", named_separator),
    "card_separator": _Typed("What parts the cards?", r"Such as ; or \n\n.", named_separator),
    "answer_as": _Picked("How is the right choice named?", _COUNTINGS),
    "category": _Typed("What category are cards that have none?", ""),
    "encoding": _Typed("What is the encoding?", "Such as utf-8 or windows-1250."),
    "format": _Picked("What is the format?", {name: name for name in FORMATS}),
}
"""By the field of `Hints` that each fills."""


async def pick_hint(app: BaseApp) -> str | None:
    rows = [Row(hint, hint.replace("_", " ").capitalize()) for hint in _QUESTIONS]
    return await app.push_screen_wait(Pick("What was misread?", rows))


async def ask_hint(app: BaseApp, hints: Hints, hint: str, why: str = "") -> Hints | None:
    """The hints with this one answered, or None if the player backs out. Await it in a worker."""
    value: Any
    match _QUESTIONS[hint]:
        case _Typed(question, example, read):
            detail = "\n\n".join(filter(None, [why, example]))
            answer = await app.push_screen_wait(Ask(question, detail))
            value = read(answer) if answer else None
        case _Picked(question, choices):
            answer = await app.push_screen_wait(Pick(question, [Row(c, c) for c in choices]))
            value = choices[answer] if answer else None
    return None if answer is None else evolve(hints, **{hint: value})
