"""Battles, shots, cards and whistles.

The latest has a panel beside the pitch. While one is animated it is also held up over the half
where the ball is not. At rest nothing covers the pitch.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from textual.content import Content

from engine import Event
from engine.soccer import events, spinner
from engine.soccer.events import Die
from engine.soccer.pitch import HOME, ROWS, SIDES, Side
from engine.soccer.spinner import Sector
from tui.games.soccer.board import kit, panels, wheel
from tui.games.soccer.board.motion import Pose
from tui.games.soccer.commentary import BREAKS
from tui.games.soccer.naming import scoreline, team, whose
from tui.presentation.presenter import Names
from tui.widgets.big_text import make_lettering
from tui.widgets.canvas import Canvas, Text, fit, wrap
from tui.widgets.colours import WHITE
from tui.widgets.dice import DIE_SIDES, make_die
from tui.widgets.sprites import Sprite, centre_sprite, draw_sprite

MAX_WHEEL = 52
_OUTCOMES = {Sector.GOAL: "goal", Sector.CORNER: "corner", Sector.GOAL_KICK: "gloves"}
"""The pictures for a panel that is too small for the spinner with its words."""
_RANKED = (
    events.ShootOutSpun,
    events.Spun,
    events.PeriodEnded,
    events.Foul,
    events.Offside,
    events.CrossedHalfway,
    events.Battled,
    events.Tossed,
)
"""Of incidents that came together, the panel shows the earliest kind here."""
_MOVES = events.Moved, events.Kicked, events.Dribbled


def find_incident(history: Iterable[Event]) -> Event | None:
    """Find the greatest incident since a pawn or the ball last moved.

    The toss is over once the kick-off is rolled for, so that its dice are not taken for that one.
    """
    news = [*takewhile(lambda event: not isinstance(event, _MOVES), history)]
    if any(isinstance(event, events.Rolled) and event.die is Die.BALL for event in news):
        news = [event for event in news if not isinstance(event, events.Tossed)]
    return next((event for kind in _RANKED for event in news if isinstance(event, kind)), None)


def describe(incident: Event, names: Names) -> tuple[str, str]:
    """Give a title for an incident, and how it came out."""
    match incident:
        case events.Battled(pawns, winner=winner):
            return "Battle", "a tie" if winner is None else f"won by {whose(pawns[winner], names)}"
        case events.Tossed(_, first):
            return "The toss", "a tie" if first is None else f"{team(first, names)} starts"
        case events.Spun(shooter, sector=Sector.GOAL) | events.Goal(shooter):
            return "GOAL!", whose(shooter, names)
        case events.Spun(shooter, sector=Sector.CORNER):
            return "Corner", f"to {team(shooter.side, names)}"
        case events.Spun(shooter):
            return "Saved", f"goal kick to {team(1 - shooter.side, names)}"
        case events.ShootOutSpun(side, scored=scored):
            return "Penalty", f"{'scored' if scored else 'missed'} by {team(side, names)}"
        case events.Foul(pawn, red):
            return f"{'Red' if red else 'Yellow'} card", whose(pawn, names)
        case events.Offside(pawn):
            return "Offside", whose(pawn, names)
        case events.CrossedHalfway(pawn):
            return "Free kick", f"{whose(pawn, names)} crossed halfway"
        case events.PeriodEnded(period, score):
            return BREAKS[period], scoreline(score, names)
        case _:
            raise ValueError(f"not an incident: {incident}")


def draw_panel(canvas: Canvas, incident: Event, names: Names, *, settled: bool = True) -> None:
    """Draw an incident's picture and its words. Until it is `settled`, only a battle is shown."""
    if not (settled or isinstance(incident, events.Battled)):
        canvas.centre(canvas.height // 2, "A shot...", "bold")
        return
    title, outcome = describe(incident, names)
    contest = isinstance(incident, events.Battled | events.Tossed)
    lines = [Content.styled(title, "bold $accent"), *[Content(outcome)] * settled]
    if canvas.width >= 3 * canvas.height:
        side = max(one for one in DIE_SIDES if one == min(DIE_SIDES) or one <= canvas.width // 4)
        split = 2 * side + 2 if contest else min(2 * canvas.height, canvas.width // 2) + 1
        picture = canvas.window(0, 0, split - 1, canvas.height)
        words = canvas.window(split, 0, canvas.width - split - 1, canvas.height)
    else:
        if contest:  # Its title goes first, to part its dice from the move's die above them.
            canvas.centre(0, lines.pop(0))
            canvas = canvas.window(0, 1, canvas.width, canvas.height - 1)
        split = min(canvas.height, 8) if contest else min(canvas.height - 3, 6)
        picture = canvas.window(0, 0, canvas.width, split)
        words = canvas.window(0, split, canvas.width, min(canvas.height - split, 4))
    _draw_picture(picture, incident)
    lines = [row for line in lines for row in wrap(line, words.width)]
    for y, line in enumerate(lines, max(0, words.height - len(lines)) // 2):
        words.centre(y, line)


def draw_shoot_out(canvas: Canvas, penalties: Sequence[events.ShootOutSpun]) -> None:
    """Draw each side's penalties, in the order taken, as ticks and crosses."""
    top, most = max(0, canvas.height - 3) // 2, max(1, canvas.width - 8)
    canvas.write(0, top, "Penalties", "bold $accent")
    for side in SIDES:
        taken = [spin.scored for spin in penalties if spin.side == side]
        marks = [("✓", "bold $success") if goal else ("✗", "bold $error") for goal in taken[-most:]]
        row = Content.assemble(kit.badge(side), (f" {sum(taken):<2} ", "bold"), *marks)
        canvas.write(0, top + 1 + side, row)


def hold_up(pitch: Canvas, pose: Pose, names: Names) -> None:
    """Show a frame's spinner, card or word over the pitch."""
    match incident := pose.incident:
        case events.Spun(shooter, shot=shot) if pose.needle is not None:
            half = _take_half(pitch, shooter.side, MAX_WHEEL)
            wheel.draw_wheel(half, spinner.sectors(shot), pose.needle)
        case events.ShootOutSpun(side, index):
            wheel.draw_wheel(_take_half(pitch, side, MAX_WHEEL), spinner.PENALTY, index)
        case events.Goal(scorer):
            word = make_lettering("GOAL", kit.SHIRTS[scorer.side])
            _draw_plate(pitch, scorer.side, word, whose(scorer, names))
        case events.Foul() | events.Offside() | events.PeriodEnded():
            side = int(pose.ball.along < ROWS / 2)
            _draw_plate(pitch, side, _choose_sprite(incident), describe(incident, names)[0])
        case _:
            pass


def _take_half(pitch: Canvas, side: Side, most: int | None = None) -> Canvas:
    half = pitch.width // 2
    width = min(half - 2, most or half)
    return pitch.window((half - width) // 2 + half * (side != HOME), 0, width, pitch.height)


def _draw_plate(pitch: Canvas, side: Side, sprite: Sprite, caption: Text) -> None:
    """Hold a picture up over a side's half. On a small pitch it reaches over the halfway line."""
    half, least = _take_half(pitch, side), min(sprite.width + 2, pitch.width)
    if half.width < least:
        half = pitch.window((pitch.width - least) * (side != HOME), 0, least, pitch.height)
    times = min((half.width - 2) // sprite.width, half.height // sprite.height, 4)
    sprite = sprite.scale(max(times, 1))
    width, height = min(half.width, max(sprite.width + 6, 20)), sprite.lines + 3
    left, top = (half.width - width) // 2, max(0, half.height - height) // 2
    plate = half.part(left, top, width, height, f"{WHITE} on {kit.PLATE}")
    centre_sprite(plate.window(0, 0, width, height - 1), sprite)
    plate.centre(height - 1, fit(caption, width), "bold")


def _choose_sprite(incident: Event) -> Sprite:
    match incident:
        case events.Foul(red=red):
            return kit.load_picture("card", card=kit.RED_CARD if red else kit.YELLOW_CARD)
        case events.Spun(shooter, sector=sector):
            return kit.load_picture(_OUTCOMES[sector], shirt=kit.SHIRTS[1 - shooter.side])
        case events.Goal():
            return kit.load_picture(_OUTCOMES[Sector.GOAL])
        case _:
            return kit.load_picture("flag" if isinstance(incident, events.Offside) else "whistle")


def _draw_picture(canvas: Canvas, incident: Event) -> None:
    room = min(canvas.width, 2 * canvas.height)
    match incident:
        case events.Battled(_, rolls, bonuses):
            _draw_contest(canvas, rolls, bonuses)
        case events.Tossed(rolls):
            _draw_contest(canvas, rolls, (0, 0))
        case events.Spun(shot=shot, index=index) if room >= wheel.MIN_WORDED:
            wheel.draw_wheel(canvas, spinner.sectors(shot), index)
        case _:
            sprite = _choose_sprite(incident)
            times = min(canvas.width // sprite.width, 2 * canvas.height // sprite.height)
            centre_sprite(canvas, _lay_on_grass(sprite.scale(max(times, 1))))


def _lay_on_grass(sprite: Sprite) -> Sprite:
    """Give a picture a green ground, so that its white parts show on a light theme."""
    return Sprite(tuple(tuple(pixel or kit.STRIPES[0] for pixel in row) for row in sprite.rows))


def _draw_contest(canvas: Canvas, rolls: Sequence[int], bonuses: Sequence[int]) -> None:
    """Draw a die for each side, with its bonus: side by side, or else one above the other."""
    small = min(DIE_SIDES)
    for side, (roll, bonus) in enumerate(zip(rolls, bonuses, strict=True)):
        added = f"+{bonus}" if bonus else ""
        if canvas.width > 2 * small:
            width = canvas.width // 2
            place = canvas.window(side * (width + 1), 0, width, canvas.height)
            panels.draw_die(place, side, roll, added)
        else:
            left, top = (canvas.width - small) // 2, 1 + side * (small + 1)
            draw_sprite(canvas, left, top, make_die(roll, small, kit.SHIRTS[side]))
            canvas.write(left + small, top // 2 + 2, added, "bold")
