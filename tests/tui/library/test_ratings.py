"""What is rated, and how. `test_catalogue` has what counts at all."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay import read_log
from tests.logs.shelf import copy
from tests.netplay.logs import Log
from tests.tui.library.results import made_up, standings
from tui.library.career import make_career
from tui.library.index import check_log, find_places
from tui.library.rating_chart import draw_ratings
from tui.library.ratings import START, Kind, list_results, read_ratings
from tui.library.standings import Record, compute_standings, find_tonight, list_standings


def changes(*places, **facts):
    return {result.player: result.change for result in list_results([made_up(*places, **facts)])}


def table(*matches):
    return {row.name: row for row in compute_standings(list_results(matches))}


def hours_ago(hours):
    return datetime.now(UTC) - timedelta(hours=hours)


def test_between_equals_a_win_gains_what_a_loss_costs_and_a_draw_nothing():
    assert changes("Ann", "Bo") == {"Ann": 41, "Bo": -41}
    assert changes("Ann=Bo") == {"Ann": 0, "Bo": 0}


def test_an_upset_is_worth_more_than_an_expected_win():
    history = [made_up("Ann", "Bo") for _ in range(5)]
    *_, expected, _ = list_results([*history, made_up("Ann", "Bo")])
    *_, upset, _ = list_results([*history, made_up("Bo", "Ann")])
    assert upset.change > 2 * expected.change > 0


def test_many_sides_are_rated_by_place_and_partners_alike():
    race = changes("Ann", "Bo", "Cy", "Dee")
    assert race["Ann"] > race["Bo"] > race["Cy"] > race["Dee"]
    pairs = changes("Ann+Bo", "Cy+Dee")
    assert pairs["Ann"] == pairs["Bo"] == -pairs["Cy"] == -pairs["Dee"] > 0


def test_whoever_left_loses_rating_and_their_partner_keeps_the_win():
    assert changes("-Ann", "Bo") == {"Ann": -41, "Bo": -41}
    pairs = changes("Ann+-Bo", "Cy+Dee")
    assert pairs["Ann"] > 0 > pairs["Bo"] == pairs["Cy"]


@pytest.mark.parametrize(
    ("places", "hints", "kind"),
    [
        (("Ann", "Hard bot"), False, Kind.BOTS),
        (("Ann", "Hard bot"), True, Kind.BOTS),
        (("Ann", "Bo", "Easy bot"), False, Kind.BOTS),
        (("Ann", "demo-ace"), False, Kind.BOTS),
        (("Ann", "Bo"), True, Kind.FRIENDLY),
        (("Ann", "local-1"), False, Kind.FRIENDLY),
        (("Ann", "Ann"), False, Kind.FRIENDLY),
        (("Ann+local-1", "Bo+Cy"), False, Kind.FRIENDLY),
        (("Ann", "Bo", "Cy", "Ann"), False, Kind.FRIENDLY),
    ],
)
def test_bots_hints_and_doubles_are_counted_apart_and_move_no_rating(places, hints, kind):
    ann, *_ = list_results([made_up(*places, hints=hints)])
    assert (ann.player, ann.kind, ann.rating) == ("Ann", kind, START)
    row = table(ann.match)["Ann"]
    assert (row.rank, row.rating, row.rated, getattr(row, kind)) == (
        None,
        None,
        Record(),
        Record(1),
    )


def test_people_are_rated_among_themselves_beside_a_guests_visitor():
    assert changes("local-1", "Ann", "Bo") == {"Ann": 41, "Bo": -41}


def test_each_game_has_its_own_rating():
    results = list_results([made_up("Ann", "Bo"), made_up("Bo", "Ann", game="skate")])
    rows = [(row.game, row.name, row.rating) for row in compute_standings(results) if row.rank == 1]
    assert rows == [("skate", "Bo", START + 41), ("soccer", "Ann", START + 41)]


def test_equals_share_a_rank_and_a_rating_settles_after_five_matches():
    rows = table(made_up("Ann", "Bo"), made_up("Cy", "Dee"), made_up("Ed", "Hard bot"))
    assert [row.rank for row in rows.values()] == [1, 1, 3, 3, None]
    for matches in 4, 5:
        assert table(*(made_up("Ann", "Bo") for _ in range(matches)))["Ann"].provisional == (
            matches < 5
        )


NAMES = st.sampled_from(["Ann", "Bo", "Cy", "-Dee", "Ed"])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(NAMES, min_size=2, max_size=2, unique=True), max_size=30), st.randoms())
def test_no_win_lowers_a_rating_no_loss_raises_one_and_the_files_order_is_no_matter(duels, rng):
    matches = [made_up(*duel) for duel in duels]
    results = list_results(matches)
    assert all(r.change >= 0 if r.seat.outcome == "won" else r.change <= 0 for r in results)
    assert list_results(rng.sample(matches, len(matches))) == results


def test_tonight_goes_back_to_the_last_long_break_and_is_ranked_by_wins():
    earlier = [made_up("Ann", "Bo", when=hours_ago(40 - n)) for n in range(9)]
    tonight = [made_up("Cy", "Ann", when=hours_ago(hours)) for hours in (14, 9, 4)]
    results = list_results(
        [*earlier, *tonight[:1], made_up("Bo", "Cy", when=hours_ago(9)), tonight[2]]
    )
    assert find_tonight(results) == tonight[0].when
    rows = list_standings(results, tonight=True)
    assert [(row.name, str(row.rated)) for row in rows] == [
        ("Cy", "2-0-1"),
        ("Bo", "1-0-0"),
        ("Ann", "0-0-2"),
    ]
    before = table(*earlier)["Ann"].rating
    assert rows[2].rating == before + rows[2].change < before
    assert list_standings(list_results(earlier), tonight=True) == []


def test_a_match_from_a_clock_that_is_far_ahead_is_not_tonights():
    ahead = made_up("Ann", "Bo", when=hours_ago(-1000))
    assert find_tonight(list_results([ahead])) is None
    results = list_results([ahead, made_up("Cy", "Dee", when=hours_ago(1))])
    assert [row.name for row in list_standings(results, tonight=True)] == ["Cy", "Dee"]


def test_a_page_has_the_record_against_each_rival_but_no_partner():
    results = list_results(
        [
            made_up("Ann", "Bo"),
            made_up("Ann=Bo"),
            made_up("Cy", "Ann", "Bo"),
            made_up("Ann+Dee", "Bo+Cy"),
            made_up("-Ann", "Bo"),
            made_up("Hard bot", "Ann"),
        ]
    )
    career = make_career(results, "Ann", "soccer")
    assert [(one.name, str(one.record)) for one in career.rivals] == [
        ("Bo", "3-1-1"),
        ("Cy", "1-0-1"),
    ]
    assert ("".join(one[0] for one in career.form), len(career.ratings)) == ("wdlwl", 5)
    [bot] = make_career(results, "Ann", "soccer", Kind.BOTS).rivals
    assert (bot.name, bot.player, bot.record) == ("Hard bot", None, Record(lost=1))


def test_a_tournament_is_seeded_from_the_logs_that_are_indexed(home):
    log = copy("trivia-conceded", home / "a.jsonl")
    assert read_ratings([home], "trivia") == {}
    standings([home])
    ann, bo = (seat.player for seat in read_log(log).header.seats)
    assert read_ratings([home], "trivia") == {ann: START - 41, bo: START + 41}
    assert read_ratings([home], "soccer") == {}


def test_a_seat_that_its_person_left_is_placed_last_and_gets_none_of_the_stand_ins_numbers(home):
    home.mkdir(exist_ok=True)
    (log := home / "a.jsonl").write_bytes(Log().carry_on(0).witness().play().data)
    assert find_places(read_log(log)) == {0: 2, 1: 1}
    ann, bo = check_log(log, "").entrants
    assert (ann.left, ann.numbers, bo.left) == (True, {}, False)
    assert bo.numbers


def test_the_chart_fills_the_area_between_the_rating_and_the_start():
    day = datetime(2026, 3, 1, 12).astimezone()
    chart = draw_ratings([(day, 1540), (day, 1500), (day + timedelta(2), 1460)], 31, 5)
    assert (*chart.above, *chart.below, chart.dates) == (
        "1540┤      ▄▄██▄▄              ",
        "    │  ▄▄██████████▄▄          ",
        "1500┤                  ▀▀██████",
        "    │                      ▀▀██",
        "     2026-03-01      2026-03-03",
    )
