"""What arguments and flags may hold. Each is checked here, before anything is opened."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from engine import BadSetup, Level
from engine.text import listed
from netplay import TableError
from netplay.frontend import read_code, split_address
from tui.launch.planning import check_name

MAX_WAIT_S = 1_000_000


class Checked(click.ParamType[Any]):
    """A value that a function reads, raising `BadSetup` or `TableError` if it cannot."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name, self._read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value) if isinstance(value, str) else value
        except (BadSetup, TableError) as error:
            self.fail(str(error), param, ctx)


def whole(least: int, most: int = 10**9) -> Checked:
    def read(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise BadSetup(f"give a whole number from {least:,} to {most:,}, not {text!r}")

    return Checked("n", read)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MAX_WAIT_S:
        raise BadSetup(f"give a number of seconds from 0 to {MAX_WAIT_S:,}, not {text!r}")
    return seconds


def _level(text: str) -> Level:
    try:
        return Level(text.strip().lower().removeprefix("bot:"))
    except ValueError:
        raise BadSetup(f"a bot's level is {listed([*Level])}, not {text!r}") from None


def _players(text: str) -> tuple[str | Level, ...]:
    players = tuple(map(_player, text.split(",")))
    names = [player.casefold() for player in players if not isinstance(player, Level)]
    if len(set(names)) < len(names):
        raise BadSetup("each person needs a different name")
    return players


def _player(text: str) -> str | Level:
    word, colon, level = text.strip().partition(":")
    if word.lower() != "bot":
        return check_name(text)
    return _level(level) if colon else Level.NORMAL


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise BadSetup(f"write KEY=VALUE, not {text!r}")
    return key.strip().lower(), value


def _address(text: str) -> str:
    split_address(text)
    return text


def _code(text: str) -> str:
    read_code(text)
    return text.strip()


ADDRESS = Checked("address", _address)
CODE = Checked("code", _code)
FILE = click.Path(path_type=Path, readable=False)
LEVEL = Checked("level", _level)
NAME = Checked("name", check_name)
PLAYERS = Checked("players", _players)
SECONDS = Checked("seconds", _seconds)
SEED = whole(-(2**64), 2**64)
SETTING = Checked("key=value", _setting)
