"""Tables that are not one tidy row for each question, and rows that must not become cards."""

import re

import pytest

from decks import Ambiguous
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, pairs, read, workbook

CARDS = (
    Card("Who won?", "Els", "general", ("Ott", "Cobb", "Ruth")),
    Card("Which club?", "Iron", "general", ("Wood",)),
    Card("Where?", "Troon", "general", ("Omaha", "Tulsa")),
)
ROWS = "Who won?,Els,Ott,Cobb,Ruth\nWhich club?,Iron,Wood\nWhere?,Troon,Omaha,Tulsa\n"


def as_workbook(text):
    return workbook(Sheet1=[line.split(",") for line in text.splitlines()])


SAVED = pytest.mark.parametrize("save", [str, as_workbook], ids=["csv", "xlsx"])


@SAVED
@pytest.mark.parametrize(
    "text",
    [
        f"question,answer,wrong answers\n{ROWS}",
        f"question,answer,wrong\n{ROWS}",
        ROWS,
        "Who won?,Ott,Cobb,Ruth,Els,D\nWhich club?,Iron,Wood,A\nWhere?,Omaha,Troon,Tulsa,B\n",
        "Question,A,B,C,D\nWho won?,Ott,*Els,Cobb,Ruth\nWhich club?,Iron (correct),Wood\n"
        "Where?,Omaha,Tulsa,Troon ✓\n",
    ],
    ids=["plural heading", "one heading", "no header", "key last", "marked"],
)
def test_rows_may_vary_in_length(save, text):
    deck = read(save(text))
    assert (deck.cards, deck.skipped) == (CARDS, ())


@SAVED
@pytest.mark.parametrize("header", ["Question,Option,Is correct", "question,answer,correct?"])
@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("1", "0"), ("x", "")])
@pytest.mark.parametrize("is_repeated", [True, False])
def test_each_choice_may_have_a_row(save, header, yes, no, is_repeated):
    rows = [
        f"{card.question if is_repeated or not n else ''},{text},{yes if n == 1 else no}\n"
        for card in CARDS
        for n, text in enumerate([card.wrong[0], card.answer, *card.wrong[1:]])
    ]
    assert read(save(f"{header}\n{''.join(rows)}")).cards == CARDS


@SAVED
@pytest.mark.parametrize(
    "text",
    [
        "Round,Question,Answer\nGolf,Who?,Els\n,Which?,Iron\nDarts,Top?,180\n,Bull?,50\n",
        "Question,Answer\nGolf,\nWho?,Els\nWhich?,Iron\nDarts,\nTop?,180\nBull?,50\n",
        "Round,Question,Answer\nGolf,,\n,Who?,Els\n,Which?,Iron\nDarts,,\n,Top?,180\n,Bull?,50\n",
        "Question,Answer\nRound 1: Golf,\nWho?,Els\nWhich?,Iron\nRound 2,Darts\nTop?,180\nBull?,50",
        "Round 1: Golf\nQuestion,Answer\nWho?,Els\nWhich?,Iron\n"
        "Round 2: Darts\nQuestion,Answer\nTop?,180\nBull?,50\n",
    ],
)
def test_a_round_that_is_named_once_holds_for_the_rows_below(save, text):
    deck = read(save(text))
    assert (deck.categories, deck.skipped) == ({"Golf": 2, "Darts": 2}, ())


def test_a_blank_category_stays_blank_where_other_rows_repeat_theirs():
    deck = read("Topic,Question,Answer\nGolf,Who?,Els\nGolf,Which?,Iron\n,Top?,180\n,Bull?,50\n")
    assert deck.categories == {"Golf": 2, "general": 2}


@pytest.mark.parametrize(
    "footer",
    [
        "Total,2",
        "Total points:,20",
        "Compiled by,Ann",
        "\nSource,Us",
        "Questions by Ann,May",
        "Quizmaster:,Ann",
        "Max score,2",
        "Round total,/2",
    ],
)
@pytest.mark.parametrize("header", ["Question,Answer\n", ""])
def test_a_footer_is_no_card(header, footer):
    deck = read(f"{header}Who?,Els\nWhich?,Iron\n{footer}\n")
    assert (answers(deck), "footer" in deck.skipped[0].reason) == (["Els", "Iron"], True)


def numbered(*keys):
    rows = (f"Hole {n}?,Ott,Els,Cobb,{key}\n" for n, key in enumerate(keys))
    return "question,option1,option2,option3,answer\n" + "".join(rows)


def test_keys_that_include_0_count_from_0():
    deck = read(numbered(0, 2, 1))
    assert (answers(deck), deck.warnings) == (["Ott", "Cobb", "Els"], ())


def test_keys_that_show_no_base_count_from_1_with_a_warning():
    deck = read(numbered(1, 2))
    assert (answers(deck), "--answer-as index" in deck.warnings[0]) == (["Ott", "Els"], True)
    assert read(numbered(1, 3)).warnings == ()


def test_quizizzs_template():
    deck = read(
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Image Link\n"
        "Who?,Multiple Choice,Ott,Els,Cobb,3,\n"
        "One under is a ___,Fill-in-the-Blank,birdie,birdy,,,\n"
        "Like golf?,Poll,Yes,No,,,\n"
        "Who is this?,Multiple Choice,Ott,Els,,1,https://example.org/7\n"
    )
    assert deck.cards == (
        Card("Who?", "Cobb", "general", ("Ott", "Els")),
        Card("One under is a ___", "birdie", "general", accept=("birdy",)),
    )
    assert_skipped(deck, {4: "poll", 5: "picture"})


@pytest.mark.parametrize(
    "text",
    [
        "Question;Picks;Answer\nWho?;A. Ott|B. Els;B\n",
        "Question;Possible answers;Correct\nWho?;Ott, Els;Els\n",
        'question;answers\nWho?;[{"text": "Ott", "correct": false}, {"text": "Els", "correct": 1}]',
        "question;options\nWho?;[{'text': 'Ott'}, {'text': 'Els', 'is_correct': True}]\n",
        "Question;Answer\nWho? A) Ott B) Els;B\n",
        "Question;Answer;Wrong\nWho?;B) Els;A) Ott\n",
        "Question;Answer\nWho? A) Ott B) Els;B) Els\n",
        "Question;Answer\nWho? a. Ott b. Els;Els\n",
        'Question;Options;Answer\nWho?;"1. Ott\n2. Els";Els\n',
        "Question;A;B;Answer\nWho?;A - Ott;B - Els;B\n",
        "MC\tWho?\tOtt\tincorrect\tEls\tcorrect\n",
    ],
)
def test_choices_are_found_wherever_they_are_listed(text):
    assert read(text).cards == (Card("Who?", "Els", "general", ("Ott",)),)


def test_bare_key_letters_are_no_answers():
    text = "Question,Answer\nWho?,B\nWhere?,A\nWhich vitamin?,D\n"
    assert_skipped(read(text), {2: "--answer-as text", 3: "--answer-as text"})
    assert answers(read(text, answer_as="text")) == ["B", "A", "D"]


def test_list_numbers_and_labels_are_taken_off_if_most_rows_have_them():
    assert pairs(read("1. Who?,A: Els\n2. Which?,A: Iron\n")) == [
        ("Who?", "Els"),
        ("Which?", "Iron"),
    ]
    assert read("1. FC Köln won what?,A cup\nWho?,Els\n").cards[0].question.startswith("1. FC")


def test_html_is_taken_off_unless_the_question_is_about_it():
    deck = read("Who is <i>he</i>?,<b>Els</b>\nWhich HTML tag is bold?,<b></b>\n")
    assert pairs(deck) == [("Who is he?", "Els"), ("Which HTML tag is bold?", "<b></b>")]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("How far?,Running,10,000,5000", "one number"),
        ("How far?,Running,42,195,40000", "one number"),
        ("Prize?,Golf,$1,000,$500", "one number"),
        ("Where?,Golf,Omaha, Nebraska,Tulsa", "comma"),
        ("Who won in 1970?,Brazil,Italy,Peru", "missing one"),
        ("Score?,Golf,3-Jul,4-0,5-0", "date"),
        ("What was the score?,Golf,4-0,07/03/2024,5-0", "date"),
        ("What was the score?,Golf,4-0,3 Feb,5-0", "date"),
        ("What was the score?,Golf,4-0,45385,5-0", "date"),
        ("Score?,Golf,03.Jan,4-0,5-0", "date"),
        ("Which formation?,Golf,04/04/2002,4-3-3,5-4-1", "date"),
        ("Who won the cup?,Golf,TBC,,", "still 'TBC'"),
        ("How many?,Golf,1.23E+15,4,5", "rounded"),
        ('And?,Golf,Els,"{""a"": 1}",Ott', "raw data"),
    ],
)
def test_a_row_whose_cells_have_slipped_or_changed_is_skipped(row, reason):
    deck = read(
        f"Question,Category,Answer,Wrong 1,Wrong 2\nTop?,Darts,180,150,160\n{row}\n"
        "When?,Golf,4-Jul,5-Jul,6-Jul\nWho?,Golf,Els,Ott,Cobb\nIs it?,Darts,Yes,No\n"
    )
    assert_skipped(deck, {3: reason})


def test_a_category_does_not_slip_into_the_wrong_answers():
    deck = read(
        "Question,Answer,Wrong 1,Wrong 2,Category\nWho?,Els,Ott,Cobb,Golf\n"
        "Which?,Iron,Wood,Golf\nTop?,180,150,160,Darts\n"
    )
    assert_skipped(deck, {3: "missing one"})


def test_every_column_that_is_not_used_is_named():
    (warning,) = read("ID,Question,Answer,Difficulty,Year,Empty\n1,Who?,Els,easy,2002,\n").warnings
    assert warning.startswith("not read: 'ID', 'Difficulty' and 'Year';")


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer 1,Answer 2,Answer 3,Answer 4\nWho?,Els,Ott,Cobb,Ruth\n",
        "Id,Question,Answer,Correct\n1,Who?,Els,yes\n",
        "Id,Question,Red,Blue,Green,Answer\n1,Who?,Ott,Els,Cobb,B\n",
        "Riddle,Answer,Wrong 1,Wrong 2\nWho?,Els,Ott,Cobb\n",
        "Who?,Els,Ott\n",
        "B,Who?,Ott,Els,Cobb\n",
        "Golf,2002,Who?,Els\n",
    ],
)
def test_the_flags_that_a_refusal_offers_work_on_that_file(text):
    with pytest.raises(Ambiguous) as refusal:
        read(text)
    advice = refusal.value.advice
    columns = tuple(re.search(r"--columns (\S+)", advice)[1].split(","))
    deck = read(text, columns=columns, header=True if "--header" in advice else None)
    assert (pairs(deck), deck.skipped) == ([("Who?", "Els")], ())


def test_spaces_round_a_cell_are_no_slip():
    deck = read(
        "Question,Answer,Wrong\nWho?,Els, Ott \nWhich?, Iron,Wood\nTop?,180,150\nBull?,50,25"
    )
    assert (len(deck.cards), deck.skipped) == (4, ())


def test_an_empty_row_does_not_make_two_rows_one_card():
    assert answers(read("Who?;Els;Ott;Cobb\nTop?;180\n\nWhich?;Iron;Wood\nBull?;50\n"))[1] == "180"


def test_a_short_header_with_no_question_column_is_not_a_card():
    with pytest.raises(Ambiguous, match="no question column"):
        read("Round,Answer\nGolf,Els\n")


def test_a_round_may_come_round_again():
    rows = [
        f"{name},Who won {n}?,Els\n,Who lost {n}?,Ott\n"
        for n, name in enumerate(["Golf", "Darts", "Golf"])
    ]
    assert read("Round,Question,Answer\n" + "".join(rows)).categories == {"Golf": 4, "Darts": 2}


def test_an_id_parts_two_questions_with_one_stem_and_a_row_for_each_choice():
    rows = ["1,Iron,1", "1,Bat,0", "2,Cue,0", "2,Wood,1"]
    deck = read(
        "question,question_id,option,correct\n"
        + "".join(f"Which of these?,{row}\n" for row in rows)
    )
    assert [(card.answer, card.wrong) for card in deck.cards] == [
        ("Iron", ("Bat",)),
        ("Wood", ("Cue",)),
    ]


def test_several_cut_numbers_do_not_pass_for_notes():
    deck = read("Question,Answer,Notes\nSeats?,90,000\nYards?,1,760\nWho?,Els,In 2002\n")
    assert_skipped(deck, {2: "one number", 3: "one number"})


def test_numbers_that_tell_choices_apart_are_no_labels():
    assert answers(read("Question,Answer,Wrong\nWhich league?,1. Liga,2. Liga\n")) == ["1. Liga"]


def test_answers_may_be_lined_up_with_extra_tabs():
    assert answers(read("Who?\t\t\tEls\nWhich club?\tIron\nTop?\t\t180\n")) == [
        "Els",
        "Iron",
        "180",
    ]


def test_numbered_rows_with_no_header_may_have_a_footer():
    deck = read("1,Who?,Els\n2,Which?,Iron\n,Total questions,2\n")
    assert (answers(deck), "footer" in deck.skipped[0].reason) == (["Els", "Iron"], True)


def test_blackboards_upload():
    deck = read(
        "MA\tWho?\tEls\tcorrect\tOtt\tincorrect\tErnie\tCorrect\nTF\tGolf has holes.\ttrue\n"
        "FIB\tOne under is a ___\tbirdie\tbirdy\nNUM\tHow many?\t18\nESS\tDiscuss.\n"
        "NUM\tHow far?\t42\t1\nMC\tWhere?\tTroon\tcorrect\tOmaha\n"
    )
    assert deck.cards == (
        Card("Who?", "Els", "general", ("Ott",), ("Ernie",)),
        Card("Golf has holes.", "True", "general", ("False",)),
        Card("One under is a ___", "birdie", "general", accept=("birdy",)),
        Card("How many?", "18", "general"),
    )
    assert_skipped(deck, {5: "'ESS'", 6: "'NUM'", 7: "each choice needs"})


def test_the_width_of_its_letters_does_not_make_another_category():
    assert read("Question,Answer,Topic\nWho?,Els,Golf\nWhich?,Iron,Ｇｏｌｆ\n").categories == {
        "Golf": 2
    }


def test_a_header_that_is_blank_in_every_column_read_names_none():
    deck = read("," * 120 + "x\nWho?,Els\nWhat?,Iron\n", header=True)
    assert answers(deck) == ["Els", "Iron"]
