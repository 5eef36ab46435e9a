"""`sideline replay` and `sideline report`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from netplay import Recording, read_log
from tui.cli import flags
from tui.cli.root import has_terminal, show_screens
from tui.launch.requests import Replay
from tui.plain.log_text import tell_highlights, tell_replay, tell_report
from tui.plain.output import Output


@click.command()
@click.argument("log", type=flags.FILE)
@click.option("--at", type=flags.whole_number(0), default=0, metavar="N", help="Start at entry N.")
@click.option("--to", type=flags.whole_number(0), metavar="N", help="Stop at entry N.")
@click.option("--highlights", is_flag=True, help="Play only the highlights, in a row.")
@flags.plain
def replay(log: Path, at: int, to: int | None, highlights: bool, plain: bool) -> int:
    """Replay a match from its log.

    A damaged log plays up to the damage, and says where that is.
    """
    recording = read_log(log)
    for flag, n in ("--at", at), ("--to", to or 0):
        if n > recording.entries:
            raise recording.damage or click.UsageError(f"{flag} cannot be past {recording.entries}")
    if to is not None and to < at:
        raise click.UsageError("--to cannot be before --at")
    if has_terminal() and not plain:
        return show_screens(Replay(log, at, to=to, highlights=highlights))
    return _print(recording, partial(tell_highlights if highlights else tell_replay, at=at, to=to))


@click.command()
@click.argument("log", type=flags.FILE)
@flags.plain
def report(log: Path, plain: bool) -> int:
    """Show a match's chart, highlights, numbers and luck.

    An unfinished or damaged log is reported on as far as it goes.
    """
    recording = read_log(log)
    if has_terminal() and not plain:
        return show_screens(Replay(log, report=True))
    return _print(recording, tell_report)


def _print(recording: Recording, tell: Callable[[Output, Recording], None]) -> int:
    out = Output()
    tell(out, recording)
    out.raise_if_unwritten()
    if recording.damage:
        raise recording.damage
    return 0
