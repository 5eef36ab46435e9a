"""The arguments and flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import click

from engine import GAMES
from tui.cli import values
from tui.presentation.registry import PACKAGES

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]
GAME = click.Choice([name for name in PACKAGES if name in GAMES], case_sensitive=False)


def together(*flags: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


game = click.argument("game", type=GAME, metavar="GAME")
players = click.option(
    "--players",
    type=values.PLAYERS,
    metavar="LIST",
    help="The seats in order, such as Ann,Bo,bot:hard. Bots are random, easy, normal or hard.",
)
options = click.option(
    "--set",
    "options",
    type=values.SETTING,
    multiple=True,
    help="An option of the game, as listed by the rules command. May be repeated.",
)
seed = click.option("--seed", type=values.SEED, metavar="N", help="Reproducible dice and bots.")
cards = together(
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
    type=values.ADDRESS,
    metavar="HOST:PORT",
    help="Where to accept links. Port 0 picks a free one.",
)
code = click.option("--code", type=values.CODE, help="The join code: 8 or more letters and digits.")
is_open = click.option(
    "--open", "is_open", is_flag=True, help="Anyone on the LAN may come in, with no code."
)
name = click.option("--name", type=values.NAME, help="Default: the saved name, or the login name.")
log = click.option(
    "--log",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="A new file to record in. Default: one in the data folder.",
)
plain = click.option("--plain", is_flag=True, help="Lines of text instead of a screen.")
pace = click.option("--pace", type=values.SECONDS, help="The pause before a bot's command.")
wait = click.option(
    "--wait",
    type=values.SECONDS,
    default=10.0,
    help="How long to try to reach the table. Default: 10.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seat = together(
    click.option("--autoplay", type=values.LEVEL, help="A bot of this level plays your seat."),
    pace,
    click.option(
        "--carry-on-after",
        type=values.SECONDS,
        help="Agree, unasked, to go on without a peer that has been away for this long.",
    ),
)
tethered = click.option("--tethered", is_flag=True, hidden=True)
"""For the demo's bots: see `tui.launch.demo`."""
