"""`sideline review`."""

import json
from pathlib import Path

import click

from netplay import Recording, read_log
from tui.cli import flags
from tui.cli.failures import describe_damage
from tui.cli.progress import show_progress
from tui.cli.root import has_terminal, show_screens
from tui.launch.requests import Replay
from tui.plain.output import BOARD, Output
from tui.reviews import check_access, load_review
from tui.reviews.text import convert_to_json, format_review


@click.command()
@click.argument("log", type=flags.FILE)
@flags.plain
@flags.as_json
def review(log: Path, plain: bool, as_json: bool) -> int:
    """Show whether luck or decisions won a match, and its worst mistakes.

    An unfinished or damaged log is reviewed as far as it goes, but not for a player who still has
    a seat in it.
    """
    recording = read_log(log)
    check_access(recording)
    if has_terminal() and not (plain or as_json):
        return show_screens(Replay(log, review=True))
    with show_progress("Reviewing") as progress:
        made = load_review(recording, progress)
    if as_json:
        click.echo(json.dumps(_describe_log(recording) | convert_to_json(made)))
    else:
        out = Output()
        out.show(BOARD, format_review(made, recording))
        out.raise_if_unwritten()
    if recording.damage:
        raise click.ClickException(describe_damage(recording.damage))
    return 0


def _describe_log(recording: Recording) -> dict[str, object]:
    damage = recording.damage
    return {
        "ok": not damage,
        **({"line": damage.line, "reason": damage.reason} if damage else {}),
        "game": recording.game.name,
        "entries": recording.entries,
        "finished": recording.finished,
    }
