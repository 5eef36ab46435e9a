"""Each rule for an untidy evening, and how entrants are ranked."""

import pytest

from engine import BadSetup, Level
from netplay import Person
from tests.tui.tournament.evenings import START, begin, finish, list_open, person, play_on
from tui.tournament import changes, planning
from tui.tournament.arena import REMATCH_WAIT_S
from tui.tournament.changes import NotAllowed
from tui.tournament.overview import Phase, Status, make_overview
from tui.tournament.record import MAX_ENTRANTS, Format, Settings


def then(change, tournament, *arguments, now=START):
    return changes.advance(change(tournament, *arguments, now), now)


def ranks(tournament):
    return [(row.name, row.standing.rank) for row in make_overview(tournament).rows]


def points(tournament):
    return {row.name: row.standing.points for row in make_overview(tournament).rows}


def sign_up(*entrants):
    tournament = planning.create(Settings("skate", Format.KNOCKOUT), START)
    for entrant in entrants:
        tournament = changes.enter(tournament, entrant, START)
    return tournament


def test_people_are_seeded_by_rating_and_bots_after_them_by_level():
    tournament = sign_up(Level.EASY, person(0), Level.HARD, person(1), Level.HARD)
    tournament = changes.begin(tournament, {"id1": 1400, "id2": 1600}, START)
    seeded = sorted(tournament.entrants, key=lambda entrant: entrant.seed)
    assert [one.name for one in seeded] == ["P2", "P1", "Hard bot", "Hard bot 2", "Easy bot"]


def test_signing_up_twice_is_once_and_a_namesake_gets_a_number():
    tournament = sign_up(person(0), person(0), Person("p1", "other"))
    assert [entrant.name for entrant in tournament.entrants] == ["P1", "p1 2"]


def test_a_tournament_takes_two_to_sixty_four():
    with pytest.raises(NotAllowed, match="at least two"):
        changes.begin(changes.withdraw(sign_up(person(0), person(1)), 1, START), {}, START)
    with pytest.raises(NotAllowed, match="at most 64"):
        sign_up(*map(person, range(MAX_ENTRANTS + 1)))


def test_a_latecomer_takes_the_lowest_seeds_bye_until_its_next_match_is_called():
    tournament = then(changes.enter, begin("knockout", 7), person(7))
    assert (0, 7) in list_open(tournament)
    tournament = play_on(begin("knockout", 7), matches=1)
    assert (0, 3) in list_open(tournament)
    assert not make_overview(tournament).takes_entrants
    with pytest.raises(NotAllowed, match="too late"):
        changes.enter(tournament, person(7), START)


def test_a_no_show_forfeits_and_is_not_called_again_until_they_come_back():
    tournament = then(changes.mark_absent, begin("league", 3), [1])
    assert make_overview(tournament).fixtures[0].note == "P2 did not turn up"
    assert (points(tournament), list_open(tournament)) == ({"P3": 3, "P1": 0, "P2": 0}, [(0, 2)])
    tournament = play_on(then(changes.enter, tournament, person(1)), matches=1)
    assert list_open(tournament) == [(0, 1)]


def test_the_rest_of_a_leavers_league_is_walkovers():
    tournament = play_on(then(changes.withdraw, play_on(begin("league", 4), matches=2), 0))
    assert points(tournament) == {"P2": 9, "P3": 6, "P1": 3, "P4": 0}


def test_a_winner_who_goes_home_forfeits_the_next_round():
    tournament = play_on(then(changes.withdraw, play_on(begin("knockout", 4), matches=1), 0))
    assert make_overview(tournament).champions == (1,)


def test_if_neither_turns_up_the_next_rival_has_a_bye():
    tournament = play_on(then(changes.mark_absent, begin("knockout", 4), [0, 3]))
    overview = make_overview(tournament)
    assert (overview.bracket[1][0].status, overview.champions) == (Status.BYE, (1,))


def test_a_draw_in_a_knockout_is_replayed_twice_and_then_the_higher_seed_wins():
    overview = make_overview(play_on(begin("knockout", 2), lambda *_: 1))
    assert (len(overview.fixtures), overview.champions) == (3, (0,))
    assert "higher seed" in overview.bracket[0][0].note


def test_only_those_who_are_level_for_the_last_place_in_a_heat_play_again():
    tournament = finish(begin("knockout", 8, heats=True), 0, [3, 3, 9, 1])
    assert list_open(tournament)[-1] == (0, 1)
    tournament = finish(tournament, 2, [0, 1])
    assert make_overview(tournament).bracket[0][0].winners == (6, 1)


def test_a_final_heat_ranks_by_place_and_a_round_shares_a_rank():
    tournament = play_on(begin("knockout", 6, heats=True))
    assert ranks(tournament) == [("P1", 1), ("P2", 2), ("P3", 3), ("P4", 4), ("P5", 5), ("P6", 5)]


def test_a_win_that_a_stand_in_finished_is_a_forfeit_with_no_margin():
    overview = make_overview(finish(begin("league", 2), 0, [5, 0], stood_in=(0,)))
    assert [(r.name, r.standing.points, r.standing.margin, r.gone) for r in overview.rows] == [
        ("P2", 3, 0, False),
        ("P1", 0, 0, True),
    ]


@pytest.mark.parametrize("format_", Format)
def test_a_split_is_played_again_and_nobody_is_sent_home(format_):
    tournament = finish(begin(format_, 2), 0, [5, 0], stood_in=(1,), split=True)
    assert (list_open(tournament), set(points(tournament).values())) == ([(0, 1)], {0})


def test_league_ties_go_by_the_matches_between_those_tied_and_then_by_margin():
    wins = {(0, 1): 1, (0, 2): 1, (1, 2): 9, (1, 3): 9, (2, 3): 1, (3, 0): 1}
    tournament = play_on(begin("league", 4), lambda one, two: wins.get((one, sum(two) - one), 0))
    assert ranks(tournament) == [("P1", 1), ("P2", 2), ("P3", 3), ("P4", 4)]
    wins = {(0, 1): 1, (1, 2): 2, (2, 0): 6}
    tournament = play_on(begin("league", 3), lambda one, two: wins.get((one, sum(two) - one), 0))
    assert ranks(tournament) == [("P3", 1), ("P2", 2), ("P1", 3)]


def test_those_who_are_level_on_everything_share_the_title():
    tournament = play_on(begin("league", 2), lambda *_: 1)
    assert (make_overview(tournament).champions, points(tournament)) == ((0, 1), {"P1": 1, "P2": 1})


def test_a_heat_scores_as_a_match_against_each_rival():
    tournament = finish(begin("league", 4, heats=True), 0, [3, 2, 2, 0])
    assert sorted(points(tournament).values()) == [0, 4, 4, 9]


def test_an_arena_counts_a_match_begun_in_time_and_calls_off_one_that_was_not():
    tournament = changes.start_match(begin("arena", 4, minutes=1), 0, "match0")
    tournament = changes.advance(tournament, START + 60)
    assert list_open(tournament) == [(0, 1)]
    tournament = finish(tournament, 0, [0, 1], START + 500)
    assert (make_overview(tournament).champions, points(tournament)["P2"]) == ((1,), 2)


def test_two_who_have_just_met_in_an_arena_wait_a_while_for_another_table():
    tournament = finish(begin("arena", 4), 0, [1, 0])
    assert list_open(tournament) == [(2, 3)]
    assert list_open(changes.advance(tournament, START + REMATCH_WAIT_S)) == [(2, 3), (0, 1)]
    assert list_open(finish(begin("arena", 2), 0, [1, 0])) == [(0, 1)]


def test_an_award_overrules_the_log_and_calls_off_what_followed_from_it():
    tournament = then(changes.award, play_on(begin("knockout", 4), matches=2), 0, 3)
    tie = make_overview(tournament).bracket[0][0]
    assert (tie.ruling, tie.note, list_open(tournament)) == (
        True,
        "ruling: awarded to P4",
        [(3, 1)],
    )


def test_a_ruling_cannot_undo_a_later_match_that_was_played():
    tournament = play_on(begin("knockout", 4))
    with pytest.raises(NotAllowed, match="match 3 followed"):
        changes.replay(tournament, 0, START)
    tournament = then(changes.replay, then(changes.replay, tournament, 2), 0)
    assert (make_overview(tournament).phase, list_open(tournament)) == (Phase.RUNNING, [(0, 3)])


@pytest.mark.parametrize("format_", Format)
def test_a_replay_brings_back_a_no_show_even_after_the_end(format_):
    tournament = then(changes.mark_absent, begin(format_, 2, minutes=1), [0], now=START + 60)
    assert tournament.ended
    assert list_open(then(changes.replay, tournament, 0, now=START + 99)) == [(0, 1)]


def test_a_stopped_knockout_has_no_champion_and_a_stopped_league_has_its_leader():
    for format_, champions in ("knockout", ()), ("league", (1,)):
        tournament = then(changes.stop, play_on(begin(format_, 3), matches=1))
        assert (make_overview(tournament).champions, list_open(tournament)) == (champions, [])


def test_tournaments_are_played_on_level_terms_and_without_hints():
    options = planning.settle(Settings("soccer", Format.KNOCKOUT)).options
    assert (options["even_clock"], options["tiebreak"], options["hints"]) == ("on", "on", "off")
    assert planning.settle(Settings("skate", Format.ARENA)).options["equal_turns"] == "on"
    assert planning.settle(Settings("soccer", Format.LEAGUE, {"tiebreak": "off"}))


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        (Settings("soccer", Format.KNOCKOUT, {"tiebreak": "off"}), "with tiebreak=on"),
        (Settings("soccer", Format.LEAGUE, heats=True), "one against one"),
        (Settings("skate", Format.LEAGUE, {"skating": "real", "confirm": "judge"}), "not compete"),
        (Settings("skate", Format.ARENA, minutes=0), "1 to 1440"),
    ],
)
def test_settings_that_cannot_make_a_fair_tournament_are_refused(settings, problem):
    with pytest.raises(BadSetup, match=problem):
        planning.settle(settings)


def test_the_likely_length_counts_the_rounds():
    knockout, league = (planning.settle(Settings("soccer", one)) for one in [*Format][:2])
    assert planning.tell_length(knockout, 11, 0) == "about 1 h 30 min for 11 entrants"
    assert planning.estimate_minutes(league, 5, 0) == 5 * 23
    assert planning.estimate_minutes(league, 5, 0, tables=1) == 10 * 23
