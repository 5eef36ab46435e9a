"""What holds for every number of entrants, and through any untidy evening."""

from collections import Counter
from itertools import combinations
from math import ceil, log2

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from netplay.frontend import codec
from netplay.limits import MAX_MESSAGE_BYTES
from tests.tui.tournament.evenings import START, begin, finish, list_open, live_through, play_on
from tui.tournament import changes
from tui.tournament.knockout import build_bracket
from tui.tournament.overview import Overview, Status, make_overview
from tui.tournament.record import MAX_ENTRANTS, Format

SIZES = range(2, MAX_ENTRANTS + 1)
SEEDS = st.integers(0, 2**32)


def check_evening(format_, entrants, heats, seed):
    tournament = begin(format_, entrants, heats=heats, minutes=20)
    for steps, (state, now) in enumerate(live_through(tournament, seed)):
        assert steps < 200 + 3 * len(state.entrants) ** 2, "it does not end"
        tables = list_open(state)
        seated = [one for table in tables for one in table]
        assert len(seated) == len(set(seated)), "somebody is at two tables"
        assert all(2 <= len(table) <= state.settings.seats for table in tables)
        called = (p for _, p in state.list_open() if not p.match)
        assert all(state.entrants[one].present for p in called for one in p.seated)
        if format_ is Format.ARENA and not tables and now < state.deadline:
            assert len(state.list_free()) < 2
    assert (tables, state.ended is None) == ([], False)
    overview = make_overview(state)
    assert overview.is_consistent()
    sent = codec.encode(overview.shorten())
    assert len(sent) < MAX_MESSAGE_BYTES / 2
    assert codec.decode(sent, Overview) == overview.shorten()
    return state, overview


def check_league(entrants, heats, seed):
    state, _ = check_evening(Format.LEAGUE, entrants, heats, seed)
    counted = (pairing for pairing in state.pairings if not pairing.void)
    met = Counter(two for p in counted for two in combinations(sorted(p.entrants), 2))
    assert met == Counter(combinations(range(len(state.entrants)), 2))


@given(st.sampled_from(SIZES), st.booleans(), SEEDS)
@example(MAX_ENTRANTS, False, 1)
@settings(max_examples=25)
def test_an_untidy_knockout_ends_with_at_most_one_left_in(entrants, heats, seed):
    state, overview = check_evening(Format.KNOCKOUT, entrants, heats, seed)
    assert all(tie.settled for ties in build_bracket(state) for tie in ties)
    assert tuple(row.number for row in overview.rows if not row.standing.out) == overview.champions
    assert len(overview.champions) <= 1


@given(st.integers(2, 14), st.booleans(), SEEDS)
@settings(max_examples=30)
def test_in_an_untidy_league_everybody_meets_everybody_once(entrants, heats, seed):
    check_league(entrants, heats, seed)


@pytest.mark.slow
@given(st.sampled_from(SIZES[13:]), st.booleans(), SEEDS)
@example(MAX_ENTRANTS, False, 1)
@settings(max_examples=3)
def test_in_a_large_untidy_league_everybody_meets_everybody_once(entrants, heats, seed):
    check_league(entrants, heats, seed)


@given(st.sampled_from(SIZES), st.booleans(), SEEDS)
@example(MAX_ENTRANTS, False, 1)
@settings(max_examples=12)
def test_an_untidy_arena_runs_its_time_and_then_ends(entrants, heats, seed):
    state, _ = check_evening(Format.ARENA, entrants, heats, seed)
    assert state.ended >= state.deadline


@pytest.mark.parametrize("heats", [False, True])
def test_byes_go_to_the_top_seeds_and_only_in_the_first_round(heats):
    for entrants in SIZES:
        first, *later = make_overview(begin("knockout", entrants, heats=heats)).bracket
        byes = sorted(one for tie in first if tie.status is Status.BYE for one in tie.entrants)
        assert byes == [*range(len(byes))]
        assert not any(tie.status is Status.BYE for ties in later for tie in ties)
        assert heats or len(byes) == 2 ** ceil(log2(entrants)) - entrants


@pytest.mark.parametrize("entrants", [2, 3, 11, 32, 64])
@pytest.mark.parametrize("heats", [False, True])
def test_if_the_seeds_hold_the_top_ones_meet_in_the_final(entrants, heats):
    overview = make_overview(play_on(begin("knockout", entrants, heats=heats)))
    assert sorted(overview.bracket[-1][0].entrants) == [*range(min(entrants, 4 if heats else 2))]
    assert overview.champions == (0,)


@pytest.mark.parametrize("entrants", [2, 3, 4, 5, 8, 11, 15])
def test_in_a_league_whose_tables_keep_time_each_rests_once_or_never(entrants):
    tournament, rests = begin("league", entrants), Counter()
    while tournament.is_running:
        rests.update(tournament.list_free())
        for number, _ in [*tournament.list_open()]:
            started = changes.start_match(tournament, number, "match")
            tournament = changes.award(started, number, started.pairings[number].seated[0], START)
        tournament = changes.advance(tournament, START)
    assert rests == Counter(range(entrants) if entrants % 2 else ())


@pytest.mark.parametrize("entrants", range(3, 12))
def test_an_arena_shares_out_the_rests_and_never_repeats_a_pair_at_once(entrants):
    tournament, now, rests = begin("arena", entrants, minutes=600), START, Counter()
    for _ in range(2 * entrants):
        rests.update(tournament.list_free())
        before, now = list_open(tournament), now + 100
        for number, _ in [*tournament.list_open()]:
            tournament = changes.award(
                tournament, number, tournament.pairings[number].seated[0], now
            )
        tournament = changes.advance(tournament, now)
        assert len(list_open(tournament)) == entrants // 2
        assert not set(map(frozenset, before)) & set(map(frozenset, list_open(tournament)))
    shares = [rests[one] for one in range(entrants)]
    assert max(shares) - min(shares) <= 1


def test_an_arena_pairs_neighbours_in_rank():
    tournament = begin("arena", 8)
    assert list_open(tournament) == [(0, 1), (2, 3), (4, 5), (6, 7)]
    tournament = finish(finish(tournament, 0, [5, 0]), 1, [0, 5])
    assert sorted(list_open(tournament)[2:]) == [(0, 3), (1, 2)]
