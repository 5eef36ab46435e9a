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
        lambda stored: json.dumps(stored | {"sideline_review": 2}).encode(),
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
    ("won", "luck", "knowledge", "cost", "sentence"),
    [
        (False, -0.4, None, 0.1, "Ann lost on luck: luck took 40 points and decisions cost 10."),
        (
            False,
            0.2,
            -0.7,
            0,
            "Ann lost on knowledge: luck gave 20 points, the answers took 70 and decisions cost 0.",
        ),
        (
            False,
            -0.1,
            None,
            0.45,
            "Ann lost on decisions: luck took 10 points and decisions cost 45, "
            "against a rival's 5.",
        ),
        (False, 0.1, None, 0, "Ann lost, although luck gave 10 points and decisions cost 0."),
        (None, 0.01, None, 0.004, "For Ann, luck gave 1 point and decisions cost 0.4."),
    ],
)
def test_a_sentence_names_what_decided_the_match(won, luck, knowledge, cost, sentence):
    effects = {"luck": luck, "knowledge": knowledge, "cost": cost, "rivals_cost": 0.05}
    assert sum_up("Ann", won, Unit.CHANCE, **effects) == sentence


def test_an_amount_has_its_unit_and_no_sign_if_it_is_nothing():
    amounts = (0.123, Unit.CHANCE), (-0.0001, Unit.CHANCE), (-0.5, Unit.GOALS)
    written = [format_amount(*one, signed=True) for one in amounts]
    assert written == ["+12 points", "0 points", "-0.50 goals"]
