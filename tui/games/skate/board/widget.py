"""The board itself, which puts the parts together."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from textual.content import Content

from engine import Chance, Command, Event
from engine.skate import events, phases
from engine.skate.commands import Move
from engine.skate.state import State
from tui.games.skate.board.asking import asking, draw_asking
from tui.games.skate.board.cards import FLIPS, ROOM_FOR_HOW, draw_cards, draw_places
from tui.games.skate.board.hands import FINAL_ROUND, LOCKED, draw_hands
from tui.games.skate.board.layout import lay_out
from tui.games.skate.board.piles import draw_piles
from tui.games.skate.board.prompt import Prompt, label_of
from tui.games.skate.board.showing import on_show
from tui.games.skate.board.stage import DICE_WIDTH, Stage, draw_dice
from tui.widgets.board import Board
from tui.widgets.canvas import Canvas
from tui.widgets.keys import Key
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

TUMBLES = 6
_AIRY = 11
"""From this height on, the stage keeps a row free beneath its buttons."""


class SkateBoard(Board[State]):
    def reset(self) -> None:
        self.prompt, self.stage = Prompt(self), Stage()

    def forced(self) -> None:
        """Nothing is done unasked. A draw would clear the last trick away before it was seen,
        rolling is the fun of it, and a deserted match must wait for its skaters."""

    def frames(self) -> int:
        return TUMBLES if self._has(events.Rolled) else FLIPS * self._has(events.Drew)

    def headline(self) -> Content:
        scene = self._settled()
        state, seat = scene.state, scene.actor
        if seat is None:
            return super().headline()
        doing = f" to {_doing(state)}"
        ours = scene.to_act is not None
        parts = [
            format_name(seat, scene.names) + Content.styled(f", your turn{doing}", "bold $accent")
            if ours
            else format_name(seat, scene.names) + doing,
            *[FINAL_ROUND] * bool(state.final_turns),
            *[LOCKED] * bool(state.locked),
        ]
        if self.hint:
            parts.append(Content.styled(f"Hint: {label_of(cast(Move, self.hint))}", "$secondary"))
        return Content("  ").join(parts)

    def in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        """The top line says whose turn it is."""
        return () if isinstance(event, events.TurnBegan) else lines

    def keys(self) -> Sequence[Key]:
        keys = self.prompt.keys()
        if self.stage.overflows:
            keys.append(Key("down j", partial(self._scroll, 1), "More", "↑↓"))
            keys.append(Key("up k", partial(self._scroll, -1)))
        hints = len(self.scene.legal) > 1 and not self.scene.state.rules.real
        return [*keys, self.hint_key] if hints else keys

    def point_at(self, command: Command) -> None:
        move = cast(Move, command)
        if move in self.prompt.choices:
            self.prompt.pointed = move

    def paint(self, canvas: Canvas) -> None:
        scene, rules = self._settled(), self.scene.state.rules
        layout = lay_out(canvas.width, canvas.height, rules.players, real=rules.real)
        flipping = self.frame is not None and self._has(events.Drew)
        told = _decided(scene.before) if flipping else scene  # Only the card tells what it is.
        draw_piles(canvas.part(*layout.piles), told, self.prompt)
        self._paint_cards(canvas.part(*layout.cards), scene)
        stage, overflowed = canvas.part(*layout.stage), self.stage.overflows
        self._paint_stage(stage, told, explained=layout.cards.height < ROOM_FOR_HOW)
        draw_hands(canvas.part(*layout.hands), scene)
        if self.stage.overflows != overflowed:
            self.post_message(self.Changed())

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)

    def _paint_cards(self, canvas: Canvas, scene: Scene[State]) -> None:
        state, (trick, _) = scene.state, on_show(scene)
        flip = self.frame if self._has(events.Drew) else None
        draw_cards(
            canvas, trick, numbered=not state.rules.real, locked=bool(state.locked), flip=flip
        )
        if not trick.cards or (isinstance(state.phase, phases.Building) and state.phase.open):
            draw_places(canvas, len(trick.cards), state.rules.limit)

    def _paint_stage(self, canvas: Canvas, scene: Scene[State], *, explained: bool) -> None:
        real = scene.state.rules.real
        if not real:
            dice = canvas.part(canvas.width - DICE_WIDTH - 1, 0, DICE_WIDTH, canvas.height)
            draw_dice(dice, self.scene, self.frame if self._has(events.Rolled) else None)
            canvas = canvas.part(1, 0, canvas.width - DICE_WIDTH - 3, canvas.height)
        asked = scene is self.scene
        rows = asking(scene, self.prompt, canvas.width, canvas.height) if asked else [[]]
        y = max(0, canvas.height - len(rows) - (canvas.height >= _AIRY + 3 * real))
        above = canvas.part(0, 0, canvas.width, y)
        if real:
            self.stage.draw_for_real(above, scene)
        else:
            self.stage.draw_with_dice(above, scene, explained=explained)
        draw_asking(canvas, y, rows, centred=real)

    def _settled(self) -> Scene[State]:
        """While chance decides, or the dice tumble, the board stays as it was before."""
        tumbling = self.frame is not None and self._has(events.Rolled)
        return _decided(self.scene.before if tumbling else self.scene)

    def _has(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.scene.events)

    def _scroll(self, rows: int) -> None:
        self.stage.top += rows
        self.changed()


def _decided(scene: Scene[State]) -> Scene[State]:
    """This scene, or the last before it in which chance was not about to act."""
    while scene.n and isinstance(scene.position.actor, Chance):
        scene = scene.before
    return scene


def _doing(state: State) -> str:
    match state.phase:
        case phases.ToDraw() | phases.Contradicted():
            return "draw"
        case phases.Building(owed=owed) if owed or state.drawer != state.skater:
            return "draw" if owed else "set the trick"
        case phases.Voting():
            return "vote" if state.judge is None else "judge"
        case phases.Deserted():
            return "wait or stop"
        case phases.Building(open=piles) if piles:
            return "draw or skate" if state.rules.real else "draw or roll"
        case _:
            return "skate" if state.rules.real else "roll"
