"""What the TV shows, for each state of the evening."""

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tui.watching import director
from tui.watching.director import (
    LIVE,
    REPLAY,
    RESULT,
    WELCOME,
    Cue,
    Evening,
    Prospect,
    Schedule,
    Segment,
    direct,
)

JOIN, STANDINGS = Segment(WELCOME, seconds=15), Segment("standings", seconds=12)
LEADERS = Segment("leaders", seconds=10)
LATER = director.MIN_LIVE_S


@pytest.fixture(autouse=True)
def _no_waiting():
    """The director is given the time, so these tests keep its real waits."""


def live(table):
    return Segment(LIVE, table)


def goal(table, at=0):
    return Cue(Segment(REPLAY, table, 40, 12), at)


def result(table, at=0):
    return Cue(Segment(RESULT, table, seconds=9), at)


def evening(*matches, cues=(), breaks=(JOIN,), **more):
    tables = {match.table for match in matches} | {cue.segment.table for cue in cues}
    return Evening(matches=matches, cues=tuple(cues), breaks=breaks, tables=tables, **more)


def choose(showing, evening, now, **schedule):
    return direct(Schedule(segment=showing, **schedule), evening, now).segment


def follow(showing, evening, seconds):
    """The segments that are cut to, second by second."""
    schedule, cuts = Schedule(segment=showing), []
    for now in range(seconds):
        before, schedule = schedule, direct(schedule, evening, now)
        cuts += [schedule.segment] * (schedule is not before)
    return cuts


def test_best_of_the_night_is_only_for_when_nothing_is_on():
    best = Segment(director.BEST, seconds=8)
    assert best in follow(JOIN, evening(breaks=(JOIN, best)), 30)
    cuts = follow(best, evening(Prospect("a", 1), breaks=(JOIN, best)), 600)
    assert cuts == [live("a")]
    assert choose(best, evening(Prospect("a", 1), breaks=(JOIN, best)), 0) == live("a")


def test_with_nothing_on_it_shows_how_to_join_between_the_other_breaks():
    assert follow(JOIN, evening(), 100) == []
    cuts = follow(JOIN, evening(breaks=(JOIN, STANDINGS, LEADERS)), 70)
    assert cuts == [STANDINGS, JOIN, LEADERS, JOIN, STANDINGS]


def test_how_to_join_gives_way_at_once_to_the_match_where_most_is_at_stake():
    assert choose(JOIN, evening(Prospect("a", 0.2), Prospect("b", 0.9)), 1) == live("b")


def test_it_leaves_a_match_only_after_a_while_and_for_clearly_more():
    better = evening(Prospect("a", 0.5), Prospect("b", 0.9))
    assert choose(live("a"), better, LATER - 1) == live("a")
    assert choose(live("a"), better, LATER) == live("b")
    assert choose(live("a"), evening(Prospect("a", 0.5), Prospect("b", 0.55)), LATER) == live("a")


@settings(max_examples=100, derandomize=True)
@given(st.floats(0, 1e4), st.floats(0, 1), st.lists(st.sampled_from([goal, result]), max_size=2))
def test_it_never_cuts_away_from_a_match_in_suspense(now, stake, news):
    cues = [make(table, now) for make in news for table in "ab"]
    matches = Prospect("a", stake, suspense=True), Prospect("b", 1)
    tense = evening(*matches, cues=cues, breaks=(JOIN, STANDINGS))
    assert choose(live("a"), tense, now) == live("a")


def test_it_does_not_cut_in_the_middle_of_an_animation():
    elsewhere = evening(Prospect("a", 0), cues=[result("b")], playing_out=True)
    assert choose(live("a"), elsewhere, 100) == live("a")


def test_a_question_that_nobody_is_there_to_answer_does_not_hold_it():
    matches = Prospect("a", 1, suspense=True, stalled=True), Prospect("b", 0.1)
    assert choose(live("a"), evening(*matches), 1) == live("b")


def test_a_stalled_match_takes_turns_with_the_breaks():
    stalled = evening(Prospect("a", 1, stalled=True), breaks=(JOIN, STANDINGS))
    assert follow(live("a"), stalled, 50) == [STANDINGS, JOIN, live("a")]


def test_a_goal_on_show_is_replayed_at_once_and_only_once():
    assert follow(live("a"), evening(Prospect("a", 1), cues=[goal("a")]), 60) == [
        goal("a").segment,
        live("a"),
    ]


def test_news_from_elsewhere_waits_a_little_and_results_come_before_goals():
    busy = evening(Prospect("a", 1), Prospect("b", 0), cues=[goal("b"), result("c", 1)])
    assert choose(live("a"), busy, 2) == live("a")
    assert follow(live("a"), busy, 40) == [result("c").segment, goal("b").segment, live("a")]


def test_a_winning_goal_is_shown_again_before_its_result():
    over = evening(cues=[goal("a"), result("a")])
    assert follow(live("a"), over, 30) == [goal("a").segment, result("a").segment, JOIN]


def test_an_old_goal_is_dropped_but_a_result_never_is():
    late = director.REPLAY_EXPIRES_S
    assert choose(live("a"), evening(Prospect("a", 1), cues=[goal("b")]), late) == live("a")
    news = evening(Prospect("a", 1), cues=[result("b")])
    assert choose(live("a"), news, 1000) == result("b").segment


def test_results_that_come_together_are_hurried_so_that_the_champion_is_still_news():
    cup, cues = Segment("tournament", seconds=17), [result(f"t{n}") for n in range(12)]
    over = evening(cues=cues, breaks=(JOIN, cup), featured=cup.kind, breaking=True)
    assert follow(JOIN, over, 40) == [*(cue.segment for cue in cues), cup]


@pytest.mark.parametrize(("others", "seconds"), [(0, 9), (2, 3), (30, director.MIN_RESULT_S)])
def test_a_result_shares_its_time_with_those_that_wait(others, seconds):
    first, *rest = (result(f"t{n}") for n in range(1 + others))
    busy, shown = evening(cues=[first, *rest]), first.segment
    assert choose(shown, busy, seconds - 0.1, aired={shown: 0}) == shown
    assert choose(shown, busy, seconds, aired={shown: 0}) != shown


def test_matches_are_interrupted_for_each_break_in_turn_but_not_for_how_to_join():
    busy = evening(Prospect("a", 1), breaks=(JOIN, STANDINGS, LEADERS))
    assert follow(live("a"), busy, 400) == [STANDINGS, live("a"), LEADERS, live("a")]


def test_a_break_that_has_nothing_left_to_show_ends_at_once():
    assert choose(STANDINGS, evening(breaks=(JOIN, STANDINGS)), 1) == STANDINGS
    assert choose(STANDINGS, evening(), 1) == JOIN


def test_the_standings_follow_a_result():
    busy = evening(Prospect("a", 1), breaks=(JOIN, STANDINGS))
    busy = evolve(busy, tables={"a", "b"})
    assert choose(result("b").segment, busy, 60, since=50) == STANDINGS


def test_a_pinned_view_stays_until_its_table_has_gone():
    elsewhere = evening(Prospect("a", 0), Prospect("b", 1), cues=[result("c")])
    assert choose(live("a"), elsewhere, 1000, pinned=True) == live("a")
    assert choose(STANDINGS, elsewhere, 1000, pinned=True) == STANDINGS
    after = direct(Schedule(segment=live("gone"), pinned=True), evening(Prospect("b", 1)), 1)
    assert (after.segment, after.pinned) == (live("b"), False)


def test_a_tournament_follows_each_result_and_takes_every_other_break():
    cup = Segment("tournament", seconds=10)
    quiet = evening(breaks=(JOIN, STANDINGS, LEADERS, cup), featured="tournament")
    shown = [segment for segment in follow(JOIN, quiet, 150) if segment != JOIN]
    assert shown[:5] == [cup, STANDINGS, cup, LEADERS, cup]
    assert choose(result("a").segment, quiet, 100, aired={cup: 90}) == cup


def test_a_new_champion_cuts_into_a_filler_but_follows_the_result_of_the_final():
    best, cup = Segment(director.BEST, seconds=8), Segment("tournament", seconds=17)
    quiet = evening(breaks=(best, cup), featured=cup.kind, playing_out=True)
    crowning, schedule = evolve(quiet, breaking=True), Schedule(segment=best)
    assert (direct(schedule, quiet, 1).segment, direct(schedule, crowning, 1).segment) == (
        best,
        cup,
    )
    final = evolve(crowning, cues=(result("a"),), tables=frozenset("a"))
    assert direct(schedule, final, 1).segment.kind == RESULT
