"""Every place where a player types a path or an address. A guest is given none of them."""

import asyncio
import os
from glob import escape, iglob
from itertools import islice
from pathlib import Path

from textual.suggester import Suggester
from textual.widgets import Input

from tui.screens.base import BaseApp
from tui.widgets.dialogs import Ask
from tui.widgets.form import TextField

_MAX_COMPLETIONS = 500


def may_type_paths(app: BaseApp) -> bool:
    """Whether to offer what leads here."""
    return not app.guest


async def ask_path(app: BaseApp, question: str, detail: str, value: str = "") -> Path | None:
    """None if the player thinks better of it. Await it in a worker."""
    if not may_type_paths(app):
        return None
    field = Input(value, placeholder="a path; → completes it", suggester=_Paths())
    typed = await app.push_screen_wait(Ask(question, detail, field))
    return _path(typed) if typed else None


def address_field(app: BaseApp, value: str = "") -> Input | None:
    if not may_type_paths(app):
        return None
    example = "such as 192.168.1.20 or 192.168.1.20:7448"
    return TextField(value, placeholder=example, id="address")


def _path(typed: str) -> Path:
    """A file dropped on a terminal arrives in quotes."""
    quoted = len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\""
    bare = (typed[1:-1] if quoted else typed).replace("\0", "")
    return Path(os.path.expanduser(bare)).absolute()  # noqa: PTH111 (pathlib's can raise)


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(_completed, value)


def _completed(typed: str) -> str | None:
    start = os.path.expanduser(typed.replace("\0", ""))  # noqa: PTH111
    found = islice(iglob(f"{escape(start)}*"), _MAX_COMPLETIONS)  # noqa: PTH207
    first = min(filter(str.isprintable, found), default=None)
    if first is None or not first.startswith(start):
        return None
    return typed + first[len(start) :] + os.sep * os.path.isdir(first)  # noqa: PTH112
