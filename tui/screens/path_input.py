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
    """Say whether to offer paths and addresses. A guest's would be on the host's machine."""
    return not app.guest


async def ask_path(app: BaseApp, question: str, detail: str, value: str = "") -> Path | None:
    """Ask for a path, or return None if the player backs out. Await it in a worker."""
    if not may_type_paths(app):
        return None
    field = Input(value, placeholder="a path; → completes it", suggester=_PathSuggester())
    typed = await app.push_screen_wait(Ask(question, detail, field))
    return _parse_path(typed) if typed else None


def make_address_field(app: BaseApp, value: str = "") -> Input | None:
    if not may_type_paths(app):
        return None
    example = "such as 192.168.1.20 or 192.168.1.20:7448"
    return TextField(value, placeholder=example, id="address")


def _parse_path(typed: str) -> Path:
    """Parse a typed path, which is in quotes if a file was dropped on the terminal."""
    quoted = len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\""
    bare = (typed[1:-1] if quoted else typed).replace("\0", "")
    return Path(os.path.expanduser(bare)).absolute()  # noqa: PTH111 (pathlib's can raise)


class _PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(_complete_path, value)


def _complete_path(typed: str) -> str | None:
    start = os.path.expanduser(typed.replace("\0", ""))  # noqa: PTH111
    found = islice(iglob(f"{escape(start)}*"), _MAX_COMPLETIONS)  # noqa: PTH207
    first = min(filter(str.isprintable, found), default=None)
    if first is None or not first.startswith(start):
        return None
    return typed + first[len(start) :] + os.sep * os.path.isdir(first)  # noqa: PTH112
