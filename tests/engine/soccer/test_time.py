"""Both clocks, the periods and the shoot-out."""

from itertools import pairwise
from random import Random

import pytest

from engine import BadSetup, Chance, Clock, Level, Seat, Setup
from engine.soccer import clock, events
from engine.soccer.phases import Ending, LiningUp, Over, Placing, Purpose, ShootOut, ToMove, Toss
from engine.soccer.pitch import AWAY, HOME
from engine.soccer.state import Kick, Period
from tests.engine.soccer.positions import SOCCER, battle, kicking, new, play, shot

HALF_MS = 45 * 60_000
GOAL, MISS = 1, 4


def took(match):
    return [event.took_ms for event in match.seen(events.Decided)]


def ended(match):
    return [event.period for event in match.seen(events.PeriodEnded)]


def last_kick(period, home_goals=0, **options):
    match = kicking(**options).timed(period=period, played_ms=HALF_MS)
    return match.noted(HOME, goals=home_goals).kick(2, "d10")


def shoot_out():
    return last_kick(Period.SECOND_EXTRA).dice(5, 2)


def test_the_defaults():
    rules = new().state.rules
    assert (rules.half_ms, rules.move_ms, rules.defender_bonus) == (HALF_MS, 60_000, 1)
    assert (rules.strict, rules.tiebreak, rules.hints) == (False, True, True)


@pytest.mark.parametrize("options", [{"move_seconds": 9}, {"half_minutes": 0}, {"seats": 3}])
def test_a_bad_setup_is_refused(options):
    with pytest.raises(BadSetup):
        new(**options)


@pytest.mark.parametrize(
    ("ms", "counted"), [(7000, 7000), (300, 2000), (-5, 2000), (99_000, 60_000), (None, 10_000)]
)
def test_a_decision_counts_two_seconds_at_least_the_limit_at_most_and_ten_for_a_bot(ms, counted):
    assert play().do("keeper d2", ms=ms).state.time.played_ms == counted


@pytest.mark.parametrize("ms", [1, 59_000, None])
def test_with_an_even_clock_every_decision_counts_alike(ms):
    assert play(even_clock="on").do("keeper d2", ms=ms).state.time.played_ms == 10_000


def test_with_an_even_clock_running_out_of_time_wastes_no_more_of_the_match():
    assert play(even_clock="on").time_out().state.time.played_ms == 10_000


def play_dawdling(seed, pace, **options):
    """Return the clock after each decision of a whole match, whose players take `pace` to think."""
    setup = Setup((Seat("Ann"), Seat("Bo")), {"half_minutes": "5", **options})
    state, rng, clocks = SOCCER.start(setup), Random(seed), []
    while (actor := SOCCER.actor(state)) is not None:
        if isinstance(actor, Chance):
            state, told = SOCCER.resolve(state, rng.randrange(actor.outcomes))
        else:
            state, told = SOCCER.apply(state, SOCCER.bot(state, Level.EASY, rng), pace(actor))
        clocks += [(one.period, one.played_ms) for one in told if isinstance(one, events.Decided)]
    return clocks, state.score


@pytest.mark.parametrize("seed", range(3))
def test_with_an_even_clock_stalling_changes_nothing_in_a_whole_match(seed):
    def stall(seat):
        return 59_000 if seat == HOME else 2_000

    clocks, score = play_dawdling(seed, stall, even_clock="on")
    assert (clocks, score) == play_dawdling(seed, lambda _: 2_000, even_clock="on")
    steps = {after - before for (a, before), (b, after) in pairwise(clocks) if a is b}
    assert steps == {10_000}
    assert play_dawdling(seed, stall)[0] != clocks


def test_without_a_limit_the_match_clock_still_runs():
    match = play(move_seconds=0)
    assert SOCCER.clock(match.state) == Clock(None)
    assert took(match.do("keeper d2", ms=99_000)) == [99_000]


def test_a_roll_and_its_move_are_one_decision():
    match = play().do("roll", ms=4000).dice(1)
    assert SOCCER.clock(match.state) == Clock(56_000)
    assert took(match.do("move h6 h7", ms=1000)) == [5000]
    assert SOCCER.clock(match.dice(1).state) == Clock(60_000)
    assert took(play().move(1, "h6 h7")) == [10_000]


def test_a_whole_line_up_is_one_decision():
    assert took(new().dice(1, 2).do("place a6 a7", "place a7 a8", "ready", ms=1500)) == [4500]


def test_partners_take_their_sides_decisions_in_turn():
    match = new(seats=4).dice(1, 2).do("place a6 a7", "ready", "ready").kick(2, "d10")
    match.move(1, "a7 a8").idle(3)
    assert [event.seat for event in match.seen(events.Decided)] == [0, 1, 2, 0, 3, 2, 1]
    assert SOCCER.sides(match.state) == ((0, 2), (1, 3))


def test_running_out_costs_the_limit_and_a_free_kick():
    match = play().do("roll", ms=4000).dice(1).time_out()
    assert (took(match), match.state.restart.kick) == ([60_000], Kick.FREE_KICK)
    assert (match.ball, match.phase) == ("d8", ToMove(AWAY, Purpose.PLAY))


def test_running_out_in_a_line_up_means_ready():
    assert new().dice(1, 2).time_out().phase == LiningUp(AWAY)


def test_running_out_in_a_placement_is_a_pass():
    assert shot().spin("corner").time_out().phase == Placing(HOME, 1)


def test_running_out_over_a_keepers_red_gives_up_the_pawn_nearest_the_ball():
    match = battle("9:d10", "K:d10 10:f11").noted(AWAY, booked=(0,)).dice(6, 1).time_out()
    assert match.where(AWAY, "10") == "off"


@pytest.mark.parametrize(
    ("played_ms", "over"), [(HALF_MS - 10_001, False), (HALF_MS - 10_000, True)]
)
def test_the_period_ends_when_a_round_of_a_chase_would_begin(played_ms, over):
    assert bool(ended(kicking().timed(played_ms=played_ms).kick(2, "d10"))) == over


def test_the_period_ends_when_a_play_would_begin_but_not_within_one():
    match = play("9:d8 10:d10").timed(played_ms=HALF_MS).idle().kick(2, "d10").kick(2, "d8")
    assert not ended(match)
    assert ended(match.idle())


@pytest.mark.parametrize("sector", ["goal", "goal kick"])
def test_the_period_ends_when_a_restart_would_begin(sector):
    match = shot().timed(played_ms=HALF_MS).spin(sector)
    assert (ended(match), match.state.score[HOME]) == ([Period.FIRST_HALF], sector == "goal")
    assert len(match.seen(events.Awarded)) == 1


def test_a_free_kick_is_not_taken_after_time():
    match = battle("9:d10", "9:d10").timed(played_ms=HALF_MS).dice(6, 1)
    assert ended(match)
    assert [event.kick for event in match.seen(events.Awarded)] == [Kick.KICK_OFF]


def test_a_corner_a_penalty_and_a_chase_in_an_area_are_finished_first():
    assert not ended(shot().timed(played_ms=HALF_MS).spin("corner"))
    assert not ended(battle("9:d14", "9:d14").timed(played_ms=HALF_MS).dice(6, 1))
    assert not ended(kicking("9:d12").timed(played_ms=HALF_MS).kick(2, "d14").idle(2))


def test_the_period_ends_in_any_case_after_twenty_more_decisions():
    match = kicking("9:d12").timed(played_ms=HALF_MS - 1).kick(2, "d14").idle(19)
    assert not ended(match)
    assert ended(match.idle())


def test_the_shot_that_the_twentieth_decision_earns_is_taken():
    match = kicking("9:d12 10:d14").timed(played_ms=HALF_MS, overrun=19).kick(2, "d14")
    assert match.spin("goal").state.score == (1, 0)


@pytest.mark.parametrize("period", [Period.FIRST_HALF, Period.FIRST_EXTRA])
def test_the_higher_roll_kicks_off_the_second_half(period):
    match = last_kick(period, home_goals=1)
    assert (match.phase, match.state.time.played_ms) == (LiningUp(AWAY), 0)


def test_home_kicks_off_the_second_half_if_away_rolled_lower():
    match = new().dice(2, 1).do("ready", "ready").timed(played_ms=HALF_MS).kick(2, "e7")
    assert (ended(match), match.phase) == ([Period.FIRST_HALF], LiningUp(HOME))


@pytest.mark.parametrize("period", [Period.SECOND_HALF, Period.SECOND_EXTRA])
@pytest.mark.parametrize(("side", "winners"), [(HOME, (0, 2)), (AWAY, (1, 3))])
def test_the_side_with_more_goals_wins(period, side, winners):
    match = kicking(seats=4).timed(period=period, played_ms=HALF_MS).noted(side, goals=1)
    assert SOCCER.winners(match.kick(2, "d10").state) == winners


def test_a_draw_goes_to_a_new_toss_and_extra_periods_of_a_third_of_a_half():
    match = last_kick(Period.SECOND_HALF)
    assert match.phase == Toss()
    assert (match.dice(5, 2).phase, clock.length_ms(match.state)) == (LiningUp(AWAY), 15 * 60_000)


def test_without_a_tiebreak_a_draw_stands():
    match = last_kick(Period.SECOND_HALF, tiebreak="off")
    assert (match.phase, SOCCER.winners(match.state)) == (Over(None, Ending.FULL_TIME), ())


def test_the_lower_roll_starts_the_shoot_out():
    assert shoot_out().phase == ShootOut(AWAY)


def test_the_sides_spin_in_turn():
    spins = shoot_out().dice(GOAL, MISS, MISS).seen(events.ShootOutSpun)
    assert [spin.side for spin in spins] == [AWAY, HOME, AWAY]


@pytest.mark.parametrize(
    ("spins", "winner", "tally"),
    [
        ("gm" * 3, AWAY, (0, 3)),
        ("mg" * 2 + "gg" + "m", HOME, (3, 1)),
        ("gg" * 4 + "gm", AWAY, (4, 5)),
        ("gg" * 5 + "mm" + "mg", HOME, (6, 5)),
        ("gg" * 5 + "gm", AWAY, (5, 6)),
    ],
)
def test_a_shoot_out_stops_as_soon_as_it_is_decided(spins, winner, tally):
    match = shoot_out().dice(*(GOAL if spin == "g" else MISS for spin in spins))
    assert (match.phase, match.seen(events.ShootOutSpun)[-1].tally) == (
        Over(winner, Ending.SHOOT_OUT),
        tally,
    )
    assert match.state.score == (0, 0)


@pytest.mark.parametrize(("seat", "winners"), [(0, (1, 3)), (3, (0, 2))])
def test_either_partner_concedes_for_the_side(seat, winners):
    state, _ = SOCCER.concede(play(seats=4).state, seat)
    assert SOCCER.winners(state) == winners
