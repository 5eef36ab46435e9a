"""The properties that every game has, and those that are soccer's own."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine import Chance
from engine.soccer import events, restarts
from engine.soccer.phases import Kicking, LiningUp
from engine.soccer.pitch import SIDES
from engine.soccer.state import Kick
from engine.soccer.stats import tally
from tests.engine.contract import GameContract, walk
from tests.engine.soccer import reference
from tests.engine.soccer.positions import SOCCER, setup
from tests.engine.soccer.test_reference import positions


def any_setup(rng, **fixed):
    options = {option.key: rng.choice(option.choices) for option in SOCCER.options}
    return setup(rng.choice([2, 4]), **options | fixed)


class TestSoccer(GameContract):
    game = SOCCER
    matches = 8
    states_per_match = 25

    def any_setup(self, rng):
        return any_setup(rng, half_minutes=5)


@pytest.fixture(scope="module")
def matches():
    return [list(walk(SOCCER, any_setup(Random(n), half_minutes=30), n, 0.2)) for n in range(20)]


def told(steps):
    return [event for _, new in steps for event in new]


def keeps_to_the_limits(state):
    return all(reference.within_limits(reference.pawns(state, side), side) for side in SIDES)


def test_the_matches_reach_every_restart_and_a_red_card(matches):
    seen = [event for steps in matches for event in told(steps)]
    assert {event.kick for event in seen if isinstance(event, events.Awarded)} == set(Kick)
    assert {events.PenaltyAwarded, events.SentOff, events.Offside} <= set(map(type, seen))


def test_the_limits_hold_after_every_command(matches):
    for steps in matches:
        assert all(map(keeps_to_the_limits, {state.teams: state for state, _ in steps}.values()))


def test_the_limits_hold_after_the_referee_has_moved_pawns_in_a_crowd():
    for _, side, state in positions(400, seed=5):
        if len(state.teams[1 - side].numbers) == 11:
            assert keeps_to_the_limits(restarts.penalise(state, side)[0])
        assert keeps_to_the_limits(restarts.goal_kick(state, side)[0])


def test_somebody_can_always_act_until_the_match_is_over(matches):
    for steps in matches:
        for state, _ in steps[:-1]:
            assert isinstance(SOCCER.actor(state), Chance) or SOCCER.legal(state)
            assert not isinstance(state.phase, Kicking) or state.teams[state.owner].holds(
                state.ball
            )


def test_the_events_account_for_every_pawn_and_the_ball(matches):
    """A screen can follow a match from its events; only a kick-off makes it look at the state."""
    for steps in matches:
        for (before, _), (state, new) in pairwise(steps):
            squares, ball = [list(team.squares) for team in before.teams], before.ball
            for event in new:
                match event:
                    case events.Moved(pawn, _, (*_, end)) | events.Placed(pawn, _, end):
                        squares[pawn.side][pawn.number] = end
                    case events.Dribbled(pawn, _, ball):
                        squares[pawn.side][pawn.number] = ball
                    case events.SentOff(pawn):
                        squares[pawn.side][pawn.number] = -1
                    case events.Awarded(_, Kick.KICK_OFF, ball):
                        squares = [list(team.squares) for team in state.teams]
                    case events.Kicked(_, _, (*_, ball)) | events.Awarded(_, _, ball):
                        pass
            assert squares == [list(team.squares) for team in state.teams]
            assert ball == state.ball or isinstance(state.phase, LiningUp)


def test_the_numbers_made_from_events_agree_with_the_state(matches):
    for steps in matches:
        sides, final = tally(told(steps)), steps[-1][0]
        for stats, sheet in zip(sides, final.sheets, strict=True):
            assert (stats.goals, stats.yellows, stats.reds) == (
                sheet.goals,
                sheet.yellows,
                sheet.reds,
            )
        assert all(stats.touches >= stats.passes for stats in sides)
        actors = Counter(SOCCER.actor(state) for state, _ in steps)
        assert sum(isinstance(e, events.Rolled) for e in told(steps)) == actors[Chance(6)]
