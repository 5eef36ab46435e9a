import pytest

from engine.trivia.cards import Card
from engine.trivia.choices import needs_choices, split_choices, stays_last


def card(question="Who won?", answer="Ajax", wrong=("Porto", "Celtic")):
    return Card(question, answer, "soccer", wrong)


@pytest.mark.parametrize(
    "question",
    [
        "Which of these clubs is Dutch?",
        "Which one of the following plays in Amsterdam?",
        "Who among these has won most?",
        "Of the clubs listed below, name the oldest.",
        "Which club has NOT played in Lisbon?",
        "Which club hasn’t won a treble?",
        "Many have tried. Which club has never been relegated?",
        "Which statement about the final is true?",
        "Which is false?",
        "Pick the odd one out.",
        "All wear stripes except:",
    ],
)
def test_a_question_that_points_at_its_choices_needs_them(question):
    assert needs_choices(card(question))


@pytest.mark.parametrize(
    "question",
    [
        "Who won the cup the following year?",
        "These fans sing of three little birds. Whom do they follow?",
        "Cruyff did not stay for ever. Which club did he leave in 1973?",
        "Which club won when Milan could not score?",
        "Which club is not only Dutch but named for a Greek?",
    ],
)
def test_a_question_that_stands_alone_does_not(question):
    assert not needs_choices(card(question))


@pytest.mark.parametrize(
    ("answer", "wrong"),
    [("True", ("False",)), ("no", ("YES",)), ("Both", ("Ajax", "PSV")), ("A & B", ("X", "Y"))],
)
def test_an_answer_that_means_nothing_alone_needs_the_choices(answer, wrong):
    assert needs_choices(card(answer=answer, wrong=wrong))


def test_showing_the_choices_does_not_tell_that_the_last_is_right():
    assert needs_choices(card(wrong=("Porto", "All of the above")))


def test_none_is_an_answer_in_its_own_right():
    assert not needs_choices(card("How many subs were allowed?", "None", ("One", "Two")))


def test_a_card_without_choices_cannot_need_them():
    assert not needs_choices(card("Which of these is Dutch: Ajax or Porto?", wrong=()))


@pytest.mark.parametrize(
    "choice",
    [
        "All of the above",
        "none of these.",
        "All three",
        "Neither of them",
        "Both",
        "All of these players",
        "None of the above are correct",
        "All the answers are right",
        "Both A and B",
        "(a) and (c)",
        "A, B and C",
        "Neither A nor B",
        "Options 1 and 3",
        "The first two answers",
    ],
)
def test_a_choice_that_speaks_of_the_others_stays_last(choice):
    assert stays_last(choice)


@pytest.mark.parametrize(
    "choice", ["All Blacks", "Both feet", "Texas A&M", "1 and 3", "Two", "The first two", "A"]
)
def test_any_other_choice_is_shuffled(choice):
    assert not stays_last(choice)


@pytest.mark.parametrize("answer", ["Ajax", "All of the above", "None of the above"])
def test_the_order_of_the_last_choices_does_not_show_the_answer(answer):
    choices = ["None of the above", "Ajax", "All of the above", "PSV"]
    shuffled, last = split_choices(
        card(answer=answer, wrong=tuple(c for c in choices if c != answer))
    )
    assert (set(shuffled), last) == ({"Ajax", "PSV"}, ("All of the above", "None of the above"))


def test_an_ordinary_card_shuffles_all_of_its_choices():
    assert split_choices(card()) == (("Ajax", "Porto", "Celtic"), ())
