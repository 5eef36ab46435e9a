"""`sideline host`."""

from collections.abc import Sequence
from typing import Any

import click

from engine import GAMES, BadSetup, Level
from netplay import Free
from netplay.limits import MAX_SEATS
from tui.cli import flags, values
from tui.cli.running import checked_deal, choose_code, run_request, use_scratch_home
from tui.launch import planning
from tui.launch.requests import Host, TableFlags

_SEATS, _BOTS = values.whole(1, MAX_SEATS), values.whole(0, MAX_SEATS)


@click.command()
@flags.game
@click.option("--seats", type=_SEATS, metavar="N", help="Seats in all. Default: one is left free.")
@click.option("--bots", type=_BOTS, metavar="N", default=0, help="How many of them are bots.")
@click.option("--bot-level", type=values.LEVEL, default="normal", help="Default: normal.")
@flags.together(flags.options, flags.cards, flags.seed, flags.listen, flags.code)
@flags.is_open
@flags.together(flags.name, flags.log, flags.seat, flags.plain, flags.tethered)
def host(
    game: str,
    seats: int | None,
    bots: int,
    bot_level: Level,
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
        use_scratch_home()
    settled = GAMES[game].settle(dict(options))
    free = _free_seats(GAMES[game].seat_counts(settled), seats, bots)
    others: list[Free | Level] = [*[Free()] * free, *[bot_level] * bots]
    dealt = checked_deal(game, [None, *others], settled, decks, categories, seed)
    sitting = [planning.person(table_flags["name"]), *others]
    starts = table_flags["autoplay"] is not None
    plan = planning.make_plan(game, sitting, settled, dealt, seed=seed, start_when_full=starts)
    request = Host(plan, choose_code(code, is_open=is_open), TableFlags(**table_flags))
    return run_request(request, plain=plain, tethered=tethered)


def _free_seats(allowed: Sequence[int], seats: int | None, bots: int) -> int:
    """By default, the fewest that the game allows with room for a friend."""
    if seats is None:
        seats = next((count for count in allowed if count >= bots + 2), allowed[-1])
    if bots >= seats:
        raise BadSetup(f"you need a seat too, so --bots must be less than the {seats} seats")
    return seats - bots - 1
