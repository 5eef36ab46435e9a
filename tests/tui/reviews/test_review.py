"""Reviews of the lasting logs, their cache, and their words."""

import json
from itertools import pairwise

import pytest

from engine.evaluator import Unit
from netplay import read_log
from tests.logs import shelf
from tests.logs.check import manifest
from tui.reviews import cache, estimate_chances, format_amount, load_review
from tui.reviews.making import list_transitions, make_review
from tui.reviews.wording import sum_up

QUICK = "trivia-conceded", "trivia-typed-timeout", "skate-beginner"
NAMES = [name.removesuffix(".jsonl") for name in manifest() if "real" not in name]


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in NAMES]
)
def test_every_lasting_log_is_reviewed_to_its_result(name):
    recording, told = shelf.recording(name), []
    review = load_review(recording, told.append)
    assert len(review.chances) == recording.entries + 1
    assert [seat.name for seat in review.seats] == [*recording.header.names]
    assert [s.seat for s in review.seats if review.chances[-1][s.side]] == [*recording.winners]
    assert all(point.text for point in review.turning_points)
    assert all(0 <= one <= other < 1 for one, other in pairwise(told))
    middle = recording.entries // 2
    assert estimate_chances(recording.moments[: middle + 1]) == pytest.approx(
        review.chances[middle]
    )


def test_luck_knowledge_and_decisions_account_for_a_race():
    recording = shelf.recording("trivia-typed-timeout")
    review = make_review(recording)
    own, rival = review.seats
    parts = own.luck + own.knowledge + rival.cost - own.cost
    assert 0.5 + parts == pytest.approx(review.chances[-1][0], abs=0.1)


def test_a_stand_ins_decisions_are_not_its_persons():
    recording = shelf.recording("skate-return-leave")
    stood_in = [
        after.n
        for before, after in pairwise(recording.moments)
        if isinstance(seat := before.position.actor, int)
        and before.position.holders[seat] != recording.moments[0].position.holders[seat]
    ]
    commands = {step.entry: step.command for step in list_transitions(recording)[::-1]}
    assert stood_in
    assert not any(commands[n] for n in stood_in)
    assert any(commands.values())


def test_a_match_that_was_skated_for_real_has_no_odds_and_says_so():
    recording = shelf.recording("skate-real-judge")
    review = load_review(recording)
    assert "skated for real" in review.no_odds
    assert (review.seats, estimate_chances(recording.moments)) == ((), None)


def is_made_again(recording):
    told = []
    assert load_review(recording, told.append) == make_review(recording)
    return bool(told)


def test_a_review_is_remembered_until_its_log_grows(tmp_path):
    part = read_log(shelf.copy("skate-beginner", tmp_path / "part.jsonl", 10))
    whole = shelf.recording("skate-beginner")
    assert [*map(is_made_again, (part, part, whole, whole))] == [True, False, True, False]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: b"\xff{",
        lambda _: b"[]",
        lambda stored: json.dumps(stored | {"sideline_review": cache.FORMAT - 1}).encode(),
        lambda stored: json.dumps(stored | {"made_by": "0.0.1/1"}).encode(),
        lambda stored: json.dumps(stored | {"review": {"seats": [7]}}).encode(),
        lambda stored: json.dumps(stored | {"review": {"chances": []}}).encode(),
    ],
)
def test_a_damaged_or_foreign_cache_is_made_again(home, spoil):
    recording = shelf.recording("trivia-conceded")
    load_review(recording)
    (path,) = (home / "reviews").glob("*.json")
    path.write_bytes(spoil(json.loads(path.read_bytes())))
    assert (is_made_again(recording), is_made_again(recording)) == (True, False)


def test_a_review_needs_no_place_to_be_kept(home):
    home.write_text("a file, where the data folder should be")
    assert load_review(shelf.recording("trivia-conceded")).seats


def test_only_the_latest_reviews_are_kept(home, monkeypatch):
    monkeypatch.setattr(cache, "MAX_KEPT", 1)
    for name in "skate-beginner", "trivia-conceded":
        load_review(shelf.recording(name))
    assert len([*(home / "reviews").glob("*.json")]) == 1


@pytest.mark.parametrize(
    ("won", "luck", "knowledge", "costs", "told"),
    [
        (False, -0.4, None, (0, 0), "lost through bad luck (-40 points)"),
        (
            False,
            -0.43,
            None,
            (0.51, 0.53),
            "lost through bad luck (-43 points), "
            "with decisions about level (-51 points against Bo's -53)",
        ),
        (
            False,
            0.2,
            -0.7,
            (0, 0),
            "lost through worse answers (-70 points), despite good luck (+20 points)",
        ),
        (
            False,
            -0.1,
            None,
            (0.45, 0.05),
            "lost through worse decisions (-45 points against Bo's -5) and bad luck (-10 points)",
        ),
        (
            True,
            0.6,
            None,
            (0.3, 0.1, 0.2),
            "won through good luck (+60 points), "
            "despite worse decisions (-30 points against the others' average of -15)",
        ),
        (False, 0.1, None, (0, 0), "lost, despite good luck (+10 points)"),
        (True, 0, 0, (0, 0), "won on even luck"),
        (None, 0, None, (0, 0), "had even luck"),
        (
            None,
            0.01,
            None,
            (0.004, 0.05),
            "had better decisions (-0.4 points against Bo's -5) and good luck (+1 point)",
        ),
    ],
)
def test_a_sentence_names_what_decided_the_match(won, luck, knowledge, costs, told):
    rivals = [*zip(("Bo", "Cy"), costs[1:], strict=False)]
    effects = {"luck": luck, "knowledge": knowledge, "cost": costs[0], "rivals": rivals}
    assert sum_up("Ann", won, Unit.CHANCE, **effects) == f"Ann {told}."


def test_a_conceded_match_is_not_put_down_to_luck_or_answers():
    seats = make_review(shelf.recording("trivia-conceded")).seats
    assert [seat.summary.split()[:2] for seat in seats] == [["Ann", "had"], ["Bo", "had"]]


@pytest.mark.slow
def test_a_soccer_turning_point_opens_with_the_goal_the_battle_or_the_roll():
    told = {p.entry: p.text for p in make_review(shelf.recording("soccer-red-card")).turning_points}
    assert told[23].startswith("A battle! Easy bot's 9 beats")
    assert told[66] == "Easy bot rolls a 1 for the ball, which sets up a shot."
    assert told[121] == "GOAL! Easy bot's 5 scores a penalty. Easy bot 1-0 Easy bot 2."


def test_a_turning_point_opens_with_the_landing_or_with_a_rivals_decision():
    points = make_review(shelf.recording("skate-equal-turns")).turning_points
    assert points[-1].text == "Bo lands it on the last try! 2 cards, making 5."
    assert points[0].text.startswith("Ann chooses to attempt the trick. Ann rolls away")


def test_an_amount_has_its_unit_and_no_sign_if_it_is_nothing():
    amounts = (0.123, Unit.CHANCE), (-0.0001, Unit.CHANCE), (-0.5, Unit.GOALS)
    written = [format_amount(*one, signed=True) for one in amounts]
    assert written == ["+12 points", "0 points", "-0.50 goals"]
