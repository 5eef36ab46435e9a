"""One prompt: its choices, what the player is pointing at, and the keys that answer it.

Enter starts on what moves the turn along at no cost: the first card, or the dice. It never starts
on a claim or a vote. Refusing and stopping cannot be undone, so they ask a second time.

The pointer is either on a choice or in the player's own hand, where it reads a card or pays it.
"""

from collections.abc import Sequence
from functools import partial

from engine.skate import commands, phases
from engine.skate.cards import KINDS
from engine.skate.commands import (
    ATTEMPT,
    DRAWS,
    IMPOSSIBLE,
    PAYMENTS,
    REFUSE,
    STOP,
    Draw,
    Move,
    Pay,
    Refuse,
)
from engine.skate.state import State
from tui.widgets.board import Board
from tui.widgets.keys import Key
from tui.widgets.scene import Scene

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
_IN_THE_FOOTER = ATTEMPT, commands.LAND, commands.MISS, *commands.VOTES


def key_of(move: Move) -> str:
    return _KEYS[move][0]


def label_of(move: Move) -> str:
    return _KEYS[REFUSE if isinstance(move, Pay) else move][1]


def find_own_seat(scene: Scene[State]) -> int | None:
    """Find whose hand is "yours": of the players at this screen, the one who is up or is next."""
    state = scene.state
    return next((seat for seat in state.round_from(state.skater) if seat in scene.seats), None)


class Prompt:
    def __init__(self, board: Board[State]) -> None:
        self._board, self._state = board, board.scene.state
        self._legal: Sequence[Move] = board.scene.legal
        self.live = bool(self._legal)
        self.pending: Move | None = None
        """The choice that is being asked about a second time."""
        self.pointed = self._obvious()
        own = find_own_seat(board.scene)
        over = isinstance(self._state.phase, phases.Over)  # The finale has its own use for `v`.
        self.hand = [] if own is None or over else self._state.hand(own)
        self.browsed: int | None = None
        """The place in the hand that is being read, while no refusal is pending."""

    @property
    def reading(self) -> int | None:
        """The place in the hand of the card that is pointed at."""
        return self.pointed.position if isinstance(self.pointed, Pay) else self.browsed

    def carry_over(self, earlier: "Prompt") -> None:
        """Go on reading the same card while the others play."""
        if not self.live and earlier.hand == self.hand:
            self.browsed = earlier.browsed

    def pick_card(self, at: int) -> None:
        """Point at a card in the hand. If it is pointed at already, offer it or pay with it."""
        payment = PAYMENTS[at]
        if self.pending == REFUSE and payment in self._legal:
            if self.pointed == payment:
                self.take(payment)
            self.pointed = payment
        elif self.browsed == at and payment in self._legal:
            self.take(REFUSE)
        elif not self.pending:
            self.browsed, self.pointed = at, None

    @property
    def choices(self) -> Sequence[Move]:
        """At first `REFUSE` stands for every way of paying."""
        if self.pending == REFUSE:
            return [move for move in self._legal if isinstance(move, Refuse | Pay)]
        if self.pending:
            return [self.pending]
        return [*dict.fromkeys(REFUSE if isinstance(move, Pay) else move for move in self._legal)]

    def keys(self) -> list[Key]:
        if self.browsed is not None:
            return [*self._hand_keys(self.browsed), *self._shortcuts() * self.live]
        look = [Key("v", partial(self.pick_card, 0), "Hand")] * bool(self.hand)
        if not self.live:
            return look
        keys = [
            Key("left h", partial(self._point, -1), "Point" * (len(self.choices) > 1), "←→"),
            Key("right l tab", partial(self._point, 1)),
        ]
        if self.pointed:
            label = "Confirm" if self.pending else label_of(self.pointed)
            label *= self.pointed != ATTEMPT  # The footer has Space for it.
            keys.insert(0, Key("enter", partial(self.take, self.pointed), label))
        if self.pending:
            return [*keys, Key("escape", self._board.reset, "Back")]
        return [*self._shortcuts(), *keys, *look]

    def take(self, move: Move) -> None:
        """A move that is not on offer is given all the same, so that the rules say why not."""
        if not self._board.ready:
            return
        if move in _ASKED_TWICE and move in self.choices and not self.pending:
            self.pending = move
            paying = isinstance(self.choices[0], Pay)
            self.pointed = self.choices[(self.browsed or 0) * paying]
            self.browsed = None
            self._board.settle()
        elif move in commands.VOTES:
            self._board.give(move, lambda state: isinstance(state.phase, phases.Voting))
        else:
            self._board.give(move)

    def _hand_keys(self, at: int) -> list[Key]:
        def browse(to: int | None) -> None:
            self.browsed = None if to is None else to % len(self.hand)
            self.pointed = self._obvious() if to is None else None

        pay = Key("enter", partial(self.take, REFUSE), "Refuse, and pay this")
        return [
            Key("left h", partial(browse, at - 1), "Point", "←→"),
            Key("right l tab", partial(browse, at + 1)),
            *[pay] * (PAYMENTS[at] in self._legal),
            Key("escape v", partial(browse, None), "Back"),
        ]

    def _shortcuts(self) -> list[Key]:
        """The footer names those of the main choices. The board's buttons name them all."""
        choices = self.choices
        draws = [key_of(move) for move in choices if isinstance(move, Draw)]
        named = draws and choices[0] != self.pointed and self.browsed is None
        keys = [Key("", None, "Draw", "/".join(draws))] if named else []
        for move in dict.fromkeys([*choices, *_KEYS]):
            name, label = _KEYS[move]
            main = move in choices and move in _IN_THE_FOOTER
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
