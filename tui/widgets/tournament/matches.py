"""The list of a tournament's matches: those under way first, and then the latest."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.geometry import clamp

from tui.tournament.overview import Fixture, Overview, Status
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.seats import embolden_names
from tui.widgets.tournament import words
from tui.widgets.tournament.marks import LIVE, POINTED


def list_matches(overview: Overview) -> list[Fixture]:
    return sorted(overview.fixtures, key=lambda fixture: fixture.status in LIVE)[::-1]


def draw_matches(
    canvas: Canvas,
    overview: Overview,
    pointed: Fixture | None = None,
    click: Callable[[Fixture], object] = lambda _: None,
) -> None:
    matches, room = list_matches(overview), canvas.height - 1
    at = matches.index(pointed) if pointed in matches else 0
    top = clamp(at - room // 2, 0, max(0, len(matches) - room))
    shown = matches[top : top + room]
    canvas.write(1, 0, "Matches" if matches else "No match has been called yet.", MUTED)
    if len(shown) < len(matches):
        canvas.right(0, f"{len(shown)} of {len(matches):,}", MUTED)
    digits = len(str(max((fixture.number or 0 for fixture in matches), default=0) + 1))
    for y, fixture in enumerate(shown, 1):
        line = fit(_format_match(overview, fixture, digits), canvas.width)
        if fixture == pointed:
            line = Content.styled(line.plain, POINTED)
            canvas.part(0, y, canvas.width, 1, POINTED)
        canvas.write(0, y, line)
        canvas.spot(0, y, canvas.width, 1, partial(click, fixture))


def _format_match(overview: Overview, fixture: Fixture, digits: int) -> Content:
    line = words.format_scoreline(overview, fixture)
    winners = overview.name_entrants(fixture.winners)
    scoreline = embolden_names(line, winners) if winners else Content(line)
    return Content.assemble(
        LIVE[fixture.status].drawn if fixture.status in LIVE else " ",
        (f"{(fixture.number or 0) + 1:>{digits + 1}} ", MUTED),
        scoreline.stylize(f"strike {MUTED}") if fixture.status is Status.VOID else scoreline,
        (f"  {words.describe_outcome(overview, fixture)}", "$warning" if fixture.ruling else MUTED),
    )
