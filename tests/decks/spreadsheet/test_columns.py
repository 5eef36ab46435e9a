"""What a table's columns hold, and which choice its answer column names."""

import pytest

import decks
from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, pairs, read

HEADER = "Question,A,B,C,Correct\n"


@pytest.mark.parametrize("header", [HEADER, "question,option 1,option 2,option 3,answer\n", ""])
@pytest.mark.parametrize(
    "keys",
    [
        ("Ruth", "iron"),
        ("B", "C"),
        ("b)", "(c)"),
        ("2", "3"),
        ("2.0", "3.0"),
        ("Option B", "Answer 3"),
    ],
)
def test_the_right_answer_is_text_a_letter_or_a_number(header, keys):
    deck = read(f"{header}Who?,Cobb,Ruth,Ott,{keys[0]}\nWhich?,Wood,Wedge,Iron,{keys[1]}\n")
    assert deck.cards == (
        Card("Who?", "Ruth", "general", ("Cobb", "Ott")),
        Card("Which?", "Iron", "general", ("Wood", "Wedge")),
    )


def test_labels_are_taken_off_the_choices():
    deck = read(f"{HEADER}Who?,A) Cobb,B) Ruth,C) Ott,B) Ruth\nAnd?,A. Rod,C. Young,,A. Rod\n")
    assert answers(deck) == ["Ruth", "A. Rod"]


@pytest.mark.parametrize(("other", "answer"), [("2", "3"), ("Ruth", "2")])
def test_other_rows_decide_whether_a_number_is_the_answer_itself(other, answer):
    deck = read(f"{HEADER}Outs?,4,3,2,2\nWho?,Cobb,Ruth,Ott,{other}\n")
    assert answers(deck) == [answer, "Ruth"]


def test_a_number_that_may_be_either_is_skipped_until_a_flag_settles_it():
    text = f"{HEADER}Outs?,4,3,2,2\nHalves?,1,2,3,2\n"
    assert_skipped(read(text), {2: "--answer-as"})
    assert answers(read(text, answer_as="number")) == ["3", "2"]
    assert answers(read(text, answer_as="text")) == ["2", "2"]


@pytest.mark.parametrize(
    "row", ["Outs?,4,5,6,3", "Outs?,Four,Five,Six,3", "Who?,Cobb,Ott,Mays,Ruth"]
)
def test_an_answer_missing_from_the_choices_is_not_taken_for_a_number(row):
    deck = read(f"{HEADER}Which?,Wood,Wedge,Iron,Iron\nWhere?,Tee,Green,Rough,Tee\n{row}\n")
    assert_skipped(deck, {4: "not one of the choices"})


@pytest.mark.parametrize("key", ["C", "D", "", "0", "9"])
def test_a_key_that_names_no_choice_is_skipped(key):
    assert_skipped(
        read(f"{HEADER}Who?,Cobb,Ruth,Ott,A\nTrue?,Yes,No,,{key}\n"), {3: "right answer"}
    )


def test_counting_from_zero_needs_a_flag_or_a_header_that_says_so():
    rows = "Who?,Cobb,Ruth,Ott,1\nWhich?,Wood,Wedge,Iron,0\n"
    with pytest.raises(DeckError, match="--answer-as index"):
        read(HEADER + rows)
    assert answers(read(HEADER + rows, answer_as="index")) == ["Ruth", "Wood"]
    assert answers(read(f"question,a,b,c,correct_index\n{rows}")) == ["Ruth", "Wood"]


def test_choices_with_no_answer_column_need_a_flag():
    text = "Question,Answer 1,Answer 2\nWho?,Ruth,Cobb\n"
    with pytest.raises(DeckError, match="--columns"):
        read(text)
    assert answers(read(text, columns=("question", "answer", "wrong"))) == ["Ruth"]


@pytest.mark.parametrize("choice", ["Both A and B", "A & B only", "Neither A nor B"])
def test_an_answer_that_names_other_choices_keeps_them_in_their_order(choice):
    deck = read(f"{HEADER}Who?,Cobb,Ruth,{choice},C\n")
    assert deck.cards == (Card("Who?", choice, "general", ("Cobb", "Ruth")),)


def test_an_answer_that_names_a_later_choice_cannot_be_played():
    assert_skipped(read(f"{HEADER}Who?,Cobb,A and C,Ruth,B\n"), {2: "must come after"})


def test_a_guess_at_the_columns_is_stated():
    deck = read("1,golf,Which?,Iron,Wood,Wedge\n2,baseball,Who?,Ruth,Cobb,Ott\n")
    assert deck.cards[0] == Card("Which?", "Iron", "golf", ("Wood", "Wedge"))
    assert "skip,category,question,answer,wrong,wrong" in deck.warnings[0]


def test_a_last_column_of_few_names_is_the_category():
    deck = read("".join(f"Hole {n}?,Par {n},{['golf', 'darts'][n % 2]}\n" for n in range(6)))
    assert deck.categories == {"golf": 3, "darts": 3}


@pytest.mark.parametrize(
    "text",
    ["Who?,Ruth,The Babe\nWhere?,Omaha,Nebraska\n", "Outs?,9,6,4,2\n", "B,Who?,Cobb,Ruth,Ott\n"],
)
def test_columns_that_could_mean_two_things_need_a_flag(text):
    with pytest.raises(DeckError, match="--columns"):
        read(text)


def test_a_header_in_an_unknown_language_is_not_made_a_card():
    text = "Küsimus,Vastus\nKes?,Ruth\nKus?,Omaha\n"
    assert_skipped(read(text), {1: "--no-header"})
    assert pairs(read(text, header=False))[0] == ("Küsimus", "Vastus")
    assert (len(read(text, header=True).cards), read(text, header=True).skipped) == (2, ())


def test_a_first_card_that_mentions_questions_is_not_a_header():
    assert (
        len(read("Who was the Answer?,Iverson\nQuestion time,Correct\n", header=False).cards) == 2
    )
    assert len(read("Which question?,The Answer\nWho?,Ruth\n").cards) == 2


def test_an_unknown_column_name_is_refused():
    with pytest.raises(DeckError, match="not 'riddle'"):
        read("Who?,Ruth\n", columns=("riddle", "answer"))


@pytest.mark.parametrize("above", ["Exported,2024-05-01\n\n", "Pub quiz,March\nHost,Ann Lee\n,\n"])
def test_notes_about_the_file_above_a_gap_are_not_made_cards(above):
    assert answers(read(f"{above}Who?,Ruth\nWhere?,Omaha\n")) == ["Ruth", "Omaha"]


def test_a_first_card_need_not_be_asked_as_a_question():
    assert answers(read("Name a club,Iron\n\nWho?,Ruth\nWhere?,Omaha\n"))[0] == "Iron"


@pytest.mark.parametrize("heading", ["Correct (1-3)", "Answer number", "Correct answer #"])
def test_a_heading_may_say_that_answers_are_numbered(heading):
    assert answers(read(f"Question,A,B,C,{heading}\nOuts?,4,3,2,2\n")) == ["3"]


def test_two_columns_that_may_each_be_the_answer_need_a_flag():
    with pytest.raises(DeckError, match="--columns"):
        read("Question,Answer,Correct\nWho?,Ruth,yes\n")


def test_a_cell_holds_a_list_under_a_plural_heading():
    row = 'Who?,Ruth,"Cobb, Ott"\n'
    assert read(f"Question,Answer,Wrong answers\n{row}").cards[0].wrong == ("Cobb", "Ott")
    assert read(f"Question,Answer,Wrong answer\n{row}").cards[0].wrong == ("Cobb, Ott",)


def test_a_time_limit_before_the_key_is_not_a_choice():
    assert read("Who?,Cobb,Ruth,20,2\nWhich?,Iron,Wood,30,1\n").cards[0].wrong == ("Cobb",)


def test_every_answer_may_be_put_as_a_question():
    assert answers(read("category,clue,response\nbats,He hit 60,Who is Ruth?\n")) == [
        "Who is Ruth?"
    ]


def test_a_markdown_table_is_a_table():
    assert pairs(read("| Question | Answer |\n|---|:---|\n| Who? | Ruth |\n")) == [("Who?", "Ruth")]


@pytest.mark.parametrize("term", ["Birdie", "In golf, a birdie"])
def test_two_columns_with_no_header_are_read_with_a_warning(tmp_path, term):
    file = tmp_path / "terms.csv"
    file.write_text(f"{term},One under par\n{term} twice,Two under par\n")
    (warning,) = decks.load(file).warnings
    assert "no header, so the columns were taken as question,answer" in warning
    named = decks.load(file, hints=decks.Hints(columns=("question", "answer")))
    assert not named.warnings


@pytest.mark.parametrize("card", [("Front nine", "Back nine"), ("Front court", "Right field")])
def test_a_card_of_sporting_words_is_not_a_header(card):
    cards = [("Eagle", "Two under"), card, ("Ace", "One")]
    assert pairs(read("".join(f"{front}\t{back}\n" for front, back in cards))) == cards


@pytest.mark.parametrize(
    "below",
    [
        "QUESTION,ANSWER\nWhere?,Omaha",
        "Answer,Question\nOmaha,Where?",
        "Question,Notes,Answer\nWhere?,In June,Omaha",
    ],
)
def test_a_table_pasted_under_another_has_its_own_header(below):
    deck = read(f"Question,Answer\nWho?,Ruth\n\n{below}\n")
    assert (pairs(deck), deck.skipped) == ([("Who?", "Ruth"), ("Where?", "Omaha")], ())


@pytest.mark.parametrize(
    "text",
    [
        "QUESTION,OPTIONA,OPTIONB,OPTIONC,CORRECTANSWER\nWho?,Ruth,Cobb,Ott,A",
        "Question?,A,B,C,Answer?\nWho?,Ruth,Cobb,Ott,A",
        "Question,B,A,C,Correct\nWho?,Cobb,Ruth,Ott,A",
        "Correct,Option 3,Option 2,Option 1,Question\n1,Ott,Cobb,Ruth,Who?",
        "question,choice0,choice1,choice2,answer\nWho?,Ruth,Cobb,Ott,0",
    ],
)
def test_a_key_names_the_choice_that_is_headed_so(text):
    assert read(text).cards == (Card("Who?", "Ruth", "general", ("Cobb", "Ott")),)


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("Question,Red,Blue,Green,Answer\nWho?,Cobb,Ruth,Ott,B", "--columns"),
        ("question,choice0,choice1,choice2,answer\nWho?,Cobb,Ruth,Ott,1", "--answer-as"),
    ],
)
def test_a_key_that_the_header_leaves_in_doubt_needs_a_flag(text, flag):
    with pytest.raises(DeckError, match=flag):
        read(text)


def test_a_key_whose_letter_and_text_disagree_is_skipped():
    assert_skipped(read(f"{HEADER}Who?,Cobb,Ruth,Ott,A) Ruth\n"), {2: "'A) Ruth'"})


@pytest.mark.parametrize(
    "cell",
    [
        "['Pel\\xe9', 'Ruth', \"O'Neal\"]",
        '["Pel\\u00e9","Ruth","O\'Neal"]',
        "A) Pelé B) Ruth C) O'Neal",
        "Pelé,Ruth,O'Neal",
        "Pelé / Ruth / O'Neal",
    ],
)
@pytest.mark.parametrize("key", ["Ruth", "B"])
def test_the_choices_may_share_a_cell(cell, key):
    deck = read(f"Question\tOptions\tAnswer\nWho?\t{cell}\t{key}\n")
    assert deck.cards == (Card("Who?", "Ruth", "general", ("Pelé", "O'Neal")),)


def test_choices_that_cannot_be_told_apart_are_not_one_wrong_choice():
    deck = read("Question,Options,Answer\n" + "".join(f"{n}?,Cobb Ruth,Ruth\n" for n in "xyz"))
    assert_skipped(deck, dict.fromkeys([2, 3, 4], "share a cell"))


def test_a_list_is_not_parted_inside_a_name_or_a_number():
    deck = read('Question,Answer,Wrong answers\nWho?,Ruth,"Griffey, Jr., Ott"\nFans?,9,"1,500"\n')
    assert [card.wrong for card in deck.cards] == [("Griffey, Jr.", "Ott"), ("1,500",)]


def test_a_star_marks_the_right_choice_only_if_it_does_in_most_rows():
    assert answers(read("Who?,Cobb,*Ruth,Ott\nWhich?,Wood,Wedge,Iron*\n")) == ["Ruth", "Iron"]
    assert answers(read("Film?,42,61*,Rudy\nWhich?,Iron,Wood,Wedge\n")) == ["42", "Iron"]


def test_a_round_is_the_category_only_if_there_is_no_other():
    assert read("Round,Topic,Question,Answer\n1,Golf,Who?,Els\n").categories == {"Golf": 1}


def test_a_row_with_a_picture_is_skipped_and_the_column_is_mentioned():
    text = "Question,Answer,Image\nWho is this?,Els,els.png\nWho?,Ott,none\n"
    deck = read(text)
    assert_skipped(deck, {2: "picture"})
    assert (answers(deck), "'Image'" in deck.warnings[0]) == (["Ott"], True)
    assert answers(read(text, columns=("question", "answer", "skip"))) == ["Els", "Ott"]


def test_every_row_of_cells_above_the_header_is_mentioned():
    deck = read("Who?,Ruth\nName a club,Iron\nQuestion,Answer\nWhere?,Omaha\n")
    assert_skipped(deck, {1: "above the header"})
    assert "line 2 stands above" in deck.warnings[0]


@pytest.mark.parametrize(
    "key", ["Correct Answer(S)  Choose One", "Correct Answer（s）（Answer #）"]
)
def test_a_hint_in_a_heading_may_be_in_any_case_or_width(key):
    deck = read(
        f"Question Max 120 Characters,Answer 1,Answer 2（Optional）,{key}\nWho?,Ott,Els,2\n"
    )
    assert (deck.cards, deck.warnings) == ((Card("Who?", "Els", "general", ("Ott",)),), ())


def test_a_header_with_no_question_column_is_not_a_card():
    with pytest.raises(DeckError, match="no question column"):
        read("Answer,Wrong 1,Wrong 2,Wrong 3\nRuth,Ott,Els,Cobb\n")


def test_a_full_stop_does_not_make_another_category():
    deck = read("question,answer,category\nWho?,Els,Golf\nWhich?,Iron,golf.\n")
    assert deck.categories == {"Golf": 2}


@pytest.mark.parametrize(
    ("cell", "choices"),
    [
        ("{30,10,20,40}", ("30", "10", "20", "40")),
        ('{"Ott","Els","Cobb","Ruth"}', ("Ott", "Els", "Cobb", "Ruth")),
        ("['Pelé', .400, -1.50]", ("Pelé", ".400", "-1.50")),
        (r"['AC\DC', 'Ott']", (r"AC\DC", "Ott")),
    ],
)
@pytest.mark.filterwarnings("error")
def test_choices_listed_in_one_cell_keep_their_order_and_their_digits(cell, choices):
    [card] = read(f"question\toptions\tanswer\nWhich?\t{cell}\tA\n").cards
    assert (card.answer, *card.wrong) == choices
