"""`sideline export`."""

from pathlib import Path

import click

from tui.cli import flags


@click.command()
@click.argument("log", type=flags.FILE)
@click.argument("file", type=flags.FILE)
@click.option("--from", "start", type=flags.whole_number(0), metavar="N", help="Start at entry N.")
@click.option("--to", "end", type=flags.whole_number(0), metavar="N", help="Stop at entry N.")
@click.option("--highlights", is_flag=True, help="Only the highlights, in a row.")
@click.option(
    "--clip",
    type=flags.whole_number(0),
    metavar="N",
    help="Only the highlight at entry N, as `report` lists it.",
)
def export(
    log: Path, file: Path, start: int | None, end: int | None, highlights: bool, clip: int | None
) -> None:
    """Write a replay as a web page (FILE.html) or an asciicast (FILE.cast).

    The page is one file, which plays offline in a browser. A file that exists is never overwritten.
    A damaged log is exported up to the damage.
    """
    if clip is not None and (highlights or (start, end) != (None, None)):
        raise click.UsageError("--clip goes without --from, --to and --highlights")
    if end is not None and (start or 0) > end:
        raise click.UsageError("--from cannot be past --to")
    from tui.cli.exporting import export_log

    export_log(log, file, start, end, clip, highlights=highlights)
