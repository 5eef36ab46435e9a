"""One prompt: its choices, what the player is pointing at, and the keys that answer it.

Enter starts on what moves the turn along at no cost: the first card, or the dice. It never starts
on a claim or a vote. Refusing and stopping cannot be undone, so they ask a second time.
"""

from collections.abc import Sequence
from functools import partial

from engine.skate import commands, phases
from engine.skate.cards import KINDS
from engine.skate.commands import ATTEMPT, DRAWS, IMPOSSIBLE, REFUSE, STOP, Draw, Move, Pay, Refuse
from engine.skate.state import State
from tui.widgets.board import Board
from tui.widgets.keys import Key

_YES, _NO = commands.VOTES
_KEYS: dict[Move, tuple[str, str]] = {
    **{DRAWS[kind]: (str(n), f"Draw {kind.name}") for n, kind in enumerate(KINDS, 1)},
    ATTEMPT: ("space", "Roll"),
    commands.SET_TRICK: ("space", "Set the trick"),
    commands.LAND: ("y", "Landed"),
    commands.MISS: ("n", "Missed"),
    _YES: ("a", "Agree"),
    _NO: ("d", "Disagree"),
    REFUSE: ("r", "Refuse"),
    IMPOSSIBLE: ("c", "Can't be done"),
    STOP: ("s", "Stop"),
}
_ASKED_TWICE = REFUSE, STOP


def key_of(move: Move) -> str:
    return _KEYS[move][0]


def label_of(move: Move) -> str:
    return _KEYS[REFUSE if isinstance(move, Pay) else move][1]


class Prompt:
    def __init__(self, board: Board[State]) -> None:
        self._board, self._state = board, board.scene.state
        self._legal: Sequence[Move] = board.scene.legal
        self.live = bool(self._legal)
        self.pending: Move | None = None
        """The choice that is being asked about a second time."""
        self.pointed = self._obvious()

    @property
    def choices(self) -> Sequence[Move]:
        """At first `REFUSE` stands for every way of paying."""
        if self.pending == REFUSE:
            return [move for move in self._legal if isinstance(move, Refuse | Pay)]
        if self.pending:
            return [self.pending]
        return [*dict.fromkeys(REFUSE if isinstance(move, Pay) else move for move in self._legal)]

    def keys(self) -> list[Key]:
        if not self.live:
            return []
        keys = [
            Key("left h", partial(self._point, -1), "Point" * (len(self.choices) > 1), "←→"),
            Key("right l tab", partial(self._point, 1)),
        ]
        if self.pointed:
            label = "Confirm" if self.pending else label_of(self.pointed)
            keys.insert(0, Key("enter", partial(self.take, self.pointed), label))
        if self.pending:
            return [*keys, Key("escape", self._board.reset, "Back")]
        return [*self._shortcuts(), *keys]

    def take(self, move: Move) -> None:
        """A move that is not on offer is given all the same, so that the rules say why not."""
        if not self._board.ready:
            return
        if move in _ASKED_TWICE and move in self.choices and not self.pending:
            self.pending = move
            self.pointed = self.choices[0]
            self._board.settle()
        elif move in commands.VOTES:
            self._board.give(move, lambda state: isinstance(state.phase, phases.Voting))
        else:
            self._board.give(move)

    def _shortcuts(self) -> list[Key]:
        """The footer names those of the main choices. The board's buttons name them all."""
        choices = self.choices
        draws = [key_of(move) for move in choices if isinstance(move, Draw)]
        keys = (
            [Key("", None, "Draw", "/".join(draws))] if draws and choices[0] != self.pointed else []
        )
        for move in dict.fromkeys([*choices, *_KEYS]):
            name, label = _KEYS[move]
            main = move in choices and move in (commands.LAND, commands.MISS, *commands.VOTES)
            keys.append(Key(f"{name} {name.upper()}", partial(self.take, move), label * main))
        return keys

    def _obvious(self) -> Move | None:
        if ATTEMPT in self._legal:
            return ATTEMPT
        phase = self._state.phase
        if isinstance(phase, phases.Building):
            return DRAWS[phase.owed[0]] if phase.owed and self.live else None
        first = isinstance(phase, phases.ToDraw | phases.Contradicted)
        return self._legal[0] if first and self.live else None

    def _point(self, step: int) -> None:
        choices = self.choices
        at = choices.index(self.pointed) + step if self.pointed else min(step, 0)
        self.pointed = choices[at % len(choices)]
