"""The commands that open a live table: `demo`, `play`, `host`, `join`, `watch` and `resume`."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from engine import GAMES, BadSetup, Level
from netplay import Free, unfinished
from netplay.frontend import list_ticket_problems
from netplay.limits import MAX_SEATS
from tui.cli import flags
from tui.cli.root import has_terminal, show_screens, warn
from tui.launch import planning
from tui.launch.demo import BOT_ID, NAMES, scratch_prefix
from tui.launch.requests import Demo, Host, Join, Play, Resume, TableFlags
from tui.plain.connect import Live
from tui.plain.live import run_plain
from tui.storage.paths import data_folder
from tui.storage.players import enrol_demo_bot

_SEATS, _BOTS = flags.whole_number(1, MAX_SEATS), flags.whole_number(0, MAX_SEATS)


@click.command()
@click.argument("game", type=flags.GAME, default=flags.GAME.choices[0], metavar="[GAME]")
@flags.combine(flags.options, flags.seed, flags.log, flags.pace, flags.plain)
def demo(
    game: str,
    options: tuple[tuple[str, str], ...],
    seed: int | None,
    plain: bool,
    **table_flags: Any,
) -> int:
    """Watch bots play, each a real peer in a process of its own."""
    GAMES[game].settle(dict(options))
    return _run_request(Demo(game, options, seed, TableFlags(**table_flags)), plain=plain)


@click.command()
@flags.combine(flags.game, flags.players, flags.options, flags.hints, flags.cards, flags.seed)
@flags.combine(flags.log, flags.pace, flags.plain)
def play(
    game: str,
    players: Sequence[str | Level] | None,
    hints: bool | None,
    options: Sequence[tuple[str, str]],
    decks: Sequence[str],
    categories: Sequence[str],
    seed: int | None,
    plain: bool,
    **table_flags: Any,
) -> int:
    """Play on this machine, with people at one keyboard and bots.

    With no --players, you play against normal bots.
    """
    settled = GAMES[game].settle(dict(options))
    if players is None:
        rivals = planning.usual_seats(game, settled) - 1
        players = [planning.default_name(), *[Level.NORMAL] * rivals]
    dealt = flags.deal_and_check(game, players, settled, decks, categories, seed)
    seats = [one if isinstance(one, Level) else planning.person(one) for one in players]
    hints = flags.choose_hints(game, dict(options), flag=hints)
    plan = planning.make_plan(game, seats, settled, dealt, seed=seed, hints=hints)
    return _run_request(Play(plan, TableFlags(**table_flags)), plain=plain)


@click.command()
@click.argument("address", type=flags.ADDRESS, required=False)
@flags.combine(flags.code, flags.name, flags.listen, flags.wait, flags.log)
@flags.combine(flags.seat, flags.plain, flags.tethered)
def join(
    address: str | None, code: str | None, plain: bool, tethered: bool, **table_flags: Any
) -> int:
    """Take a seat at a friend's table.

    ADDRESS is HOST or HOST:PORT. With no --code, it is asked for.
    """
    if tethered:
        _use_scratch_folder()
    request = Join((address,) if address else (), code, False, TableFlags(**table_flags))
    return _run_request(request, plain=plain, tethered=tethered)


@click.command()
@click.argument("address", type=flags.ADDRESS, required=False)
@flags.combine(flags.code, flags.name, flags.listen, flags.wait, flags.log, flags.plain)
def watch(address: str | None, code: str | None, plain: bool, **table_flags: Any) -> int:
    """Watch a table, before or during its match.

    ADDRESS is the HOST or HOST:PORT of any player there. With no --code, it is asked for.
    """
    request = Join((address,) if address else (), code, True, TableFlags(**table_flags))
    return _run_request(request, plain=plain)


@click.command()
@click.argument("log", type=flags.FILE, required=False)
@click.option(
    "--peer",
    "peers",
    type=flags.ADDRESS,
    multiple=True,
    help="Another address at which to look for the table. May be repeated.",
)
@flags.combine(flags.listen, flags.wait, flags.seat, flags.plain)
def resume(log: Path | None, peers: tuple[str, ...], plain: bool, **table_flags: Any) -> int:
    """Return to an unfinished match; by default the latest.

    With a finished LOG, hand its ending to the players who missed it, or take it if you did.
    """
    if log is None and unfinished(data_folder()):  # With none, these are the error.
        for problem in list_ticket_problems(data_folder()):
            warn(problem)
    return _run_request(Resume(log, peers, TableFlags(**table_flags)), plain=plain)


@click.command()
@flags.game
@click.option("--seats", type=_SEATS, metavar="N", help="Seats in all. Default: one is left free.")
@click.option("--bots", type=_BOTS, metavar="N", default=0, help="How many of them are bots.")
@click.option("--bot-level", type=flags.LEVEL, default="normal", help="Default: normal.")
@flags.combine(flags.options, flags.hints, flags.cards, flags.seed, flags.listen, flags.code)
@flags.is_open
@flags.combine(flags.name, flags.log, flags.seat, flags.plain, flags.tethered)
def host(
    game: str,
    seats: int | None,
    bots: int,
    bot_level: Level,
    hints: bool | None,
    options: Sequence[tuple[str, str]],
    decks: Sequence[str],
    categories: Sequence[str],
    seed: int | None,
    code: str | None,
    is_open: bool,
    plain: bool,
    tethered: bool,
    **table_flags: Any,
) -> int:
    """Open a table, and show the line that friends should type.

    In plain mode, or with --autoplay, the match starts when every seat is taken.
    """
    if code and is_open:
        raise click.UsageError("an --open table has no --code: give one or the other")
    if tethered:
        _use_scratch_folder()
    settled = GAMES[game].settle(dict(options))
    free = _free_seats(GAMES[game].seat_counts(settled), seats, bots)
    others: list[Free | Level] = [*[Free()] * free, *[bot_level] * bots]
    dealt = flags.deal_and_check(game, [None, *others], settled, decks, categories, seed)
    sitting = [planning.person(table_flags["name"]), *others]
    starts = table_flags["autoplay"] is not None
    hints = flags.choose_hints(game, dict(options), flag=hints)
    plan = planning.make_plan(
        game, sitting, settled, dealt, seed=seed, start_when_full=starts, hints=hints
    )
    request = Host(plan, flags.choose_code(code, is_open=is_open), TableFlags(**table_flags))
    return _run_request(request, plain=plain, tethered=tethered)


def _free_seats(allowed: Sequence[int], seats: int | None, bots: int) -> int:
    """Count the seats left for others. By default the table is the smallest with one free."""
    if seats is None:
        seats = next((count for count in allowed if count >= bots + 2), allowed[-1])
    if bots >= seats:
        raise BadSetup(f"you need a seat too, so --bots must be less than the {seats} seats")
    return seats - bots - 1


def _run_request(request: Live, *, plain: bool, tethered: bool = False) -> int:
    if has_terminal() and not plain:
        return show_screens(request)
    run_plain(request, tethered=tethered)
    return 0


def _use_scratch_folder() -> None:
    """Give a demo's bot a temporary data folder, which it removes even if the demo is killed."""
    prefix = scratch_prefix(os.environ.get(BOT_ID, ""))
    scratch = tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)
    os.environ["SIDELINE_HOME"] = click.get_current_context().with_resource(scratch)
    for name in NAMES:
        enrol_demo_bot(name)
