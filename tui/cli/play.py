"""`sideline play`."""

from collections.abc import Sequence
from typing import Any

import click

from engine import GAMES, Level
from tui.cli import flags
from tui.cli.running import checked_deal, run_request
from tui.launch import planning
from tui.launch.requests import Play, TableFlags


@click.command()
@flags.together(flags.game, flags.players, flags.options, flags.cards, flags.seed)
@flags.together(flags.log, flags.pace, flags.plain)
def play(
    game: str,
    players: Sequence[str | Level] | None,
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
    dealt = checked_deal(game, players, settled, decks, categories, seed)
    seats = [one if isinstance(one, Level) else planning.person(one) for one in players]
    plan = planning.make_plan(game, seats, settled, dealt, seed=seed)
    return run_request(Play(plan, TableFlags(**table_flags)), plain=plain)
