"""The foot of the stage: what is being asked, and a button for each answer."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from textual.content import Content

from engine.skate import phases
from engine.skate.commands import REFUSE, STOP, Draw, Move, Pay
from engine.skate.state import State
from engine.text import listed
from tui.games.skate.board.prompt import Prompt, key_of, label_of
from tui.games.skate.wording import question
from tui.presentation.commentary import format_count
from tui.widgets.canvas import Canvas, fit
from tui.widgets.scene import Scene

Piece: TypeAlias = tuple[Content, Callable[[], object] | None]
Row: TypeAlias = list[Piece]
_MAX_PIPS = 6


def asking(scene: Scene[State], prompt: Prompt, width: int, height: int) -> list[Row]:
    """Lay out the question and its buttons. The piles and the hand's cards are their own buttons.

    Of too many rows, those up to the pointed one show.
    """
    moves = [move for move in prompt.choices if not isinstance(move, Draw | Pay)]
    rows: list[Row] = [[(fit(_question(scene, prompt), width), None)]]
    end = height
    for move in moves:
        button = _button(prompt, move), partial(prompt.take, move)
        if _width([*rows[-1], button]) > width:
            rows.append([])
        rows[-1].append(button)
        if move == prompt.pointed:
            end = max(end, len(rows))
    return rows[end - height : end]


def draw_asking(canvas: Canvas, y: int, rows: list[Row]) -> None:
    for line, row in enumerate(rows, y):
        x = 0
        for text, click in row:
            if click:
                canvas.spot(x, line, text.cell_length, 1, click)
            x = canvas.write(x, line, text) + 1


def attempts(state: State) -> Content:
    """A full pip for each attempt that is left, and a hollow one for each that is used."""
    left, given = state.attempts_left, state.trick.attempts if state.trick else 0
    pips = f"{'●' * left}{'○' * (given - left)} " * (given <= _MAX_PIPS)
    return Content.assemble((pips, "$accent"), (f"{format_count(left, 'attempt')} left", "bold"))


def _width(row: Row) -> int:
    return sum(text.cell_length + 1 for text, _ in row) - 1


def _question(scene: Scene[State], prompt: Prompt) -> Content:
    state = scene.state
    match phase := state.phase:
        case _ if prompt.pending == STOP:
            text = "End the match here, and count?"
        case _ if prompt.pending:
            free = REFUSE in prompt.choices
            text = (
                "It costs no card, but ends your turn."
                if free
                else "Pay with which card of your hand?"
            )
        case phases.Voting():
            text = question(phase, scene.names)
        case phases.Deserted():
            text = "Nobody is here to skate. Wait, or stop and count."
        case phases.Building(owed=owed) if owed:
            text = f"Must draw {listed([pile.name for pile in owed], 'and')}."
        case phases.Building(open=piles) if state.drawer != state.skater:
            text = ("Add a card, or" if piles else "When you are ready:") * prompt.live
        case phases.Building() | phases.Attempting() if state.rules.real:
            return attempts(state)
        case _:
            text = _invitation(state) * prompt.live
    return Content.styled(text, "bold $accent" if prompt.live else "bold")


def _invitation(state: State) -> str:
    match state.phase:
        case phases.ToDraw() if state.rules.letters:
            return "Draw a TRICK or a STANCE card for everyone."
        case phases.ToDraw():
            return "Draw a TRICK card."
        case phases.Building(open=piles) if piles:
            return "Add a card, or"
        case phases.Contradicted():
            return ""
        case _:
            return "Go for it:"


def _button(prompt: Prompt, move: Move) -> Content:
    key = "enter" if prompt.pending else key_of(move)
    text = Content.assemble((key, "bold $accent"), " ", label_of(move))
    if move == prompt.pointed:
        return Content.styled(f"▸{text.plain} ", "bold reverse $accent")
    return Content.assemble(" ", text, " ").stylize_before("on $panel")
