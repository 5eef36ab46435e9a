import pytest

from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, read


def test_choices_take_a_dot_or_a_bracket_and_a_question_may_look_like_one():
    deck = read(
        "Who hit 60\nin 1927?\nA. Cobb\nB. Ruth\nANSWER: B\n"
        "A. J. Foyt drove what?\n\na) Cars\nb) Cattle\n\nAnswer:a) Cars\n"
    )
    assert deck.cards == (
        Card("Who hit 60 in 1927?", "Ruth", "general", ("Cobb",)),
        Card("A. J. Foyt drove what?", "Cars", "general", ("Cattle",)),
    )
    assert deck.format == "aiken"


def test_untrustworthy_questions_are_skipped_and_take_no_other_with_them():
    deck = read(
        "My quiz\n\nOne?\nA. x\nB. y\nTwo?\nA. x\nB. y\nANSWER: C\n\n"
        "Three?\nA. x\nC. y\nANSWER: A\n\nFour?\nA. x\nB. y\nANSWER: A, C\n\n"
        "Five?\nA. x\nB. y\nANSWER: B\n"
    )
    assert_skipped(deck, {3: "ANSWER", 6: "'C'", 11: "lettered", 16: "'A, C'"})
    assert answers(deck) == ["y"]


@pytest.mark.parametrize(
    "choices", ["A.Cobb\nB.Ruth", "(A) Cobb\n(B) Ruth", "A. Cobb\nB. Ruth\nC."]
)
@pytest.mark.parametrize("key", ["ANSWER B", "Ans: (b)", "Correct: B", "Answer: Ruth"])
def test_choices_and_keys_are_read_as_people_type_them(choices, key):
    assert read(f"Who?\n{choices}\n{key}\n").cards == (Card("Who?", "Ruth", "general", ("Cobb",)),)


def test_an_explanation_is_the_note_and_no_part_of_the_next_question():
    card = "{}\nA. x\nB. y\nANSWER: A\n"
    deck = read(card.format("Who?") + "Explanation: He hit 60.\n" + card.format("Where?"))
    assert [(c.question, c.note) for c in deck.cards] == [("Who?", "He hit 60."), ("Where?", "")]


def test_choices_may_stand_in_two_columns():
    deck = read("Who?\nA. Ott   C. Els\nB. Cobb   D. Ruth\nANSWER: B\n")
    assert deck.cards == (Card("Who?", "Cobb", "general", ("Ott", "Els", "Ruth")),)
