"""The keys of a person's turn. Enter takes what is pointed at, and space the other choice."""

from collections.abc import Callable
from functools import partial

from engine.soccer import phases
from engine.soccer.commands import Order, Ready, Roll, Skip
from engine.soccer.legal import legal
from engine.soccer.pitch import Square
from engine.soccer.team import KEEPER
from tui.games.soccer.board.hand import Hand
from tui.games.soccer.board.letters import OTHERS
from tui.widgets.keys import Key, pointing

_VERBS: dict[type, str] = {
    phases.LiningUp: "Place",
    phases.Placing: "Place",
    phases.ToMove: "Step",
    phases.Moving: "Move",
    phases.Kicking: "Kick",
    phases.Dismissing: "Send off",
}
_WORDS: dict[Order, str] = {Ready(): "Ready", Roll(): "Roll", Skip(): "Pass"}


class Controls:
    def __init__(self, hand: Hand, give: Callable[[Order], None]) -> None:
        self._hand, self._give = hand, give
        first = legal(hand.state)[0]
        self._plain = first if first in _WORDS else None
        """The command that names no square, if one is legal."""

    def keys(self) -> list[Key]:
        return [*self._confirming(), *self._picking(), *self._pointing()]

    def click(self, square: Square) -> None:
        """A click takes a square whose stakes are on show. On any other, it shows them."""
        seen = self._hand.pointer == square
        self._hand.point(square)
        if seen or not self._hand.orders:
            self._confirm()

    def _confirming(self) -> list[Key]:
        hand, plain = self._hand, self._plain
        verb = "Pick" if hand.on_another_pawn else _VERBS[type(hand.phase)]
        enter = Key("enter", self._confirm, verb)
        if plain and hand.start is None and not hand.on_another_pawn:
            return [Key("enter space", partial(self._give, plain), _WORDS[plain])]
        if plain:
            return [enter, Key("space", partial(self._give, plain), _WORDS[plain])]
        if len(hand.orders) > 1:
            return [enter, Key("space", partial(self._confirm, 1), "Dribble")]
        return [enter, Key("space", partial(hand.point, hand.state.ball))]

    def _picking(self) -> list[Key]:
        hand = self._hand
        keys = [Key(digit, partial(hand.type_digit, digit)) for digit in "0123456789"]
        keys += [Key("tab", partial(hand.cycle, 1)), Key("shift+tab", partial(hand.cycle, -1))]
        if isinstance(hand.phase, phases.LiningUp):
            keys.append(Key("K", partial(hand.number, KEEPER)))
        if isinstance(hand.phase, phases.ToMove | phases.Kicking):
            return keys
        return [Key("", None, "Pawn", "0-9"), *keys]

    def _pointing(self) -> list[Key]:
        hand = self._hand
        columns = [Key(name, partial(hand.type_column, name)) for name in "abcdefgh"]
        squares = {key: square for square, key in hand.letters.items()}
        letters = [Key(key, partial(hand.point, squares[key])) for key in OTHERS if key in squares]
        return [*columns, *letters, *pointing(hand.nudge, "Point")]

    def _confirm(self, which: int = 0) -> None:
        if order := self._hand.confirm(which):
            self._give(order)
