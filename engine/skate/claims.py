"""Skating for real: a landing, "can't be done" and a proposal to stop must each be confirmed.

The judge decides if there is one. Otherwise the other players vote, in seat order, until the
result is certain, and a tie confirms. With nobody to ask, the skater's word stands.
"""

from attrs import evolve

from engine.errors import IllegalCommand
from engine.game import Step, after
from engine.skate import attempts, refusals, turns
from engine.skate.events import Claimed, Decided, Voted
from engine.skate.options import Confirm
from engine.skate.phases import Attempting, Building, Claim, Ending, Skating, Voting
from engine.skate.state import State


def claim_landing(state: State, attempt: Attempting) -> Step[State]:
    return _put(state, Voting(Claim.LANDED, attempt.seat, attempt))


def claim_impossible(state: State, building: Building) -> Step[State]:
    if not state.rules.real:
        raise IllegalCommand("with dice, only cards that contradict each other can't be done")
    if building.disputed:
        raise IllegalCommand("that claim was already rejected for the same cards")
    return _put(state, Voting(Claim.IMPOSSIBLE, state.drawer, building))


def why_no_stop(state: State, seat: int) -> str | None:
    if not state.rules.real:
        return "only a match that is skated for real can be stopped early"
    if seat == state.rules.judge:
        return "it is for a player to propose stopping"
    return "you may propose to stop once in a turn" if seat in state.turn.proposers else None


def propose_stop(state: State, phase: Skating, seat: int) -> Step[State]:
    if reason := why_no_stop(state, seat):
        raise IllegalCommand(reason)
    turn = evolve(state.turn, proposers=(*state.turn.proposers, seat))
    return _put(state.then(turn=turn), Voting(Claim.STOP, seat, phase))


def voters(state: State, voting: Voting) -> tuple[int, ...]:
    """Return the seats that vote, those who are out included. A vote stands if its voter leaves."""
    if state.rules.confirm is Confirm.NONE:
        return ()
    if state.judge is not None:
        return () if voting.seat == state.judge else (state.judge,)
    cast = voting.ayes + voting.noes
    others = (seat for seat in range(state.rules.players) if seat != voting.seat)
    return tuple(seat for seat in others if seat in cast or seat not in state.absent)


def next_voter(state: State, voting: Voting) -> int:
    return next(seat for seat in voters(state, voting) if seat not in voting.ayes + voting.noes)


def vote(state: State, voting: Voting, *, yes: bool) -> Step[State]:
    seat = next_voter(state, voting)
    if yes:
        voting = evolve(voting, ayes=(*voting.ayes, seat))
    else:
        voting = evolve(voting, noes=(*voting.noes, seat))
    return after(Voted(seat, yes), then=tally(state, voting))


def tally(state: State, voting: Voting) -> Step[State]:
    """Act on the vote if its result is certain, and otherwise let it go on."""
    seats = set(voters(state, voting))
    confirmed = 2 * len(seats.intersection(voting.ayes)) >= len(seats)
    rejected = 2 * len(seats.intersection(voting.noes)) > len(seats)
    if not (confirmed or rejected):
        return state.then(voting), ()
    step = _decide(state, voting, confirmed=confirmed)
    return after(Decided(voting.seat, voting.claim, confirmed), then=step)


def _put(state: State, voting: Voting) -> Step[State]:
    if seats := voters(state, voting):
        return state.then(voting), (Claimed(voting.seat, voting.claim, seats),)
    return _decide(state, voting, confirmed=True)


def _decide(state: State, voting: Voting, *, confirmed: bool) -> Step[State]:
    state = state.then(voting.interrupted)
    match voting.claim, voting.interrupted:
        case Claim.LANDED, Attempting() as attempt:
            return attempts.land(state, attempt) if confirmed else attempts.miss(state, attempt)
        case Claim.IMPOSSIBLE, Building() as building if confirmed:
            return refusals.scrap(state, building.trick)
        case Claim.IMPOSSIBLE, Building() as building:
            return state.then(evolve(building, disputed=True)), ()
        case _:
            return turns.count(state.cleared(), Ending.STOPPED) if confirmed else (state, ())
