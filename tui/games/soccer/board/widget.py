"""The board itself, which puts the parts together."""

from collections.abc import Sequence
from functools import partial

from textual import events as mouse
from textual.content import Content

from engine import Command, Event
from engine.soccer import events, phases, preview
from engine.soccer.commands import Order, Roll
from engine.soccer.pitch import AWAY, HOME, Side, Square
from engine.soccer.state import State
from engine.soccer.team import KEEPER
from tui.games.soccer.board import advice, motion, painting
from tui.games.soccer.board.controls import Controls
from tui.games.soccer.board.hand import Hand
from tui.games.soccer.board.kit import badge
from tui.games.soccer.board.layout import lay_out
from tui.games.soccer.naming import team
from tui.games.soccer.presenter import to_take_in_s
from tui.widgets.board import Board
from tui.widgets.canvas import Canvas
from tui.widgets.keys import Key
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name

MAX_TEAM_LENGTH = 14
PAUSE_SHARE = 0.5
"""Of the time that a bot would leave after a card or a shot, before a person's die is rolled."""


class SoccerBoard(Board[State]):
    def __init__(self, scene: Scene[State]) -> None:
        self._held: set[Side] = set()
        """The sides that want to be asked before their next roll, so as to step the keeper."""
        self._film: list[motion.Pose] = []
        self._before = scene
        super().__init__(scene)

    def reset(self) -> None:
        state, phase = self.scene.state, self.scene.state.phase
        self.hand = None
        if self.scene.to_act is not None and isinstance(phase, phases.Decision):
            self.hand = None if self._rolls_unasked() else Hand(state, phase)

    def forced(self) -> Command | None:
        """The roll is made a little later, so that a key which ends an animation can stop it."""
        if self.hand:
            return super().forced()
        roll = partial(self._roll, self.scene)
        pause_s = PAUSE_SHARE * to_take_in_s(self.scene.events) * bool(self._film)
        self.set_timer(pause_s, roll) if pause_s else self.call_later(roll)
        return None

    def frames(self) -> int:
        """Dice that come from another peer cut a move short, and so it is shown with them."""
        scene = self.scene
        witnessed = scene.position.commands == scene.before.position.commands
        earlier = scene.before.events if witnessed and self.frame is not None else ()
        self._before = scene.before.before if earlier else scene.before
        self._film = motion.film(self._before.state, (*earlier, *scene.events))
        return len(self._film)

    def headline(self) -> Content:
        scene = self.scene if self.frame is None else self._before
        home, away = (fit_name(team(side, scene.names), MAX_TEAM_LENGTH) for side in (HOME, AWAY))
        score = f" {scene.state.score[HOME]} - {scene.state.score[AWAY]} ", "$accent"
        board = Content.assemble(badge(HOME), " ", home, score, away, " ", badge(AWAY))
        if scene.actor is None:
            return board.stylize("bold")
        style = "$text-muted" if scene.to_act is None else "bold $accent"
        turn = Content.styled(f"  {scene.names[scene.actor]} to play", style)
        return board.stylize("bold") + turn

    def in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        """The line under the pitch says these."""
        return () if isinstance(event, events.Loose | events.PeriodStarted) else lines

    def keys(self) -> Sequence[Key]:
        keys = Controls(self.hand, self._give).keys() if self.hand else []
        if self.hand and self.scene.state.rules.hints:
            keys.append(self.hint_key)
        if self.hand and self.hand.moved:
            keys.append(Key("escape", self.reset, "Back"))
        if (side := self._side_here()) is not None:
            busy = self.hand and self.hand.moved
            label = "Keeper ✓" if side in self._held else "" if busy else "Keeper"
            keys.append(Key("K", partial(self._hold, side), label))
        return keys

    def point_at(self, command: Command) -> None:
        if self.hand and isinstance(command, Order):
            self.hand.follow(command)

    def paint(self, canvas: Canvas) -> None:
        layout, scene = lay_out(canvas.width, canvas.height), self.scene
        pitch = canvas.part(*layout.pitch)
        pieces = painting.paint_pitch(pitch, layout.grid, self.hand, colourless=self.app.no_color)
        if self.frame is not None:
            pose = self._film[self.frame]
            painting.paint_frame(pieces, self._before.state, pose)
            painting.paint_panels(canvas, layout, self._before, pose.showing)
            if isinstance(pose.showing, events.ShootOutSpun):
                painting.paint_banner(pitch, scene, pose.showing)
            doing = advice.waiting(self._before.state, scene.names, held=False)
            painting.paint_advice(canvas.part(*layout.advice), doing)
            return
        painting.paint_position(pieces, scene, self.hand)
        painting.paint_panels(canvas, layout, scene, None)
        if not (self.hand and (self.hand.moved or self.hand.start is not None)):
            painting.paint_banner(pitch, scene, None)
        painting.paint_advice(canvas.part(*layout.advice), self._advice())

    def on_mouse_move(self, event: mouse.MouseMove) -> None:
        hand, square = self.hand, self._square_under(event)
        if hand and hand.start is not None and square is not None and square != hand.pointer:
            hand.point(square)
            self.changed()

    def on_click(self, event: mouse.Click) -> None:
        square, side = self._square_under(event), self._side_here()
        if square is None:
            return
        is_target = self.hand and square in self.hand.marks.legal
        if (
            side is not None
            and square == self.scene.state.teams[side].squares[KEEPER]
            and not is_target
        ):
            self._hold(side)
        elif self.hand and self.frame is None:
            Controls(self.hand, self._give).click(square)

    def _square_under(self, event: mouse.MouseEvent) -> Square | None:
        layout = lay_out(*self.size)
        return layout.grid.square_at(event.offset - layout.pitch.offset)

    def _advice(self) -> list[Content]:
        scene = self.scene
        if self.hand:
            hint = self.hint if isinstance(self.hint, Order) else None
            return advice.advice(self.hand, scene.names, hint)
        return advice.waiting(scene.state, scene.names, held=self._side_here() in self._held)

    def _side_here(self) -> Side | None:
        """The side whose next roll can be held from this screen, if there is one."""
        scene, phase = self.scene, self.scene.state.phase
        asked = self.hand and isinstance(phase, phases.ToMove | phases.LiningUp)
        seats = [seat for seat in scene.seats if not scene.has_stand_in(seat)]
        if asked or scene.position.finished or not seats:
            return None
        return (seats[0] if scene.to_act is None else scene.to_act) % 2

    def _hold(self, side: Side) -> None:
        self._held ^= {side}
        if self.hand is None:
            self.reset()

    def _rolls_unasked(self) -> bool:
        state, phase = self.scene.state, self.scene.state.phase
        if not isinstance(phase, phases.ToMove):
            return False
        return phase.side not in self._held and not preview.keeper_could_reach(state)

    def _roll(self, scene: Scene[State]) -> None:
        if scene == self.scene and self.hand is None:
            self._send(Roll())

    def _give(self, order: Order) -> None:
        if self.ready and isinstance(phase := self.scene.state.phase, phases.ToMove):
            self._held.discard(phase.side)
        self.give(order)
