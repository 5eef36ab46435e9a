"""`sideline report`."""

from pathlib import Path

import click

from netplay import read_log
from tui.cli import flags, values
from tui.cli.root import has_terminal
from tui.launch.requests import Replay
from tui.plain.log_text import tell_report
from tui.plain.output import Output


@click.command()
@click.argument("log", type=values.FILE)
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
