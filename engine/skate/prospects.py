"""What another card may do to the odds, for a player who must decide whether to draw."""

from fractions import Fraction

from attrs import frozen

from engine.skate.cards import Kind
from engine.skate.phases import Building
from engine.skate.state import State
from engine.skate.trick import Trick


@frozen
class Prospect:
    """One more card from a pile. Odds are those of landing within all the attempts.

    All but `contradiction` leave out the cards that would contradict those already drawn.
    """

    contradiction: Fraction
    """The chance that the cards can't be done afterwards."""
    targets: tuple[int, ...]
    """Each target that it may bring, rising. Empty if every card contradicts."""
    worst: Fraction
    mean: Fraction
    best: Fraction


def prospects(state: State) -> dict[Kind, Prospect]:
    """Return a `Prospect` for each pile that a further card may be drawn from now."""
    phase = state.phase
    if not isinstance(phase, Building):
        return {}
    return {pile: weigh_pile(state, phase.trick, pile) for pile in phase.open}


def with_one_more(state: State, trick: Trick, pile: Kind) -> list[Trick]:
    """Each trick that a draw from the pile may make, all equally likely."""
    return [trick.plus(number, state.rules.cards[number]) for number in state.pile(pile).top]


def weigh_pile(state: State, held: Trick, pile: Kind) -> Prospect:
    tricks = with_one_more(state, held, pile)
    possible = [trick for trick in tricks if not trick.contradiction]
    odds = [trick.odds() for trick in possible] or [Fraction(0)]
    return Prospect(
        contradiction=1 - Fraction(len(possible), len(tricks)),
        targets=tuple(sorted({trick.target for trick in possible})),
        worst=min(odds),
        mean=sum(odds, Fraction(0)) / len(odds),
        best=max(odds),
    )
