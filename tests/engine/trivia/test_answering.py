"""The three ways to answer, the reader and the answer clock."""

from collections import Counter
from math import factorial

import pytest

from engine import Clock, Holder, IllegalCommand
from engine.trivia import Card
from engine.trivia.commands import Verdict
from engine.trivia.events import Judged, TimedOut
from engine.trivia.state import Drawn, Shuffling, Stake
from tests.engine.trivia.positions import TRIVIA, Match, deck

VERDICTS = ["verdict right", "verdict wrong"]


def orders(card, rules=None):
    """How often each order of the card's choices comes up, over all of chance's outcomes."""
    state = Match(0, 0, cards=(card,), rules=rules).state
    state = state.then(Shuffling(Stake(0, 1, 1), Drawn(0, 0, 0, 0)))
    outcomes = range(TRIVIA.actor(state).outcomes)
    return Counter(TRIVIA.resolve(state, n)[0].question.choices for n in outcomes)


@pytest.mark.parametrize("count", range(2, 7))
def test_every_order_of_the_choices_is_as_likely_as_another(count):
    seen = orders(deck(wrong=tuple("vwxyz"[: count - 1]))[0])
    assert [*seen.values()] == [720 // factorial(count)] * factorial(count)


def test_revision_1_has_one_outcome_for_each_order():
    assert [*orders(deck()[0], rules=1).values()] == [1] * 24


def test_a_choice_that_sums_up_the_others_stays_last():
    seen = orders(Card("Who?", "All of the above", "golf", ("Ann", "Bo")))
    assert {*seen} == {("Ann", "Bo", "All of the above"), ("Bo", "Ann", "All of the above")}


def test_an_answer_that_names_letters_keeps_the_others_in_their_places():
    seen = orders(Card("Who?", "A and C", "golf", ("Cy", "Bo", "Ann")))
    assert [*seen] == [("Cy", "Bo", "Ann", "A and C")]


@pytest.mark.parametrize("answers", ["typed", "aloud"])
def test_a_card_that_needs_its_choices_is_always_played_with_them(answers):
    cards = (Card("Which of these is Dutch?", "Ajax", "soccer", ("Porto",)),)
    assert Match(0, 0, cards=cards, answers=answers).roll(1).legal == ["answer a", "answer b"]


@pytest.mark.parametrize(
    ("typed", "due"), [("KEY football 0", Verdict(right=True)), ("key foot", None)]
)
def test_only_an_answer_that_is_exactly_the_cards_needs_no_reader(typed, due):
    assert TRIVIA.automatic(Match(0, 0, answers="typed").roll(2).do(f"answer {typed}").state) == due


def test_a_choice_is_given_by_its_letter_in_either_case():
    match = Match(0, 0).roll(2)
    assert match.legal == ["answer a", "answer b", "answer c", "answer d"]
    with pytest.raises(IllegalCommand, match="a, b, c or d"):
        match.do("answer e")
    assert match.do("ANSWER A").pawns == (2, 0)


def test_a_typed_answer_is_decided_by_the_readers_verdict_alone():
    match = Match(0, 0, answers="typed").roll(2)
    assert match.legal == ["answer <text>"]
    match.do("answer Nonsense")
    assert (match.actor, match.legal) == (1, VERDICTS)
    assert match.do("verdict right").pawns == (2, 0)


def test_an_answer_given_aloud_goes_straight_to_the_reader():
    match = Match(4, 0, answers="aloud").roll(2)
    assert (match.actor, match.legal) == (1, VERDICTS)
    assert match.do("verdict wrong").pawns == (2, 0)


def test_the_reader_is_the_next_person_after_the_one_who_answers():
    assert Match(0, 0, 0, holders="pbp", answers="aloud").roll(2).actor == 2


def test_a_challenged_player_is_read_to_by_the_next_person_after_them():
    assert Match(7, 14, 0, answers="aloud").roll(3).do("challenge 2").do("ask 1").actor == 2


def test_with_only_bots_to_read_aloud_is_played_as_typed():
    match = Match(0, 0, holders="pb", answers="aloud").roll(2)
    assert (match.actor, match.legal) == (0, ["answer <text>"])
    assert match.do("answer x").actor == 1


def test_when_the_last_reader_goes_a_spoken_question_is_typed():
    match = Match(0, 0, answers="aloud").roll(2)
    match.step(TRIVIA.reseat(match.state, 1, Holder.BOT))
    assert (match.actor, match.legal) == (0, ["answer <text>"])


@pytest.mark.parametrize("answers", ["typed", "aloud"])
def test_a_bots_own_answer_needs_no_reader(answers):
    match = Match(0, 0, holders="bp", answers=answers).roll(2).do("guess easy")
    assert match.step(TRIVIA.resolve(match.state, 0)).pawns == (2, 0)


def test_in_revision_1_a_bot_types_its_answer_and_cannot_guess():
    match = Match(0, 0, holders="bp", answers="typed", rules=1).roll(2)
    with pytest.raises(IllegalCommand):
        match.do("guess easy")
    assert match.do("answer key football 0").pawns == (2, 0)


def test_a_card_with_no_wrong_choices_is_typed_in_a_choice_game():
    assert Match(0, 0, cards=deck(wrong=())).roll(2).legal == ["answer <text>"]


def test_after_every_answer_the_card_is_shown():
    match = Match(0, 0).roll(1).answer(right=False)
    (judged,) = match.seen(Judged)
    assert (judged.question.card, judged.given, judged.right) == (deck()[0], "x", False)


def test_there_is_no_answer_clock_by_default():
    assert TRIVIA.clock(Match(0, 0).roll(2).state) is None


@pytest.mark.parametrize("answers", ["choice", "typed", "aloud"])
def test_running_out_of_time_is_a_wrong_answer(answers):
    match = Match(4, 0, answers=answers, answer_seconds="20").roll(2)
    assert TRIVIA.clock(match.state) == Clock(20_000)
    match.step(TRIVIA.time_out(match.state))
    assert (match.pawns, match.seen(TimedOut)) == ((2, 0), [TimedOut(0)])


def test_the_answer_clock_does_not_run_on_a_roll_or_a_typed_answers_verdict():
    match = Match(0, 0, answers="typed", answer_seconds="20")
    assert TRIVIA.clock(match.state) is None
    assert TRIVIA.clock(match.roll(2).do("answer x").state) is None
