"""The order of play, the final round and the count."""

from attrs import evolve

from engine.game import Step, after
from engine.skate.cards import TRICK, WEIRD
from engine.skate.events import FinalRound, Ordered, TurnBegan, Won
from engine.skate.phases import Building, Ending, Over, ToDraw
from engine.skate.state import State, Turn
from engine.tuples import permuted

WEIRD_GOAL = 3
MOST_WASTED_TURNS = 30
"""After so many turns in a row with no attempt, the cards are counted.

The cards left in a crew's own deck may all contradict each other, and the match must still end.
"""


def draw_order(state: State, outcome: int) -> Step[State]:
    """Each of the n! outcomes is one order of play, and outcome 0 is the seat order."""
    state = evolve(state, order=permuted(state.order, outcome))
    return after(Ordered(state.order), then=begin(state, Turn(state.order[0])))


def begin(state: State, turn: Turn) -> Step[State]:
    """Start a turn: with the player's locked trick if there is one, or else with a draw."""
    locked = state.skaters[turn.seat].locked
    if not (locked or state.pile(TRICK).top):
        return count(state, Ending.NO_TRICKS_LEFT)
    phase = Building(locked) if locked else ToDraw()
    return state.then(phase, turn), (TurnBegan(turn.seat, locked),)


def end(state: State, *, wasted: bool = False) -> Step[State]:
    """End the turn, whose cards are already put away. A `wasted` turn had no attempt."""
    seat = state.turn.seat
    in_a_row = state.turn.wasted + 1 if wasted else 0
    if seat == state.closer:
        return count(state, Ending.FINAL_ROUND)
    if state.rules.equal_turns and seat == state.order[-1] and (step := _reach_goal(state)):
        return step
    if in_a_row == MOST_WASTED_TURNS:
        return count(state, Ending.STALLED)
    return begin(state, Turn(_next_player(state, seat), in_a_row))


def end_with_more_cards(state: State) -> Step[State]:
    """The turn ends with a landing, the only thing that can bring a player to the goal."""
    return (not state.rules.equal_turns and _reach_goal(state)) or end(state)


def _reach_goal(state: State) -> Step[State] | None:
    """If a player has just reached the goal, end the match or start the final round."""
    seat, rules = state.turn.seat, state.rules
    players = sorted(state.order, key=state.score, reverse=True) if rules.equal_turns else [seat]
    if rules.first_to_10:
        return count(state, Ending.FIRST_TO_10) if state.score(players[0]) >= rules.goal else None
    for player in players if state.closer is None else ():
        at_goal = state.score(player) >= rules.goal
        if at_goal or state.score(player, WEIRD) >= WEIRD_GOAL:
            final_round = begin(evolve(state, closer=seat), Turn(_next_player(state, seat)))
            return after(FinalRound(player, by_weird=not at_goal), then=final_round)
    return None


def count(state: State, ending: Ending) -> Step[State]:
    """End the match. Most cards wins, or in S.K.A.T.E. fewest letters. A tie is a shared win."""
    letters = tuple(-len(skater.letters) for skater in state.skaters)
    merits = letters if state.rules.letters else state.scores
    return finish(state, tuple(s for s, merit in enumerate(merits) if merit == max(merits)), ending)


def finish(state: State, winners: tuple[int, ...], ending: Ending) -> Step[State]:
    return state.then(Over(winners, ending)), (Won(winners, ending, state.scores),)


def _next_player(state: State, seat: int) -> int:
    return next(other for other in state.round_from(seat)[1:] if not state.skaters[other].out)
