"""`sideline rules`."""

import click

from tui.cli import flags
from tui.presentation.rulebook import rulebook


@click.command()
@flags.game
def rules(game: str) -> None:
    """Print a game's rules, and its options."""
    click.echo(rulebook(game), nl=False)
