"""Skate in plain mode: what is being asked, and where everyone stands."""

from collections.abc import Iterator, Sequence

from engine.skate import phases
from engine.skate.cards import WEIRD, Card, Kind
from engine.skate.claims import next_voter
from engine.skate.commands import Pay
from engine.skate.moves import legal
from engine.skate.prospects import Prospect, prospects
from engine.skate.state import State
from engine.skate.trick import Trick
from engine.text import listed
from tui.games.skate.wording import between, clash, goal, marks, question, spelled
from tui.presentation.commentary import add_full_stop, format_count, format_percent, name_seats
from tui.presentation.presenter import Names


def prompt(state: State, names: Names) -> Sequence[str]:
    drawer = names[state.drawer]
    match phase := state.phase:
        case phases.ToDraw():
            return [f"{drawer} to draw. {_scores(state, names)}"]
        case phases.Building(trick):
            return [f"{drawer}, {_trick(state, trick)}", *_choices(state, phase)]
        case phases.Attempting(trick, seat):
            return [f"{names[seat]}, {_trick(state, trick)}"]
        case phases.Contradicted(trick):
            return [f"{drawer}, {clash(trick)}. Type impossible: it costs no card."]
        case phases.Voting():
            return [*_voters(state, phase, names), *_skating_rules(state)]
        case phases.Deserted():
            return ["Nobody is here to skate. Wait for them, or type stop to count now."]
        case _:
            return []


def picture(state: State, names: Names) -> Sequence[str]:
    piles = ", ".join(f"{kind.name} {len(state.pile(kind))}" for kind in state.rules.kinds)
    lines = [_stage(state, names), f"Cards in the piles: {piles}."]
    lines += [_standing(state, seat, names[seat]) for seat in state.order]
    if state.rules.judge is not None:
        lines.append(f"The judge is {names[state.rules.judge]}.")
    if trick := state.trick:
        lines.append(f"For {names[state.skater]}, {_trick(state, trick)}")
        lines += [line for card in trick.cards for line in face(card, state)]
    return lines


def face(card: Card, state: State) -> list[str]:
    """Spell out all that is printed on a card."""
    number = f"target {card.target}" if card.target else f"adds {card.adds}"
    facts = [f"{card.pile.name} card", *([] if state.rules.real else [number]), *marks(card)]
    lines = [f"  {card.name} ({', '.join(facts)}). {card.how}".rstrip()]
    return [*lines, *(f"  Star: {add_full_stop(rule)}" for rule in card.star)]


def _trick(state: State, trick: Trick) -> str:
    left = state.attempts_left
    stake = "" if state.rules.letters else f", for {format_count(trick.worth, 'card')}"
    told = f"the {'locked ' * bool(state.locked)}trick is {trick.phrase}{stake}."
    told += f" {format_count(left, 'attempt')} left."
    if state.rules.real or trick.contradiction:
        return told
    in_all = f", {format_percent(trick.odds(left))} in all" * (left > 1)
    return f"{told} Target {trick.target}: {format_percent(trick.odds(1))} an attempt{in_all}."


def _choices(state: State, building: phases.Building) -> Iterator[str]:
    if building.owed:
        yield f"You must draw from {listed([pile.name for pile in building.owed], 'and')} first."
    if not state.rules.real:
        yield from (_prospect(*pair) for pair in prospects(state).items())
    if any(isinstance(move, Pay) for move in legal(state)):
        hand = enumerate(state.hand(state.turn.seat), 1)
        yield f"To refuse, pay one card: {', '.join(f'{n} {_won(card)}' for n, card in hand)}."


def _prospect(pile: Kind, prospect: Prospect) -> str:
    if not prospect.targets:
        return f"  draw {pile}: it can't be done, whichever card comes."
    spread = between(format_percent(prospect.worst), format_percent(prospect.best))
    risk = prospect.contradiction
    clashing = f" {format_percent(risk)} of its cards can't be done with these." if risk else ""
    return f"  draw {pile}: {spread} in all, {format_percent(prospect.mean)} on average.{clashing}"


def _voters(state: State, voting: phases.Voting, names: Names) -> Iterator[str]:
    yield f"{names[next_voter(state, voting)]}, your vote. {question(voting, names)}"
    if state.trick and voting.claim is not phases.Claim.STOP:
        yield f"The trick is {state.trick.phrase}."


def _skating_rules(state: State) -> list[str]:
    cards = state.trick.cards if state.trick else ()
    return [f"Star: {add_full_stop(card.rule)}" for card in cards if card.rule]


def _scores(state: State, names: Names) -> str:
    scores = ", ".join(f"{names[seat]} {_score(state, seat)}" for seat in state.order)
    return f"{'Final round. ' * bool(state.final_turns)}{add_full_stop(scores)}"


def _score(state: State, seat: int) -> str:
    if state.rules.letters:
        return spelled(state.skaters[seat].letters) or "no letters"
    return format_count(state.score(seat), "card")


def _stage(state: State, names: Names) -> str:
    if state.final_turns:
        return f"Final round, with a turn left for {name_seats(state.final_turns, names)}."
    return f"{goal(state)}."


def _standing(state: State, seat: int, name: str) -> str:
    skater, weird = state.skaters[seat], state.score(seat, WEIRD)
    facts = [
        (True, _score(state, seat)),
        (weird, f"{weird} WEIRD"),
        (skater.out, "out"),
        (seat in state.missed, "has missed this trick"),
        (seat in state.absent, "away"),
        (skater.locked, f"locked on {skater.locked and skater.locked.phrase}"),
    ]
    told = add_full_stop(f"{name}: {', '.join(fact for holds, fact in facts if holds)}")
    return f"{told} Hand: {', '.join(map(_won, state.hand(seat)))}." if skater.hand else told


def _won(card: Card) -> str:
    notes = ["WEIRD"] * (card.pile == WEIRD) + ["double"] * card.double
    return f"{card.name} ({', '.join(notes)})" if notes else card.name
