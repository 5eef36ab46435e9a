"""`sideline demo`."""

from typing import Any

import click

from engine import GAMES
from tui.cli import flags
from tui.cli.running import run_request
from tui.launch.requests import Demo, TableFlags


@click.command()
@click.argument("game", type=flags.GAME, default=flags.GAME.choices[0], metavar="[GAME]")
@flags.together(flags.options, flags.seed, flags.log, flags.pace, flags.plain)
def demo(
    game: str,
    options: tuple[tuple[str, str], ...],
    seed: int | None,
    plain: bool,
    **table_flags: Any,
) -> int:
    """Watch bots play, each a real peer in a process of its own."""
    GAMES[game].settle(dict(options))
    return run_request(Demo(game, options, seed, TableFlags(**table_flags)), plain=plain)
