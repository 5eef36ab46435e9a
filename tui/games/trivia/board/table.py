"""What lies in the card's place while no card does, such as the rolls for the start."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Region

from engine.game import FACES
from engine.trivia import events
from engine.trivia import state as phases
from engine.trivia.state import State
from tui.games.trivia.board import faces, pawns
from tui.games.trivia.board.piles import draw_safe_card, make_dice
from tui.games.trivia.board.track import draw_picture, draw_space
from tui.presentation.commentary import tell
from tui.widgets import cards
from tui.widgets.canvas import MUTED, Canvas, Text, wrap
from tui.widgets.dice import tumbling
from tui.widgets.scene import Scene
from tui.widgets.seats import embolden_names, format_name


def is_opening(scene: Scene[State]) -> bool:
    """Say whether the rolls for the start are on show, as they are until the first turn's roll."""
    return scene.latest(events.Rolled, events.Won) is None


def draw_table(canvas: Canvas, scene: Scene[State], tumble: int | None) -> None:
    phase = scene.state.phase
    played = [event for event in faces.list_recent(scene) if isinstance(event, events.SafePlayed)]
    if is_opening(scene):
        _draw_opening(canvas, scene, tumble)
    elif isinstance(phase, phases.Over):
        _draw_winner(canvas, scene, phase.winner)
    elif isinstance(phase, phases.Drawing | phases.Shuffling | phases.Dealing):
        cards.draw_empty_place(canvas, "The next card goes here")
    elif played:
        _draw_safe_played(canvas, scene, played[0].seat)
    else:
        _draw_ahead(canvas, scene)


def find_safe_played(area: Region) -> Region:
    """Find where a Safe card lies once it is played."""
    height = min(area.height - 2, 15)
    width = min(height * 3 // 2 + 1, area.width // 2)
    return Region(area.x + area.width // 8, area.y + (area.height - height) // 2, width, height)


def _draw_opening(canvas: Canvas, scene: Scene[State], tumble: int | None) -> None:
    """Show everybody's first roll, with any rolls that broke a tie beneath it."""
    rolls = [event for event in scene.history() if isinstance(event, events.OpeningRoll)][::-1]
    starts = scene.latest(events.Starts) if tumble is None else None
    die = min(7, max(4, canvas.height - 9), max(4, canvas.width // len(scene.names) // 2))
    figure = max(0, min(canvas.height - die - 6, 8))
    body = _centre_rows(canvas, figure + die + 4)
    body.centre(0, "Everybody rolls, and the lowest roll starts", "bold")
    columns = split_columns(body.window(0, 1, body.width, body.height - 1), len(scene.names), 20)
    for seat, column in enumerate(columns):
        own = [roll.roll for roll in rolls if roll.seat == seat]
        pips, again = own[0] if own else None, own[1:]
        if pips and tumble is not None:
            pips = tumbling(pips, tumble + seat)
        draw_picture(column.window(0, 0, column.width, die), make_dice(pips))
        stage = column.part(0, die, column.width, figure + 1, pawns.STAGE)
        pawns.draw_figures(stage.window(0, 0, stage.width, figure), [seat], scene.state.shapes)
        pawns.draw_bases(stage, [seat], scene.names)
        notes: list[Text] = [_tell_tie(again, column.width)] if again and starts else []
        notes += [Content.styled("starts!", "bold $accent")] * bool(starts and starts.seat == seat)
        for y, note in enumerate(notes, die + figure + 1):
            column.centre(y, note)


def _tell_tie(again: Sequence[int], width: int) -> str:
    rolls = f"then {', '.join(map(str, again))}"
    return told if len(told := f"a tie, {rolls}") <= width else rolls


def _draw_ahead(canvas: Canvas, scene: Scene[State]) -> None:
    """Say what has just happened, and show the space that each roll would count to."""
    state, rules = scene.state, scene.state.rules
    news = next(filter(None, map(tell, scene.past())), [""])[-1]
    lines = wrap(embolden_names(news, scene.names), canvas.width)[:2]
    width = min(canvas.width // len(FACES), 16)
    die = 1 if width < 8 or canvas.height < 13 else 4 if width < 11 else 5
    space = max(3, min(width // 2 + 1, canvas.height - len(lines) - 3 - die))
    body = _centre_rows(canvas, len(lines) + 2 + die + space)
    for y, line in enumerate(lines):
        body.centre(y, line)
    who = format_name(state.turn, scene.names, canvas.width - 27)
    body.centre(len(lines) + 1, Content.assemble(("What each roll brings ", MUTED), who))
    row = body.window(0, len(lines) + 2, body.width, die + space)
    for roll, column in zip(FACES, split_columns(row, len(FACES), width), strict=True):
        if die == 1:
            column.centre(0, str(roll), "bold")
        else:
            draw_picture(column.window(0, 0, column.width, die), make_dice(roll))
        below, counted = column.window(0, die, column.width, space), state.pawns[state.turn] + roll
        if counted > rules.track.finish:
            below.centre(space // 2, "too far" if below.width > 6 else "over", MUTED)
        elif counted == rules.track.finish and below.width < len("FINISH"):
            below.centre(space // 2, "win", "bold $accent")
        else:
            draw_space(below, rules.track, rules.categories, counted, space)


def _draw_safe_played(canvas: Canvas, scene: Scene[State], seat: int) -> None:
    card = find_safe_played(Region(0, 0, *canvas.size))
    draw_safe_card(canvas.window(*card))
    width = canvas.width - card.right - 3
    lines = [format_name(seat, scene.names, width - 4)]
    lines += wrap("plays a Safe card, and the challenge is off.", width)
    for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
        canvas.write(card.right + 2, y, line)


def _draw_winner(canvas: Canvas, scene: Scene[State], seat: int) -> None:
    body = _centre_rows(canvas, 15)
    (stage,) = split_columns(body.window(0, 0, body.width, body.height - 2), 1, 26)
    stage = stage.part(0, 0, *stage.size, pawns.STAGE)
    pawns.draw_figures(
        stage.window(0, 0, stage.width, stage.height - 1), [seat], scene.state.shapes
    )
    pawns.draw_bases(stage, [seat], scene.names)
    body.centre(body.height - 1, f"{scene.names[seat]} wins the race!", "bold $accent")


def _centre_rows(canvas: Canvas, height: int) -> Canvas:
    return canvas.window(0, max(0, canvas.height - height) // 2, canvas.width, height)


def split_columns(canvas: Canvas, count: int, widest: int) -> list[Canvas]:
    """Cut a canvas into centred columns of one width, with a gap between them."""
    pitch = min((canvas.width + 1) // count, widest)
    left = (canvas.width - pitch * count + 1) // 2
    return [canvas.window(left + at * pitch, 0, pitch - 1, canvas.height) for at in range(count)]
