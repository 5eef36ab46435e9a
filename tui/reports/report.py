"""All that a report says, before it is set on a screen or in lines."""

from datetime import UTC, datetime

from attrs import frozen

from engine.text import listed
from netplay import Recording
from tui.presentation.commentary import tell_result
from tui.presentation.presenter import Figures
from tui.presentation.registry import presenter
from tui.reports import trust
from tui.reports.chart import Chart, Point
from tui.reports.highlights import Highlight, Story
from tui.reports.luck import luck


@frozen
class Report:
    title: str
    date: str
    """In UTC, so that it reads the same on every machine."""
    trust: str
    result: str
    """Empty unless the match is finished."""
    stops_short: str
    chart: Chart
    highlights: tuple[Highlight, ...]
    figures: tuple[Figures, ...]
    luck: tuple[Figures, ...]


def make_report(recording: Recording) -> Report:
    header, state, story = recording.header, recording.position.state, Story(recording)
    events = [event for moment in recording.moments for event in moment.events]
    chart, told_by = _chart(story), presenter(header.game)
    return Report(
        title=f"{told_by.title}: {listed([*header.names], 'and')}",
        date=f"{datetime.fromisoformat(header.started).astimezone(UTC):%Y-%m-%d %H:%M} UTC",
        trust=f"{trust.verdict(recording)}, {trust.dice(recording)}",
        result=tell_result(recording) if recording.finished else "",
        stops_short=trust.stops_short(recording),
        chart=chart,
        highlights=tuple(story.highlights),
        figures=tuple(told_by.figures(events, state, header.names)),
        luck=tuple(luck(story.reporter, events, header.names, chart.sides)),
    )


def _chart(story: Story) -> Chart:
    reporter, moments = story.reporter, story.recording.moments
    state, names = moments[-1].state, story.recording.header.names
    points = (
        Point(*story.time_at(n), tuple(reporter.levels(moments[n].state)))
        for n in (0, *story.steps)
    )
    return Chart(reporter.measure(state), tuple(reporter.sides(state, names)), tuple(points))
