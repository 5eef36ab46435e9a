"""From a command's flags to its request, and from there to the screens or to plain mode."""

import os
import tempfile
from collections.abc import Mapping, Sequence

import click

from engine import GAMES, Level, Seat, Setup
from engine.text import plain
from netplay import OPEN_CODE
from tui.cli.root import has_terminal
from tui.launch import planning
from tui.launch.demo import NAMES, scratch_prefix
from tui.plain.connect import Live
from tui.storage import settings


def run_request(request: Live, *, plain: bool, tethered: bool = False) -> int:
    if has_terminal() and not plain:
        from tui.app.app import run_screens

        return run_screens(request)
    from tui.plain.live import run_plain

    run_plain(request, tethered=tethered)
    return 0


def use_scratch_home() -> None:
    """A tethered peer keeps nothing, and clears up after itself even if the demo is killed."""
    prefix = scratch_prefix(os.getpid())
    scratch = tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)
    os.environ["SIDELINE_HOME"] = click.get_current_context().with_resource(scratch)
    # Or the standings would gain new players with every demo.
    settings.save(players={name.casefold(): f"demo-{name.casefold()}" for name in NAMES})


def checked_deal(
    game: str,
    seats: Sequence[object],
    options: Mapping[str, str],
    decks: Sequence[str],
    categories: Sequence[str],
    seed: int | None,
) -> planning.Dealt:
    """The cards, once it is sure that a match can start from all this. Raises `BadSetup`."""
    dealt = planning.deal(game, decks, categories, seed)
    holders = tuple(Seat("", seat if isinstance(seat, Level) else None) for seat in seats)
    GAMES[game].start(Setup(holders, options, dealt.cards, dealt.met))
    for warning in dealt.warnings:
        _warn(warning)
    return dealt


def choose_code(chosen: str | None, *, is_open: bool) -> str | None:
    """What lets people in at a table or a party. None has one made up."""
    if chosen:
        _warn("a code that you choose may be easy to guess; leave out --code for a random one")
    return OPEN_CODE if is_open else chosen


def _warn(text: str) -> None:
    click.echo(f"warning: {plain(text)}", err=True)
