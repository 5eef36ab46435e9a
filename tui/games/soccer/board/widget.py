"""The board itself, which puts the parts together."""

from collections.abc import Sequence
from functools import partial

from textual import events as mouse
from textual.content import Content

from engine import Command, Event, Holder
from engine.soccer import clock, events, phases, preview
from engine.soccer.commands import Order, Roll
from engine.soccer.pitch import AWAY, HOME, Side, Square
from engine.soccer.state import State
from engine.soccer.team import KEEPER
from tui.games.soccer.board import advice, motion, painting
from tui.games.soccer.board.controls import Controls
from tui.games.soccer.board.hand import Hand
from tui.games.soccer.board.kit import badge
from tui.games.soccer.board.layout import lay_out
from tui.games.soccer.board.panels import Scoreboard
from tui.games.soccer.naming import team
from tui.widgets.board import Board
from tui.widgets.canvas import Canvas
from tui.widgets.colours import Depth
from tui.widgets.keys import Key
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name

MAX_TEAM_LENGTH = 14


class SoccerBoard(Board[State]):
    PHONE_SIZE = None  # A pitch has few words, and is better shrunk than drawn as a tile.
    waited_ms = 0

    def __init__(self, scene: Scene[State]) -> None:
        self.lettered = False
        """Whether each chip shows the letter that points at it."""
        self._held: set[Side] = set()
        """The sides that want to be asked before their next roll, so as to step the keeper."""
        self._film: list[motion.Pose] = []
        self._filmed: tuple[Scene[State], Scene[State]] | None = None
        """The scenes that the film runs from and to."""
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
        self.call_later(self._roll, self.scene)
        return None

    def frames(self) -> int:
        return len(self._load_film()[1])

    def outcome_frame(self) -> int:
        return motion.find_outcome(self._load_film()[1])

    def climax_frame(self) -> int | None:
        return motion.find_climax(self._load_film()[1])

    def headline(self) -> Content:
        scene = self.told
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
        """The next prompt's keys would give the outcome away, so they wait for it too."""
        if self.told is not self.scene:
            return []
        keys = Controls(self.hand, self._give).keys() if self.hand else []
        if self.hand:
            keys.append(Key("slash", self._toggle_letters, shown="/"))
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
        if self.frame is None:
            painting.paint_position(canvas, layout, scene, self.hand, lettered=self.lettered)
            score, lines = scene.state.score, self._advice(canvas.depth)
        else:
            before, film = self._load_film()
            pose = film[self.frame]
            painting.paint_frame(canvas, layout, scene, before, pose)
            score, lines = pose.score, advice.describe_frame(pose, before.state, scene.names)
        self._make_scoreboard(score).draw(canvas.window(*layout.score))
        painting.paint_advice(canvas.window(*layout.advice), lines)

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

    def _load_film(self) -> tuple[Scene[State], list[motion.Pose]]:
        """Give the film of this moment, and the scene from which it starts.

        Dice that come from another peer cut a move short, and so it is shown again with them.
        """
        scene = self.scene
        if self._filmed is None or self._filmed[1].moment is not scene.moment:
            witnessed = scene.position.commands == scene.before.position.commands
            earlier = scene.before.events if witnessed and self.frame is not None else ()
            before = scene.before.before if earlier else scene.before
            self._film = motion.make_film(before.state, (*earlier, *scene.events), scene.state)
            self._filmed = before, scene
        return self._filmed[0], self._film

    def _make_scoreboard(self, score: tuple[int, int]) -> Scoreboard:
        """The clock runs while a person thinks. A period's end waits to be shown, like a goal."""
        scene, told = self.scene, self.told.state
        timed = scene.state if scene.state.time.period is told.time.period else told
        thinking = scene.actor is not None and scene.position.holders[scene.actor] is Holder.PERSON
        played_ms = clock.running_ms(timed, self.waited_ms if thinking else 0)
        period, length_ms = timed.time.period, clock.length_ms(timed)
        return Scoreboard(scene.names, score, told.sheets, period, played_ms, length_ms)

    def _toggle_letters(self) -> None:
        self.lettered = not self.lettered

    def _square_under(self, event: mouse.MouseEvent) -> Square | None:
        layout = lay_out(*self.size)
        return layout.grid.square_at(event.offset - layout.pitch.offset)

    def _advice(self, depth: Depth) -> list[Content]:
        scene = self.scene
        if self.hand:
            hint = self.hint if isinstance(self.hint, Order) else None
            return advice.advice(self.hand, scene.names, hint, depth)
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
