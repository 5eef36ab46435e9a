"""Drawing cards: which piles may be drawn from, and which must.

- One card from each pile, and one more from the pile of each combo card, up to the limit.
- A star beats those rules: a pile that it demands is drawn from even past the limit.
- Where stars disagree the last one drawn holds, though no card goes back for it.
- No rule can demand a card from a pile that has none.
"""

from engine.errors import IllegalCommand
from engine.game import Step
from engine.skate.cards import KINDS, TRICK, Kind
from engine.skate.events import Drew
from engine.skate.phases import Building, Contradicted, Drawing
from engine.skate.state import State
from engine.skate.trick import NO_CARDS, Trick
from engine.tuples import replaced


def first_piles(state: State) -> list[Kind]:
    """A trick starts with a TRICK card. In S.K.A.T.E. it may start with a STANCE card."""
    return _stocked(state) if state.rules.letters else [TRICK]


def draw_first(state: State, pile: Kind) -> Step[State]:
    if pile not in first_piles(state):
        starts = "a trick starts with a card from the TRICK pile"
        raise IllegalCommand(_no_cards(state, pile) or starts)
    return state.then(Drawing(NO_CARDS, pile)), ()


def draw_another(state: State, building: Building, pile: Kind) -> Step[State]:
    if pile not in building.open:
        raise IllegalCommand(_no_cards(state, pile) or _why_closed(state, building, pile))
    return state.then(Drawing(building.trick, pile)), ()


def turn_over(state: State, drawing: Drawing, outcome: int) -> Step[State]:
    number, rest = state.pile(drawing.pile).draw(outcome)
    card = state.rules.cards[number]
    trick = drawing.trick.plus(number, card)
    state = state.then(piles=replaced(state.piles, KINDS.index(drawing.pile), rest))
    return state.then(facing(state, trick)), (Drew(state.drawer, card, trick),)


def facing(state: State, trick: Trick) -> Building | Contradicted:
    """Return the phase that a player is in after drawing these cards."""
    if not state.rules.real and trick.contradiction:
        return Contradicted(trick)
    orders, drawn = _orders(state, trick), [card.pile for card in trick.cards]
    piles = [pile for pile in _stocked(state) if orders.get(pile, True)]
    owed = tuple(pile for pile in piles if pile in orders and pile not in drawn)
    if len(drawn) + len(owed) >= limit(state, trick):
        return Building(trick, owed, owed)
    allowed = _allowed(state, trick)
    return Building(trick, tuple(pile for pile in piles if pile in allowed), owed)


def limit(state: State, trick: Trick) -> int:
    """The most cards that this trick may have by choice."""
    most = state.rules.limit
    for card in trick.cards:
        most = card.limit or most
    return most


def _orders(state: State, trick: Trick) -> dict[Kind, bool]:
    """Return what the drawn stars demand: True for a pile to draw from, False for one not to."""
    orders = dict.fromkeys(KINDS, True) if state.rules.full_tilt else {}
    for card in trick.cards:
        if card.must_draw:
            orders[card.must_draw] = True
        if card.must_not_draw:
            orders[card.must_not_draw] = False
    return orders


def _allowed(state: State, trick: Trick) -> list[Kind]:
    """Return the piles that may still give a card, or all of them if a raised limit has room."""
    unused, spare = list(KINDS), limit(state, trick) - state.rules.limit
    for card in trick.cards:
        if card.pile in unused:
            unused.remove(card.pile)
        else:
            spare -= 1
        if card.combo:
            unused.append(card.pile)
    return list(KINDS) if spare > 0 else unused


def _stocked(state: State) -> list[Kind]:
    return [kind for kind, pile in zip(KINDS, state.piles, strict=True) if pile.layers]


def _no_cards(state: State, pile: Kind) -> str | None:
    if pile not in state.rules.kinds:
        return f"the {pile.name} pile is not in play"
    return None if state.pile(pile).top else f"the {pile.name} pile is empty"


def _why_closed(state: State, building: Building, pile: Kind) -> str:
    trick = building.trick
    if state.locked:
        return "you draw nothing until you land your locked trick"
    if not _orders(state, trick).get(pile, True):
        return f"a star forbids drawing from the {pile.name} pile"
    if len(trick.cards) >= limit(state, trick):
        return f"this trick has reached its limit of {limit(state, trick)} cards"
    if pile in _allowed(state, trick):
        return f"the room that is left is for the {building.owed[0].name} card that you must draw"
    return f"you have drawn all that you may from the {pile.name} pile"
