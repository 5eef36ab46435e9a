"""Beside the pitch: the match clock and the cards, the die, and the latest incident."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from textual.content import Content

from engine import Event
from engine.soccer import clock, events, spinner
from engine.soccer.events import Die
from engine.soccer.pitch import SIDES, Side
from engine.soccer.spinner import Sector
from engine.soccer.state import Period, State
from engine.soccer.team import Pawn
from tui.games.soccer.board import kit
from tui.games.soccer.naming import PERIODS, on_the_clock
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.dice import DIE_WIDTH, FACES, draw_die
from tui.widgets.seats import colour, pawn_style

YELLOW, RED = "#ffd400/ansi_bright_yellow", "#ff3b30/ansi_bright_red"
_INCIDENTS = events.Battled, events.Spun, events.ShootOutSpun, events.Foul, events.Tossed
_ROUND_THE_DIAL = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
_NEEDLES = "│╱─╲" * 2
_SECTORS = {
    Sector.GOAL: ("G", "$success"),
    Sector.CORNER: ("C", "$warning"),
    Sector.GOAL_KICK: ("K", MUTED),
}


def draw_clock(canvas: Canvas, state: State) -> None:
    time = state.time
    canvas.centre(0, PERIODS[time.period], MUTED)
    if time.period is not Period.SHOOT_OUT:
        played = on_the_clock(time.played_ms), "bold $warning" if clock.is_up(state) else "bold"
        length = f"/{on_the_clock(clock.length_ms(state))}", MUTED
        canvas.centre(1, Content.assemble(played, length))
    for side, sheet in enumerate(state.sheets):
        cards = ("Y", YELLOW), f"{sheet.yellows} ", ("R", RED), str(sheet.reds)
        canvas.centre(2 + side, Content.assemble(kit.badge(side), " ", *cards))


def latest_dice(history: Iterable[Event]) -> list[events.Rolled]:
    """Those for the latest move: one, or the two of a keeper's kick."""
    dice: list[events.Rolled] = []
    for event in history:
        if isinstance(event, events.Rolled) and event.die in (Die.PAWN, Die.BALL):
            dice.insert(0, event)
        elif dice or isinstance(event, events.Awarded):
            break
    return dice


def draw_dice(canvas: Canvas, dice: Sequence[events.Rolled]) -> None:
    if len(dice) > 1:
        _draw_pair(canvas, [(die.side, die.pips) for die in dice])
        canvas.centre(4, f"{dice[0].pips} + {dice[1].pips}", "bold")
        return
    pips, style = (dice[0].pips, colour(dice[0].side)) if dice else (None, "$line")
    draw_die(canvas, (canvas.width - DIE_WIDTH) // 2, 0, pips, style)


def latest_incident(history: Iterable[Event]) -> Event | None:
    """It stays in view until the ball is next kicked."""
    since = takewhile(lambda event: not isinstance(event, events.Kicked), history)
    return next((event for event in since if isinstance(event, _INCIDENTS)), None)


def draw_incident(canvas: Canvas, incident: Event | None) -> Sequence[str]:
    """Gives its caption."""
    match incident:
        case events.Battled(pawns, rolls, bonuses, winner):
            _draw_contest(canvas, rolls, bonuses)
            return "Battle", "tied" if winner is None else f"won by {_tag(pawns[winner])}"
        case events.Tossed(rolls):
            _draw_contest(canvas, rolls, (0, 0))
            return "The toss:", "low starts"
        case events.Spun(shot=shot, index=index, sector=sector):
            _draw_spinner(canvas, spinner.sectors(shot), index)
            return "The shot:", sector.value
        case events.ShootOutSpun(index=index, scored=scored):
            _draw_spinner(canvas, spinner.PENALTY, index)
            return "Penalty:", "goal" if scored else "missed"
        case events.Foul(pawn, red):
            draw_card(canvas, (canvas.width - 5) // 2, 1, red=red)
            return f"{'Red' if red else 'Yellow'} card", f"for {_tag(pawn)}"
        case _:
            return ()


def draw_card(canvas: Canvas, x: int, y: int, *, red: bool) -> None:
    for row, line in enumerate(("▄▄▄▄▄", "█████", "█████", "▀▀▀▀▀")):
        canvas.write(x, y + row, line, RED if red else YELLOW)


def _tag(pawn: Pawn) -> str:
    return kit.marking(pawn) + kit.ARROWS[pawn.side]


def _draw_contest(canvas: Canvas, rolls: Sequence[int], bonuses: Sequence[int]) -> None:
    _draw_pair(canvas, list(enumerate(rolls)))
    for side in SIDES:
        total = f"{rolls[side]}+{bonuses[side]}" if bonuses[side] else str(rolls[side])
        canvas.part(6 * side, 4, 5, 1).centre(0, total, "bold")


def _draw_pair(canvas: Canvas, dice: Sequence[tuple[Side, int]]) -> None:
    """Two dice fit side by side only without their edges."""
    for n, (side, pips) in enumerate(dice):
        for y, line in enumerate(FACES[pips], 1):
            canvas.write(6 * n, y, line, pawn_style(side))


def _draw_spinner(canvas: Canvas, sectors: Sequence[Sector], stopped: int) -> None:
    x, y = canvas.width // 2, canvas.height // 2
    for index, (across, down) in enumerate(_ROUND_THE_DIAL):
        letter, style = _SECTORS[sectors[index]]
        style += " bold reverse" * (index == stopped)
        canvas.write(x + across * (3 if down else 4) - 1, y + 2 * down, f" {letter} ", style)
    across, down = _ROUND_THE_DIAL[stopped]
    canvas.write(x + across * (1 if down else 2), y + down, _NEEDLES[stopped], "bold")
    canvas.write(x + across, y + down, _NEEDLES[stopped], "bold")
    canvas.write(x, y, "●", "bold")
