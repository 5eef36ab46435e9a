"""`sideline learn`."""

import click

from engine.text import listed
from tui.cli import flags
from tui.cli.root import has_terminal, show_screens
from tui.launch.requests import Learn
from tui.plain.lesson import run_lesson
from tui.presentation.registry import LESSONS
from tui.system.command_line import command_line


@click.command()
@click.argument("game", type=flags.GAME, default=LESSONS[0], metavar="[GAME]")
@flags.plain
def learn(game: str, plain: bool) -> int:
    """Learn a game in a guided match of a few minutes. Nothing is recorded."""
    if game not in LESSONS:
        raise click.UsageError(
            f"there is no lesson for {game}, only for {listed([*LESSONS], 'and')};"
            f" to read its rules, run: {command_line('rules', game)}"
        )
    if has_terminal() and not plain:
        return show_screens(Learn(game))
    run_lesson(Learn(game))
    return 0
