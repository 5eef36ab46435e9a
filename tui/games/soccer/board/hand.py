"""What the player has picked up and is pointing at. Only `confirm` ever gives a command."""

from engine.soccer import marking, phases, preview
from engine.soccer.commands import Ball, Dismiss, Dribble, Move, Order, Place, StepKeeper
from engine.soccer.marking import Marks
from engine.soccer.phases import Decision, Purpose
from engine.soccer.pitch import (
    BY_NAME,
    COLUMNS,
    GOAL_AREA,
    NAMES,
    OFF,
    ROWS,
    Square,
    column,
    depth,
    row,
    squares_in,
    steps,
)
from engine.soccer.state import State
from tui.games.soccer.board.letters import letter
from tui.games.soccer.stakes import WHISTLED


class Hand:
    def __init__(self, state: State, phase: Decision) -> None:
        self.state, self.phase, self.side = state, phase, phase.side
        starts = sorted(marking.starts(state), key=lambda start: steps(start, state.ball))
        self._marks = {start: marking.marks(state, start) for start in starts}
        self.start: Square | None = None
        """Where the pawn in hand stands, or the ball."""
        self.pointer: Square | None = None
        self.chosen = False
        """Whether the player picked that pawn. If not, a square may call for another."""
        self.typed = ""
        self.warned = False
        self._before_typing: tuple[Square | None, bool] = None, False
        if starts and isinstance(phase, phases.ToMove | phases.Moving | phases.Kicking):
            self._begin(starts[0])
        self._at_first = self.start, self.pointer

    @property
    def marks(self) -> Marks:
        return Marks({}, {}) if self.start is None else self._marks[self.start]

    @property
    def orders(self) -> tuple[Order, ...]:
        """The commands that end on the square pointed at."""
        return () if self.pointer is None else self.marks.legal.get(self.pointer, ())

    @property
    def moved(self) -> bool:
        return (self.start, self.pointer) != self._at_first

    @property
    def on_another_pawn(self) -> bool:
        return self.pointer in self._marks and self.pointer != self.start and not self.orders

    @property
    def falls_short(self) -> bool:
        """Whether the roll was for getting to the ball, and takes no pawn there."""
        ball = self.state.ball
        return self._goes_for_the_ball and not any(ball in m.legal for m in self._marks.values())

    @property
    def letters(self) -> dict[Square, str]:
        """The ball has a key of its own, and a line-up has more squares than there are letters."""
        if isinstance(self.phase, phases.LiningUp | phases.Dismissing):
            return {}
        return letter(sorted(self.marks.legal.keys() - {self.state.ball}, key=self._remoteness))

    def point(self, square: Square) -> None:
        self.warned &= square == self.pointer
        self.pointer, self.typed = square, ""

    def nudge(self, right: int, down: int) -> None:
        """The pitch lies on its side: its rows run to the right, and its columns down."""
        here = self.state.ball if self.pointer is None else self.pointer
        x, y = row(here) + right, column(here) + down
        self.point(x * COLUMNS + y if 0 <= x < ROWS and 0 <= y < COLUMNS else here)

    def pick(self, start: Square) -> None:
        """The pointer stays on its square if this pawn can go there too."""
        aims = [self.pointer, self.state.ball] if self.orders else [self.state.ball]
        self.start, self.chosen, self.warned = start, True, False
        self.point(next((s for s in aims if s is not None and s in self.marks.legal), start))

    def number(self, number: int) -> None:
        """Pick the pawn with this number. If it cannot be picked, as for a pass, point at it."""
        if (square := self.state.teams[self.side].squares[number]) in self._marks:
            self.pick(square)
        elif square != OFF:
            self.point(square)

    def cycle(self, step: int) -> None:
        """To the next pawn or, if there is only the ball to move, the next pass."""
        if len(self._marks) > 1:
            self.pick(_next(list(self._marks), self.start, step))
        elif ends := self._passes() or sorted(self.marks.legal, key=self._remoteness):
            self.point(_next(ends, self.pointer, step))

    def type_column(self, name: str) -> None:
        """Point at the square with this letter, if one has it, and listen for a row."""
        self._before_typing = self.start, self.chosen
        here = NAMES[self.state.ball if self.pointer is None else self.pointer]
        lettered = (square for square, key in self.letters.items() if key == name)
        if name == "h":
            self.nudge(-1, 0)
        else:
            self.point(next(lettered, BY_NAME[name + here[1:]]))
        self.typed = name

    def type_digit(self, digit: str) -> None:
        """It goes on with the square that is being typed, or else names a pawn: 0 is the 10."""
        if (typed := self.typed + digit) in BY_NAME:
            self.start, self.chosen = self._before_typing
            self.point(BY_NAME[typed])
            self._make_sense()
            self.typed = typed
        else:
            self.number(int(digit) or 10)

    def confirm(self, which: int = 0) -> Order | None:
        """One of the `orders`, if there are any. One that would be whistled takes two tries."""
        self.typed = ""
        if not self.orders:
            self._make_sense()
            return None
        order = self.orders[which]
        if self._is_whistled(order) and not self.warned:
            self.warned = True
            return None
        return order

    def follow(self, order: Order) -> None:
        """Take up the position from which `confirm` would give this command."""
        match order:
            case Move(start, end) | Place(start, end):
                self.pick(start)
                self.point(end)
            case Ball(end) | Dribble(end) | StepKeeper(end):
                self.point(end)
            case Dismiss(start):
                self.pick(start)
            case _:
                self.start, self.pointer = self._at_first

    @property
    def _goes_for_the_ball(self) -> bool:
        return isinstance(self.phase, phases.Moving) and self.phase.purpose is not Purpose.PLAY

    def _begin(self, nearest: Square) -> None:
        """On the ball if it can be reached, or on the furthest pass. Neither is a bot's advice."""
        self.start = self.pointer = nearest
        if (runner := self._runner_to(self.state.ball)) is not None:
            self.start, self.pointer = runner, self.state.ball
        elif passes := self._passes():
            self.pointer = passes[0]

    def _make_sense(self) -> None:
        """The square pointed at holds a pawn to pick, or is one that some other pawn can go to."""
        if self.pointer is None or self.orders:
            return
        if self.pointer in self._marks:
            self.pick(self.pointer)
        elif self.start is not None and not self.chosen:
            runner = self._runner_to(self.pointer)
            self.start = self.start if runner is None else runner

    def _runner_to(self, end: Square) -> Square | None:
        """Of the pawns that can go there unwhistled, the best in a battle and then the nearest."""

        def merit(start: Square) -> tuple[float, int]:
            seen = preview.preview(self.state, self._marks[start].legal[end][0])
            return float(seen.battle or 0), -steps(start, end)

        ways = {start: marks.legal.get(end) for start, marks in self._marks.items()}
        able = (start for start, way in ways.items() if way and not self._is_whistled(way[0]))
        return max(able, key=merit, default=None)

    def _passes(self) -> list[Square]:
        team, legal = self.state.teams[self.side], self.marks.legal
        mates = (s for s in legal if team.holds(s) and not self._is_whistled(legal[s][0]))
        return sorted(mates, key=self._remoteness)

    def _is_whistled(self, order: Order) -> bool:
        return preview.preview(self.state, order).follows in WHISTLED

    def _remoteness(self, square: Square) -> tuple[int, int]:
        """How far the square is from where the action is likely to be."""
        match self.phase:
            case phases.Placing():
                goal = squares_in(GOAL_AREA[1 - self.state.owner])
                return sum(steps(square, post) for post in goal), square
            case _ if self._goes_for_the_ball:
                return steps(square, self.state.ball), square
            case _:
                return -depth(self.side, square), square


def _next(squares: list[Square], here: Square | None, step: int) -> Square:
    return squares[(squares.index(here) + step) % len(squares) if here in squares else 0]
