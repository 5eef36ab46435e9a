import pytest

from tests.decks.files import assert_skipped, pairs, read

CARDS = [
    ("Eagle", "Two under par, on one hole"),
    ("Pick-six", "An interception run back to score"),
    ("In 1927, he hit 60", "Babe Ruth"),
    ("Bunt", "A tap; no swing"),
]


@pytest.mark.parametrize("side", ["\t", ",", " - ", "::", " = ", "|", "###", "@"])
@pytest.mark.parametrize("card", ["\n", ";", "\n\n", ";\n", "~~"])
@pytest.mark.parametrize("ended", [True, False])
def test_the_players_separators_are_found(side, card, ended):
    deck = read(card.join(map(side.join, CARDS)) + card * ended)
    assert (pairs(deck), deck.skipped) == (CARDS, ())


def test_a_blank_line_between_cards_lets_a_definition_have_several_lines():
    deck = read("Eagle\tTwo under\npar\n\nBunt\tA tap\n\nBalk\t\n\nAce\tOne\n")
    assert pairs(deck) == [("Eagle", "Two under par"), ("Bunt", "A tap"), ("Ace", "One")]
    assert_skipped(deck, {6: "no right answer"})


def test_a_card_that_holds_its_separator_twice_is_skipped():
    deck = read("Eagle - Two under\nBunt - A tap\nAce - One\nScore - 7 - 3\n")
    assert len(deck.cards) == 3
    assert_skipped(deck, {4: "separator"})


def test_flags_name_separators_that_could_not_be_guessed():
    deck = read("Eagle IS Two under NEXT Bunt IS A tap", separator=" IS ", card_separator=" NEXT ")
    assert pairs(deck) == [("Eagle", "Two under"), ("Bunt", "A tap")]


def test_quotes_are_ordinary_characters_when_the_format_is_named():
    assert pairs(read('"Yogi"\tBerra\n', format="quizlet")) == [('"Yogi"', "Berra")]


def test_comments_above_a_table_do_not_pass_for_cards_and_their_separators():
    deck = read("# Saved: today\n# Source: me\nEagle,Two under\nBunt,A tap\n")
    assert pairs(deck) == [("Eagle", "Two under"), ("Bunt", "A tap")]


@pytest.mark.parametrize(
    "card", ["{}\n{}\n\n", "Q: {}\nA: {}\n\n", "Q1. {}\nA1. {}\n\n", "1. {}\nAnswer: {}\n\n"]
)
def test_a_line_end_may_part_the_two_sides(card):
    assert pairs(read("".join(card.format(*pair) for pair in CARDS))) == CARDS


def test_a_side_of_several_lines_is_not_cut_short():
    deck = read(
        "Eagle\tTwo under\npar\nBunt\tA tap\nWho?\na) Ott\nb) Els\tB\nAce\tOne\nPar\tEven\n"
    )
    assert pairs(deck) == [("Bunt", "A tap"), ("Ace", "One"), ("Par", "Even")]
    assert_skipped(deck, dict.fromkeys([1, 2, 4, 5, 6], "several lines"))


def test_a_header_or_a_flag_says_which_side_is_the_question():
    text, cards = "Two under,Eagle;A tap,Bunt", [("Eagle", "Two under"), ("Bunt", "A tap")]
    assert pairs(read(text, columns=("answer", "question"))) == cards
    assert pairs(read(f"Definition,Term;{text}")) == cards


@pytest.mark.parametrize("card", ["\n", "\n\n"])
@pytest.mark.parametrize("dash", [" – ", "\xa0-\xa0"])
def test_a_dash_that_a_word_processor_changed_still_parts_the_sides(card, dash):
    assert pairs(read(card.join(map(" - ".join, CARDS)).replace(" - ", dash, 1))) == CARDS


@pytest.mark.parametrize(("side", "card"), [("\t", ";"), (",", ";"), (" - ", "|")])
@pytest.mark.parametrize("padding", range(0, 40, 5))
def test_a_long_set_on_one_line_does_not_pair_each_answer_with_the_next_question(
    side, card, padding
):
    cards = [(f"Who won game {n}?", f"Player {n}{'s' * padding}") for n in range(300)]
    assert pairs(read(card.join(map(side.join, cards)))) == cards


def test_a_first_card_with_one_side_does_not_swap_the_separators():
    deck = read("Balk;" + ";".join(map("\t".join, CARDS)))
    assert pairs(deck) == CARDS
    assert_skipped(deck, {1: "no right answer"})


def test_one_quotation_does_not_make_every_comma_a_separator():
    cards = [(f"In game {n}, who won?", "Ott") for n in range(9)] + [('Who said, "Hi"?', "Mays")]
    assert pairs(read("\n".join(map(",".join, cards)))) == cards


def test_two_rare_signs_are_not_taken_for_the_separators():
    cards = [(f"Who won game {n}?", "Ott") for n in range(200)]
    cards[10:13] = [("A/B?", "x"), ("C & D?", "x"), ("E/F?", "x")]
    assert pairs(read(";".join(map("\t".join, cards)))) == cards


@pytest.mark.parametrize("card", ["{},{}\n", "{} - {}\n", "{} - {}\n\n", "{}*{}\n", "{}:\n- {}\n"])
@pytest.mark.parametrize(
    "cards",
    [
        [("1966", "England"), ("1970", "Brazil"), ("1974", "Germany")],
        [("A", "Alpha"), ("B", "Bravo"), ("C", "Charlie")],
        [("Name a club", "Iron"), ("Give the top score", "180"), ("Key", "The lane")],
        [("Who won?", "Els"), ("Top score?", "180"), ("Longest club", "Driver")],
    ],
)
def test_flash_cards_that_resemble_a_typed_quiz_or_a_footer_are_read_whole(card, cards):
    assert pairs(read("".join(card.format(*pair) for pair in cards))) == cards
