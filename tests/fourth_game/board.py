"""The track: a lane for each runner, and the die."""

from collections.abc import Sequence
from functools import partial

from tests.fourth_game.game import Rest, Rolled, Run, State
from tui.widgets.board import Board
from tui.widgets.canvas import Canvas
from tui.widgets.dice import make_die
from tui.widgets.keys import Key
from tui.widgets.seats import format_name, pawn
from tui.widgets.sprites import draw_sprite

START, LANE = 18, 50
KEYS = {Run(): "space", Rest(): "enter"}


class HurdlesBoard(Board[State]):
    def paint(self, canvas: Canvas) -> None:
        state, roll = self.scene.state, self.scene.latest(Rolled)
        for seat, metres in enumerate(state.metres):
            y = 1 + 2 * seat
            canvas.write(1, y, format_name(seat, self.scene.names, 12))
            canvas.write(START, y, f"{'·' * LANE}┃ {metres} m")
            canvas.write(START + LANE * metres // state.tape, y, pawn(seat, wide=False))
        draw_sprite(canvas, START, 20, make_die(roll.pips if roll else None, 7))

    def keys(self) -> Sequence[Key]:
        return [Key(KEYS[c], partial(self.give, c), str(c).title()) for c in self.scene.legal]


BOARD = HurdlesBoard
