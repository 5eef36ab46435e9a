import csv
import io

import pytest

from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, pairs, read

ROWS = [
    ["In 1927, who hit 60?", "Babe Ruth", "Lou Gehrig", "Ty Cobb", "Mel Ott"],
    ['Who was "the King"; of golf?', "Arnold Palmer", "Ben Hogan", "Sam Snead", "Gary Player"],
    ["Whom did Brazil crown in 1970?", "Pelé", "Zico", "Sócrates", "Romário"],
]
HEADER = ["question", "answer", "wrong 1", "wrong 2", "wrong 3"]
CARDS = tuple(Card(question, answer, "general", (*wrong,)) for question, answer, *wrong in ROWS)


def written(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("header", [[HEADER], []], ids=["header", "none"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_any_separator_and_quoting_give_the_same_cards(separator, header, quoting):
    deck = read(written([*header, *ROWS], delimiter=separator, quoting=quoting))
    assert (deck.cards, deck.skipped, deck.format) == (CARDS, (), "csv")


@pytest.mark.parametrize(
    "header",
    [
        "QUESTION,ANSWER,WRONG,WRONG,WRONG",
        "Question Text,Correct Answer,Incorrect Answer 1,Incorrect Answer 2,Incorrect Answer 3",
        "question_text,correct_answer,wrong_answer_1,wrong_answer_2,wrong_answer_3",
        "questionText,rightAnswer,distractor1,distractor2,distractor3",
        " Questions (required) , Answer: , Wrong #1 , Wrong #2 , Wrong #3 ",
        "Q,A,Wrong answers,,",
        "Frage,Richtige Antwort,Falsch 1,Falsch 2,Falsch 3",
        "Question,Bonne réponse,Mauvaise réponse,Mauvaise réponse,Mauvaise réponse",
        "Quiz questions,Answers below\nSports question,Answer,Wrong,Wrong,Wrong",
        "Prompt,Solution,Option 1,Option 2,Option 3",
    ],
)
def test_a_header_may_be_worded_in_many_ways(header):
    deck = read(f"{header}\n{written(ROWS)}")
    assert (deck.cards, deck.skipped) == (CARDS, ())


def test_titles_empty_rows_and_a_repeated_header_are_passed_over():
    rows = [["Quiz night"], [], ["", "", ""], HEADER, ROWS[0], [""] * 5, HEADER, *ROWS[1:], []]
    deck = read(written([["", *row, ""] for row in rows]))
    assert (deck.cards, deck.skipped, deck.warnings) == (CARDS, (), ())


def test_a_question_above_the_header_is_not_dropped_in_silence():
    assert_skipped(read(written([ROWS[0], HEADER, *ROWS[1:]])), {1: "--no-header"})


def test_excels_separator_line_is_obeyed():
    assert pairs(read("sep=;\nEagle,birdie;Scores,good\n")) == [("Eagle,birdie", "Scores,good")]


def test_every_column_is_read_in_any_order():
    text = "Notes,Sport,Level,Also accept,Answer,Question\nSee 1956.,golf,College,4|IV,Four,Par?\n"
    assert read(text).cards == (
        Card("Par?", "Four", "golf", (), ("4", "IV"), "college", "See 1956."),
    )


def test_a_column_that_is_not_read_is_named():
    deck = read("id,question,answer,stadium,level\n1,Who?,Ruth,Fenway,easy\n")
    assert pairs(deck) == [("Who?", "Ruth")]
    assert ["stadium" in deck.warnings[0], "level" in deck.warnings[1]] == [True, True]


def test_answers_stay_as_typed():
    typed = [
        "007",
        "1.50",
        "1e5",
        "3:59.4",
        "7-3",
        "1/8",
        "TRUE",
        "no",
        "NA",
        "None",
        "&amp;",
        "=1",
    ]
    rows = [[f"Question {n}?", answer] for n, answer in enumerate(typed)]
    assert answers(read(written(rows))) == typed


def test_a_line_break_in_quotes_is_a_space_and_later_lines_keep_their_numbers():
    deck = read('question,answer\n"Who hit,\nin 1927, 60?" , Ruth\nWho else?,\n')
    assert pairs(deck) == [("Who hit, in 1927, 60?", "Ruth")]
    assert_skipped(deck, {4: "no right answer"})


@pytest.mark.parametrize(
    "broken", ['"Who won?,Ruth', 'Who won?,"Ruth', '"Who is "the Babe"?",Ruth', '"Who" won?",Ruth']
)
@pytest.mark.parametrize("later", ["6 ft", "6'2\"", '"6 ft, 2 in"'])
def test_broken_quoting_costs_one_row(broken, later):
    deck = read(f"question,answer\n{broken}\nHow many?,9\nHow tall?,{later}\n")
    assert [card.question for card in deck.cards] == ["How many?", "How tall?"]
    assert_skipped(deck, {2: "quoting"})


def test_an_unquoted_separator_never_makes_a_wrong_card():
    assert_skipped(read("question,answer\nWho?,Ruth\nWhere?,Omaha, Nebraska\n"), {3: "3 cells"})
    assert_skipped(read("question,answer,note\nIn 1927, who?,Ruth\n"), {2: "quotes"})


def test_a_quotation_may_open_a_tab_separated_cell():
    deck = read('question\tanswer\n"The Babe" was who?\tRuth\n')
    assert pairs(deck) == [('"The Babe" was who?', "Ruth")]


def test_blookets_template():
    deck = read(
        '\ufeff"Blooket\nImport Template",,,,,,,\r\n'
        'Question #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)","Answer 4\n(Optional)",'
        '"Time Limit (sec)\n(Max: 300 seconds)","Correct Answer(s)\n(Numbers only)"\r\n'
        "1,Outs in an inning?,3,6,2,1,20,2\r\n"
        '2,Name a major.,Masters,Ryder Cup,US Open,,20,"1,3"\r\n'
        + "".join(f"{n},,,,,,,\r\n" for n in range(3, 300))
    )
    assert deck.cards == (
        Card("Outs in an inning?", "6", "general", ("3", "2", "1")),
        Card("Name a major.", "Masters", "general", ("Ryder Cup",), ("US Open",)),
    )
    assert (deck.skipped, deck.warnings) == ((), ())


def test_two_separators_that_fit_as_well_are_ambiguous():
    text = "eagle,birdie;scores\nwood,iron;clubs\n"
    with pytest.raises(DeckError, match="--separator"):
        read(text)
    assert answers(read(text, separator=";")) == ["scores", "clubs"]


def test_prose_is_not_a_deck():
    with pytest.raises(DeckError, match="no format"):
        read("Dear Bo, hello.\nIt rained, so we stayed in.\nYours, Ann\n")


@pytest.mark.parametrize("row", ["Where?,Omaha, Nebraska", "Fans?,100,000", "In 1927, he hit,60"])
def test_a_stray_comma_does_not_fill_a_column_that_other_rows_leave_out(row):
    deck = read(f"question,answer,note\nWho?,Ruth\n{row}\nWhich?,Iron,A club\n")
    assert_skipped(deck, {3: "comma"})
    assert answers(deck) == ["Ruth", "Iron"]


def test_a_spreadsheets_errors_are_not_answers_and_its_guards_are_taken_off():
    deck = read('question,answer\nPar?,#NAME?\nSum?,#####\nScore?,="7-3"\nPick?,#1\n')
    assert_skipped(deck, {2: "error", 3: "error"})
    assert answers(deck) == ["7-3", "#1"]


def test_padding_with_another_separator_is_not_part_of_the_answer():
    assert answers(read("question,answer;;\nWho?,Ruth;;\nWhere?,Omaha;;\n")) == ["Ruth", "Omaha"]
