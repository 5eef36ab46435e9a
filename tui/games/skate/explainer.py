"""How a review words skate's choices: by the score, the cards at stake and the odds of landing."""

from engine import Event
from engine.analysis import Decision
from engine.skate import commands, events
from engine.skate.cards import WEIRD, Kind
from engine.skate.commands import Move
from engine.skate.duel import is_at_goal
from engine.skate.letters import still_skating
from engine.skate.planning import Sketch, add_card, make_sketch
from engine.skate.prospects import weigh_pile
from engine.skate.state import State
from engine.skate.trick import NO_CARDS
from engine.skate.turns import WEIRD_GOAL
from tui.presentation.commentary import format_count, format_percent
from tui.presentation.explainer import Explainer
from tui.presentation.presenter import Names

OFTEN = 0.2
"""The share of contradictions from which a pile's are worth telling."""


class SkateExplainer(Explainer[State, Move]):
    leads = events.KnockedOut, events.GotLetter, events.Landed, events.Bailed, events.Missed

    def describe(self, state: State, command: Move, names: Names) -> str:
        match command:
            case commands.Draw(pile):
                return f"draw from {pile.name}"
            case commands.Pay(position):
                return f"refuse and pay with {state.hand(state.turn.seat)[position].name}"
            case commands.Attempt():
                return "attempt the trick"
            case commands.Refuse():
                return "refuse the trick"
            case _:
                return str(command)

    def explain(self, decision: Decision, names: Names) -> str:
        state = decision.state
        standing = _tell_letters if state.rules.letters else _tell_score
        told = (_tell(state, command) for command in (decision.played, decision.best))
        return " ".join([standing(state, names), *dict.fromkeys(told)])

    def retell(self, event: Event, state: State, names: Names) -> str | None:
        if isinstance(event, events.Missed) and event.left:
            return f"{names[event.seat]} misses, with {format_count(event.left, 'attempt')} left."
        return "" if isinstance(event, events.TurnBegan) else None


def _tell_score(state: State, names: Names) -> str:
    seat, scores = state.turn.seat, state.scores
    rival = max(state.round_from(seat)[1:], key=scores.__getitem__)
    lead = scores[seat] - scores[rival]
    stands = f"was level with {names[rival]}"
    if lead:
        cards = format_count(abs(lead), "card")
        stands = f"{'led' if lead > 0 else 'trailed'} {names[rival]} by {cards}"
    if state.closer == seat and lead < 0:
        return f"{names[seat]} {stands} on the last turn of all, and needed {1 - lead} to win."
    return f"{names[seat]} {stands}{', with no turn to come' * bool(state.final_turns)}."


def _tell_letters(state: State, names: Names) -> str:
    letters = {seat: len(state.skaters[seat].letters) for seat in still_skating(state)}
    own, name = letters.pop(state.turn.seat), names[state.turn.seat]
    if own < min(letters.values()):
        return f"{name} had the fewest letters, and a trick that everybody misses keeps that lead."
    return f"{name} did not lead, and only a trick that some land and some miss changes that."


def _tell(state: State, command: object) -> str:
    """Say what one of the two commands stood to do."""
    trick = state.trick or NO_CARDS
    match command:
        case commands.Draw(pile):
            return _tell_draw(state, pile)
        case commands.Attempt():
            stake = "" if state.rules.letters else f", for {format_count(trick.worth, 'card')}"
            lock = ", and a miss locks it" * (state.rules.locked_down and not state.locked)
            odds = format_percent(trick.odds())
            goal = _tell_goal(state, make_sketch(trick))
            return f"As it stood, the trick lands {odds} of the time{stake}{lock}.{goal}"
        case commands.Pay():
            return "Refusing costs a card and the turn" + _tell_lock(state)
        case _:
            return "Refusing is free, but ends the turn" + _tell_lock(state)


def _tell_lock(state: State) -> str:
    if state.locked:
        return ", and the trick stays locked."
    return ", and locks nothing." if state.rules.locked_down else ", while a miss costs no card."


def _tell_draw(state: State, pile: Kind) -> str:
    trick = state.trick or NO_CARDS
    prospect = weigh_pile(state, trick, pile)
    if not prospect.targets:
        return f"No {pile.name} card fits this trick, so one brings a fresh draw."
    stake = "" if state.rules.letters else f", for {trick.worth + 1} cards"
    odds = f"about {format_percent(prospect.mean)}"
    told = f"With a card from {pile.name}, it lands {odds} of the time{stake}"
    if prospect.contradiction >= OFTEN:
        share = format_percent(prospect.contradiction)
        told += f"; {share} of those cards don't fit, and scrap the trick for a fresh draw"
    return f"{told}.{_tell_goal(state, add_card(make_sketch(trick), pile, 0))}"


def _tell_goal(state: State, landed: Sketch) -> str:
    """Say whether landing these cards would reach a goal."""
    seat, rules = state.turn.seat, state.rules
    hand = state.score(seat) + landed.worth, state.score(seat, WEIRD) + landed.weird
    if rules.letters or state.final_turns or not is_at_goal(hand, rules):
        return ""
    goal = f"{rules.goal} cards" if hand[0] >= rules.goal else f"{WEIRD_GOAL} WEIRD cards"
    return f" That would reach {goal}{', and set off the final round' * (not rules.first_to_10)}."


EXPLAINER = SkateExplainer()
