import pytest

from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, read

FIRST = "sideline trivia deck 1\n"


def test_a_category_stanza_holds_until_the_next_and_a_card_may_have_its_own():
    deck = read(
        f"# Mine\n{FIRST}\nquestion: A?\nanswer: a\n\ncategory: golf\n\nquestion: B?\nanswer: b\n\n"
        "category: darts\nquestion: C?\nanswer: c\n \nquestion: D?\nanswer: d\n"
    )
    assert [card.category for card in deck.cards] == ["general", "golf", "darts", "golf"]


def test_values_need_no_quoting_and_keys_ignore_case():
    deck = read(
        f'{FIRST}Question : Time: "3:59"?\n# Checked\n ANSWER:#1\naccept: one\nwrong: 2\nwrong: 3\n'
        "level: College\nnote: A &amp; B\n"
    )
    card = Card('Time: "3:59"?', "#1", "general", ("2", "3"), ("one",), "college", "A &amp; B")
    assert deck.cards == (card,)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("question: A?", "no 'answer:'"),
        ("question: A?\nanswer: a\nworng: b", "line 5 has the key 'worng'"),
        ("question: A\nlong one?\nanswer: a", "line 4 is not 'key: value'"),
        ("question: A?\nanswer: a\nquestion: B?\nanswer: b", "blank line"),
        ("question: A?\nanswer: a\nlevel: hard", "pro or college"),
    ],
)
def test_a_faulty_stanza_is_skipped(lines, reason):
    deck = read(f"{FIRST}\n{lines}\n\nquestion: Z?\nanswer: z\n")
    assert_skipped(deck, {3: reason})
    assert answers(deck) == ["z"]


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ("sideline trivia deck 2", "newer Sideline"),
        ("sideline trivia deck", "version"),
        ("sideline chess deck 1", "no 'chess' decks"),
        ("", "first line must be 'sideline trivia deck 1'"),
    ],
)
def test_the_first_line_must_name_a_kind_and_version_that_are_known(first, reason):
    with pytest.raises(DeckError, match=reason):
        read(f"{first}\n\nquestion: A?\nanswer: a\n", format=None if first else "sideline")


def test_a_deck_that_has_lost_its_first_line_is_read_as_a_typed_quiz():
    deck = read("category: golf\n\nquestion: Who?\nanswer: Els\naccept: Ernie\nwrong: Ott\n")
    assert deck.cards == (Card("Who?", "Els", "golf", ("Ott",), ("Ernie",)),)
