"""A match's report: its contents, its plain text, and how far its log can be trusted."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import zip_longest
from string import ascii_uppercase

from attrs import frozen

from engine.text import listed
from netplay import Recording
from tui.presentation.commentary import add_full_stop, format_count, tell_result
from tui.presentation.presenter import Figures, Names
from tui.presentation.registry import presenter
from tui.reports import assistance, luck
from tui.reports.chart import Chart, Point
from tui.reports.clips import Clip, Highlight
from tui.reports.highlights import Outline

CHART_WIDTH, CHART_HEIGHT = 72, 13


@frozen
class Report:
    title: str
    date: str
    """In UTC, so that it reads the same on every machine."""
    trust: str
    result: str
    """Empty unless the match is finished."""
    early_end: str
    """Why the log stops before the end of the match or of the file, if it does."""
    names: Names
    """The seats, as the chart and the tables name them."""
    chart: Chart
    highlights: tuple[Highlight, ...]
    clips: tuple[Clip, ...]
    """The clip of each highlight."""
    figures: tuple[Figures, ...]
    luck: tuple[Figures, ...]


def make_report(recording: Recording) -> Report:
    outline = Outline(recording)
    names = assistance.name_for_totals(recording)
    events = [event for moment in recording.moments for event in moment.events]
    chart = _make_chart(outline, names)
    return Report(
        title=tell_title(recording),
        date=tell_date(recording),
        trust=tell_trust(recording),
        result=tell_result(recording) if recording.finished else "",
        early_end=tell_early_end(recording),
        names=names,
        chart=chart,
        highlights=tuple(outline.highlights),
        clips=tuple(map(outline.find_clip, outline.highlights)),
        figures=make_figures(recording, names),
        luck=tuple(luck.tabulate(outline.reporter, events, names, chart.sides)),
    )


def make_figures(recording: Recording, names: Names) -> tuple[Figures, ...]:
    """Build the game's own tables, and that of any help which people had."""
    events = [event for moment in recording.moments for event in moment.events]
    own = presenter(recording.game.name).figures(events, recording.position.state, names)
    return *own, *assistance.tabulate(recording)


def _make_chart(outline: Outline, names: Names) -> Chart:
    reporter, moments = outline.reporter, outline.recording.moments
    state = moments[-1].state
    points = (
        Point(*outline.time_at(n), tuple(reporter.levels(moments[n].state)))
        for n in (0, *outline.steps)
    )
    return Chart(reporter.measure(state), tuple(reporter.sides(state, names)), tuple(points))


def format_report(report: Report) -> Iterator[str]:
    """Yield the report as lines of text, without its `result`, which plain mode announces."""
    yield f"{report.title}, {report.date} ({report.trust})"
    yield from _format_chart(report.chart)
    if report.highlights:
        yield "Highlights:"
        yield from (f"  {one.when}: {one.text} (entry {one.n})" for one in report.highlights)
    for figures in (*report.figures, *report.luck):
        yield from _format_figures(figures)
    if report.luck:
        yield luck.NOTE
    if report.early_end:
        yield add_full_stop(report.early_end)


def _format_chart(chart: Chart) -> Iterator[str]:
    letters = ascii_uppercase[: len(chart.sides)]
    ends = zip(letters, chart.sides, chart.points[-1].levels, strict=True)
    yield f"{chart.title}: " + ", ".join(f"{side} ({letter}) {end}" for letter, side, end in ends)
    for row in chart.draw(CHART_WIDTH, CHART_HEIGHT, letters):
        yield "".join(character for character, _ in row).rstrip()


def _format_figures(figures: Figures) -> list[str]:
    """Write each cell next to its heading, which suits a screen reader better than columns."""

    def row(cells: tuple[str, ...]) -> str:
        pairs = zip_longest(figures.columns, cells, fillvalue="")
        return ", ".join(f"{column} {cell}".strip() for column, cell in pairs)

    return [f"{figures.title}:", *(f"  {label}: {row(cells)}" for label, cells in figures.rows)]


def tell_title(recording: Recording) -> str:
    header = recording.header
    return f"{presenter(header.game).title}: {listed([*header.names], 'and')}"


def tell_date(recording: Recording) -> str:
    return f"{datetime.fromisoformat(recording.header.started).astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def tell_trust(recording: Recording) -> str:
    """Say whether the log is verified, whether its dice were witnessed, and any hints."""
    hints = recording.hints.total()
    taken = [format_count(hints, "hint")] if hints else []
    return ", ".join([tell_verification(recording), tell_dice_trust(recording), *taken])


def tell_verification(recording: Recording) -> str:
    """Say whether the log is verified or damaged."""
    return f"damaged at line {recording.damage.line}" if recording.damage else "verified"


def tell_dice_trust(recording: Recording) -> str:
    """Say whether the dice were seeded, witnessed by a second peer, or rolled by one alone."""
    if recording.header.seeded:
        return "seeded dice"
    if not (alone := recording.unwitnessed_rolls):
        return "witnessed dice"
    return (
        "unwitnessed dice" if alone == recording.rolls else format_count(alone, "unwitnessed roll")
    )


def tell_early_end(recording: Recording) -> str:
    """Say why the log stops early: it is damaged or unfinished. Return "" if it is neither."""
    if recording.damage:
        return f"The log is damaged at {recording.damage}"
    if recording.finished:
        return ""
    torn = ", and its last line was cut off" if recording.torn else ""
    return f"The log ends at entry {recording.entries}, with the match unfinished{torn}"
