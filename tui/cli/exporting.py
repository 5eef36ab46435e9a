"""The work of `sideline export`. It loads the boards, and so is kept from `--help`."""

from pathlib import Path

import click

from engine.text import plain
from netplay import read_log
from tui import export as exports
from tui.cli.progress import show_progress
from tui.reports import Outline
from tui.storage.new_files import check_new_file, write_new_file
from tui.storage.paths import CannotStore


def export_log(
    log: Path, file: Path, start: int | None, end: int | None, clip: int | None, *, highlights: bool
) -> None:
    try:
        kind = exports.ExportFormat.of(file)
    except CannotStore as error:
        raise click.UsageError(str(error)) from None
    check_new_file(file)
    outline = Outline(read_log(log))
    if clip is None:
        excerpt = _pick_entries(outline, start or 0, end, highlights=highlights)
    else:
        excerpt = _pick_clip(outline, clip)
    with show_progress("Painting") as progress:
        data = exports.export(excerpt, kind, progress)
    write_new_file(file, data)
    click.echo(f"exported: {plain(str(file))}")
    if outline.recording.damage:
        raise outline.recording.damage


def _pick_entries(
    outline: Outline, start: int, end: int | None, *, highlights: bool
) -> exports.Excerpt:
    last, damage = outline.recording.entries, outline.recording.damage
    if start > last:
        raise damage or click.UsageError(f"--from cannot be past {last}")
    if end is not None and end > last and not damage:
        raise click.UsageError(f"--to cannot be past {last}")
    end = last if end is None else min(end, last)
    if not highlights:
        return exports.pick_stretch(outline, start, end)
    if not (reel := exports.pick_highlights(outline, start, end)).clips:
        raise damage or click.ClickException(f"there is no highlight from entry {start} to {end}")
    return reel


def _pick_clip(outline: Outline, n: int) -> exports.Excerpt:
    """Pick the clip of the highlight at entry n, or else the first clip that shows that entry."""
    named = (outline.find_clip(highlight) for highlight in outline.highlights if highlight.n == n)
    showing = (clip for clip in outline.clips if clip.start < n <= clip.end)
    if clip := next(named, None) or next(showing, None):
        return exports.pick_clip(outline, clip)
    if n > outline.recording.entries and outline.recording.damage:
        raise outline.recording.damage
    raise click.UsageError(f"there is no highlight at entry {n}: `report` lists them")
