"""`sideline resume`."""

from pathlib import Path
from typing import Any

import click

from tui.cli import flags, values
from tui.cli.running import run_request
from tui.launch.requests import Resume, TableFlags


@click.command()
@click.argument("log", type=values.FILE, required=False)
@click.option(
    "--peer",
    "peers",
    type=values.ADDRESS,
    multiple=True,
    help="Another address at which to look for the table. May be repeated.",
)
@flags.together(flags.listen, flags.wait, flags.seat, flags.plain)
def resume(log: Path | None, peers: tuple[str, ...], plain: bool, **table_flags: Any) -> int:
    """Return to an unfinished match; by default the latest."""
    return run_request(Resume(log, peers, TableFlags(**table_flags)), plain=plain)
