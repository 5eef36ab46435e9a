from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, read


def test_a_question_may_run_over_lines_and_needs_no_blank_line_after_it():
    deck = read("\n#Q Who hit 60?\nA hint: 1927.\n^ Ruth\nA Cobb\nB Ruth\n#Q Outs?\n^ 03\n")
    assert deck.cards == (
        Card("Who hit 60? A hint: 1927.", "Ruth", "general", ("Cobb",)),
        Card("Outs?", "03", "general"),
    )
    assert deck.format == "opentriviaqa"


def test_untrustworthy_questions_are_skipped():
    deck = read(
        "Sports\n#Q One?\nA Cobb\nB Ruth\n\n#Q Two?\n^ Ott\nA Cobb\nB Ruth\n\n"
        "#Q Three?\n^ Ott\nA Ott\nWho else?\n\n#Q Four?\n^ ott\nA Cobb\nB Ott\n"
    )
    assert_skipped(deck, {1: "#Q", 2: "one right answer", 6: "not one of", 11: "lettered"})
    assert answers(deck) == ["Ott"]


def test_only_a_comment_is_passed_over():
    deck = read("# Mine\n#Q Who was the\n#1 pick?\n^ Ewing\nA. Ewing\nB. Ott\n#q Outs?\n^ 3\n")
    assert [card.question for card in deck.cards] == ["Who was the #1 pick?", "Outs?"]


def test_a_question_that_lost_its_mark_is_not_a_choice():
    assert_skipped(read("#Q Who?\n^ Ott\nA Ott\nB Els\nQ Where?\n"), {1: "lettered"})
