"""The report as lines of plain text."""

from collections.abc import Iterator
from itertools import zip_longest
from string import ascii_uppercase

from tui.presentation.commentary import add_full_stop
from tui.presentation.presenter import Figures
from tui.reports import luck
from tui.reports.chart import Chart
from tui.reports.report import Report

CHART_WIDTH, CHART_HEIGHT = 72, 13


def format_report(report: Report) -> Iterator[str]:
    """All but its `result`, which plain mode announces."""
    yield f"{report.title}, {report.date} ({report.trust})"
    yield from _chart(report.chart)
    if report.highlights:
        yield "Highlights:"
        yield from (f"  {one.when}: {one.text} (entry {one.n})" for one in report.highlights)
    for figures in (*report.figures, *report.luck):
        yield from _in_sentences(figures)
    if report.luck:
        yield luck.NOTE
    if report.stops_short:
        yield add_full_stop(report.stops_short)


def _chart(chart: Chart) -> Iterator[str]:
    letters = ascii_uppercase[: len(chart.sides)]
    ends = zip(letters, chart.sides, chart.points[-1].levels, strict=True)
    yield f"{chart.title}: " + ", ".join(f"{side} ({letter}) {end}" for letter, side, end in ends)
    for row in chart.draw(CHART_WIDTH, CHART_HEIGHT, letters):
        yield "".join(character for character, _ in row).rstrip()


def _in_sentences(figures: Figures) -> list[str]:
    """Each cell is next to its heading, which serves a screen reader better than columns do."""

    def row(cells: tuple[str, ...]) -> str:
        pairs = zip_longest(figures.columns, cells, fillvalue="")
        return ", ".join(f"{column} {cell}".strip() for column, cell in pairs)

    return [f"{figures.title}:", *(f"  {label}: {row(cells)}" for label, cells in figures.rows)]
