"""The arguments and flags that commands share. Each is checked before anything is opened."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import click

from engine import GAMES, BadSetup, Level, Seat, Setup
from netplay import OPEN_CODE, TableError
from netplay.frontend import HINTS_OPTION, read_code, split_address
from tui.cli.root import warn
from tui.launch import parsing, planning
from tui.presentation.registry import PACKAGES, presenter

MAX_WAIT_S = 1_000_000


class ParsedType(click.ParamType[Any]):
    """A click type made from a function, which raises `BadSetup` or `TableError` for bad text."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name, self._read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value) if isinstance(value, str) else value
        except (BadSetup, TableError) as error:
            self.fail(str(error), param, ctx)


def whole_number(least: int, most: int = 10**9) -> ParsedType:
    def read(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise BadSetup(f"give a whole number from {least:,} to {most:,}, not {text!r}")

    return ParsedType("n", read)


def _parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MAX_WAIT_S:
        raise BadSetup(f"give a number of seconds from 0 to {MAX_WAIT_S:,}, not {text!r}")
    return seconds


def _parse_address(text: str) -> str:
    split_address(text)
    return text


def _parse_code(text: str) -> str:
    read_code(text)
    return text.strip()


ADDRESS = ParsedType("address", _parse_address)
CODE = ParsedType("code", _parse_code)
FILE = click.Path(path_type=Path, readable=False)
LEVEL = ParsedType("level", parsing.parse_level)
NAME = ParsedType("name", planning.check_name)
PLAYERS = ParsedType("players", parsing.parse_players)
SECONDS = ParsedType("seconds", _parse_seconds)
SEED = whole_number(-(2**64), 2**64)
SETTING = ParsedType("key=value", parsing.parse_setting)

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]
GAME = click.Choice([name for name in PACKAGES if name in GAMES], case_sensitive=False)


def combine(*flags: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


game = click.argument("game", type=GAME, metavar="GAME")
players = click.option(
    "--players",
    type=PLAYERS,
    metavar="LIST",
    help="The seats in order, such as Ann,Bo,bot:hard. "
    "Bots are random, easy, normal, hard or expert.",
)
options = click.option(
    "--set",
    "options",
    type=SETTING,
    multiple=True,
    help="An option of the game, as listed by the rules command. May be repeated.",
)
hints = click.option(
    "--hints/--no-hints",
    default=None,
    help="Let players ask for a bot's choice. Default: only for one person against bots.",
)
seed = click.option("--seed", type=SEED, metavar="N", help="Reproducible dice and bots.")
cards = combine(
    click.option(
        "--deck",
        "decks",
        metavar="FILE",
        multiple=True,
        help="A deck file or an installed deck. May be repeated.",
    ),
    click.option(
        "--category",
        "categories",
        metavar="NAME",
        multiple=True,
        help="Use only this category of the deck. May be repeated.",
    ),
)
listen = click.option(
    "--listen",
    type=ADDRESS,
    metavar="HOST:PORT",
    help="Where to accept links. Port 0 picks a free one.",
)
code = click.option("--code", type=CODE, help="The join code: 8 or more letters and digits.")
is_open = click.option(
    "--open", "is_open", is_flag=True, help="Anyone on the LAN may come in, with no code."
)
name = click.option("--name", type=NAME, help="Default: the saved name, or the login name.")
log = click.option(
    "--log",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="A new file to record in. Default: one in the data folder.",
)
plain = click.option("--plain", is_flag=True, help="Lines of text instead of a screen.")
pace = click.option("--pace", type=SECONDS, help="The pause before a bot's command.")
wait = click.option(
    "--wait",
    type=SECONDS,
    default=10.0,
    help="How long to try to reach the table. Default: 10.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seat = combine(
    click.option("--autoplay", type=LEVEL, help="A bot of this level plays your seat."),
    pace,
    click.option(
        "--carry-on-after",
        type=SECONDS,
        help="Agree, unasked, to go on without a peer that has been away for this long.",
    ),
)
tethered = click.option("--tethered", is_flag=True, hidden=True)
"""For the demo's bots: see `tui.launch.demo`."""


def deal_and_check(
    game: str,
    seats: Sequence[object],
    options: Mapping[str, str],
    decks: Sequence[str],
    categories: Sequence[str],
    seed: int | None,
) -> planning.Dealt:
    """Deal the cards, check that a match can start, and print any warnings. Raises `BadSetup`."""
    dealt = planning.deal(game, decks, categories, seed)
    holders = tuple(Seat("", seat if isinstance(seat, Level) else None) for seat in seats)
    GAMES[game].start(Setup(holders, options, dealt.cards, dealt.met))
    for warning in dealt.warnings:
        warn(warning)
    return dealt


def choose_hints(game: str, options: Mapping[str, str], *, flag: bool | None) -> bool | None:
    """Return the table's hints, from their flag or a game's own option. Raises `BadSetup`."""
    settled = GAMES[game].settle(options)
    if flag and not presenter(game).offers_hints(settled):
        raise BadSetup(f"{game} has no hints with these options: leave out --hints")
    return settled[HINTS_OPTION] == "on" if flag is None and HINTS_OPTION in options else flag


def choose_code(chosen: str | None, *, is_open: bool) -> str | None:
    """Return the code for a table or a party, or None to have one generated."""
    if chosen:
        warn("a code that you choose may be easy to guess; leave out --code for a random one")
    return OPEN_CODE if is_open else chosen
