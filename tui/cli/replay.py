"""`sideline replay`."""

from pathlib import Path

import click

from netplay import read_log
from tui.cli import flags
from tui.cli.root import has_terminal
from tui.launch.requests import Replay
from tui.plain.log_text import tell_replay, tell_report
from tui.plain.output import Output


@click.command()
@click.argument("log", type=flags.FILE)
@click.option("--at", type=flags.whole(0), default=0, metavar="N", help="Start at entry N.")
@flags.plain
def replay(log: Path, at: int, plain: bool) -> int:
    """Replay a match from its log.

    A damaged log plays up to the damage, and says where that is.
    """
    recording = read_log(log)
    if at > recording.entries:
        raise recording.damage or click.UsageError(f"--at cannot be past {recording.entries}")
    if has_terminal() and not plain:
        from tui.app.app import run_screens

        return run_screens(Replay(log, at))
    out = Output()
    tell_replay(out, recording, at)
    out.raise_if_unwritten()
    if recording.damage:
        raise recording.damage
    return 0


@click.command()
@click.argument("log", type=flags.FILE)
@flags.plain
def report(log: Path, plain: bool) -> int:
    """Show a match's chart, highlights, numbers and luck.

    An unfinished or damaged log is reported on as far as it goes.
    """
    recording = read_log(log)
    if has_terminal() and not plain:
        from tui.app.app import run_screens

        return run_screens(Replay(log, report=True))
    out = Output()
    tell_report(out, recording)
    out.raise_if_unwritten()
    if recording.damage:
        raise recording.damage
    return 0
