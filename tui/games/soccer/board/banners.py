"""The big moments, announced over whichever half of the pitch is not needed."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from attrs import frozen
from textual.content import Content

from engine import Event
from engine.soccer import events
from engine.soccer.phases import LiningUp
from engine.soccer.pitch import BIT, HALF, HOME, SIDES
from engine.soccer.spinner import Sector
from engine.soccer.state import State
from tui.games.soccer.board import kit, panels
from tui.games.soccer.commentary import BREAKS
from tui.games.soccer.naming import scoreline, team, whose
from tui.presentation.presenter import Names
from tui.widgets.big_text import huge, large
from tui.widgets.canvas import HEAVY, Canvas
from tui.widgets.seats import colour, fit_name

MAX_NAME_LENGTH = 10
MAX_PENALTIES = 8


@frozen
class Banner:
    word: str
    style: str
    lines: Sequence[str | Content]


def banner(history: Iterable[Event], names: Names) -> Banner | None:
    """For the greatest thing that has happened since the last decision, until a pawn's roll."""

    def is_news(event: Event) -> bool:
        pawns_roll = isinstance(event, events.Rolled) and event.die is events.Die.PAWN
        return not (pawns_roll or isinstance(event, events.Decided))

    news = [*takewhile(is_news, history)]
    names = [fit_name(name, MAX_NAME_LENGTH // (len(names) // 2)).plain for name in names]
    if penalties := [event for event in reversed(news) if isinstance(event, events.ShootOutSpun)]:
        return _shoot_out(penalties)
    found = [(rank, one) for event in news for rank, one in _ranked(event, names)]
    return min(found, key=lambda ranked: ranked[0])[1] if found else None


def _shoot_out(penalties: Sequence[events.ShootOutSpun]) -> Banner:
    def row(side: int) -> Content:
        taken = [spin.scored for spin in penalties if spin.side == side][-MAX_PENALTIES:]
        marks = [("✓ ", "bold $success") if goal else ("✗ ", "bold $error") for goal in taken]
        line = Content.assemble(kit.badge(side), f" {penalties[-1].tally[side]:<2} ", *marks)
        return line.truncate(7 + 2 * MAX_PENALTIES, pad=True)

    return Banner("Pens", "$accent", [row(side) for side in SIDES])


def draw_banner(pitch: Canvas, shown: Banner, state: State) -> None:
    room = pitch.width // 2 - 2
    word = huge(shown.word) if len(huge(shown.word)[0]) + 4 <= room else large(shown.word)
    if len(word[0]) + 2 > room:
        word = [shown.word.upper()]
    width, height = room - 1, len(word) + len(shown.lines) + 3
    lining_up = state.phase.side == HOME if isinstance(state.phase, LiningUp) else None
    left_is_needed = bool(BIT[state.ball] & HALF[HOME]) if lining_up is None else lining_up
    x = pitch.width // 2 + 1 if left_is_needed else 3
    inside = pitch.part(x, (pitch.height - height) // 2, width, height, "on $background")
    inside = inside.box(shown.style, HEAVY)
    for y, line in enumerate(word):
        inside.centre(y, line, f"bold {shown.style}")
    for y, text in enumerate(shown.lines, len(word) + 1):
        inside.centre(y, text, "bold")


def _ranked(event: Event, names: Names) -> list[tuple[int, Banner]]:
    match event:
        case events.Goal(scorer, _, score):
            lines = [whose(scorer, names), scoreline(score, names)]
            return [(0, Banner("Goal", colour(scorer.side), lines))]
        case events.PeriodEnded(period, score):
            return [(1, Banner("Time", "$accent", [BREAKS[period], scoreline(score, names)]))]
        case events.Foul(pawn, red):
            card, style = ("Red", panels.RED) if red else ("Yellow", panels.YELLOW)
            return [
                (2, Banner("Red" if red else "Foul", style, [f"{card} card", whose(pawn, names)]))
            ]
        case events.Spun(shooter, sector=sector):
            word = "Saved" if sector is Sector.CORNER else "Wide"
            taker = shooter.side if sector is Sector.CORNER else 1 - shooter.side
            line = f"{sector.value.capitalize()} to {team(taker, names)}"
            return [(3, Banner(word, "$secondary", [line]))]
        case events.Offside(pawn):
            return [(4, Banner("Flag", "$warning", ["Offside", whose(pawn, names)]))]
        case _:
            return []
