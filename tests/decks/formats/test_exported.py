import pytest
from hypothesis import given
from hypothesis import strategies as st

from decks import DeckError, load
from decks.formats import editable, json_files
from decks.questions.drafts import Draft
from decks.questions.validation import validate
from tests.decks.files import answers, assert_skipped, read

LINE = '{"question": "Who?", "answer": "Ruth"}\n'
WRITERS = [editable.write, lambda cards: "".join(json_files.write(cards))]
TEXT = st.text(max_size=12) | st.sampled_from(["#1", "a: b", '"results":', "\xa0x", "&amp;", "\\"])
LIST = st.lists(TEXT, max_size=3)
DRAFTS = st.builds(Draft, TEXT, TEXT, LIST, LIST, TEXT, st.sampled_from(["", "pro"]), TEXT)


@pytest.mark.parametrize("write", WRITERS, ids=["text", "json"])
@given(st.lists(DRAFTS, max_size=4))
def test_any_cards_read_back_the_same(write, drafts):
    cards = validate(enumerate([*drafts, Draft("Who?", "Ruth")])).cards
    deck = read(write(cards))
    assert (deck.cards, deck.skipped, deck.warnings) == (cards, (), ())


@pytest.mark.parametrize("write", WRITERS, ids=["text", "json"])
def test_the_built_in_deck_reads_back_the_same(write):
    cards = load("trivia").cards
    assert read(write(cards)).cards == cards


def test_a_first_line_may_give_the_version():
    deck = read('{"sideline": "trivia deck", "version": 1}\n' + LINE)
    assert (answers(deck), deck.skipped) == (["Ruth"], ())
    with pytest.raises(DeckError, match="newer Sideline"):
        read('{"sideline": "trivia deck", "version": 2}\n' + LINE)


def test_a_bad_line_costs_one_card():
    deck = read(
        '{"question": "Cut\n\n{"question": "A?", "options": ["x", "y"], "answer": "C"}\n[7]\n'
        '{"question": "B?", "answer": "x", "answer": "y"}\n' + LINE
    )
    assert_skipped(
        deck, {1: "broken JSON", 3: "not one of the choices", 4: "object", 5: "one value"}
    )
    assert answers(deck) == ["Ruth"]


def test_a_key_that_changes_nothing_is_mentioned():
    deck = read('{"id": 7, "question": "Who?", "answer": "Ruth"}')
    assert (answers(deck), deck.warnings) == (["Ruth"], ("the key 'id' was not read",))
