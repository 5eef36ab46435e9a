"""Which cards are one question, and which only share a stem."""

import pytest

from decks import merge
from tests.decks.files import answers, assert_skipped, read

HEADER = "question,answer,wrong,accept\n"


@pytest.mark.parametrize(
    "rows",
    [
        "Which of these is a club?,Iron,Bat\nWhich of these is a club?,Wedge,Cue\n",
        "Which of these is a club?,Iron,Bat\nWhich of these is a club?,Iron,Cue\n",
        "Name a club.,Iron,Bat\nName a club.,Wedge,Cue\n",
    ],
)
def test_cards_with_one_stem_and_different_choices_are_both_kept(rows):
    deck = read(HEADER + rows)
    assert (len(deck.cards), deck.skipped) == (2, ())
    merged = merge([read(HEADER + row) for row in rows.splitlines()])
    assert (merged.cards, merged.warnings) == (deck.cards, ())


@pytest.mark.parametrize(
    "rows",
    [
        "Which of these won?,Els,Ott\nWhich of these won?,Ott,Els\n",
        "Who won?,Els,Ott|Cobb\nWho won?,Ott,Els|Ruth\n",
        "Who won?,Els,Cobb\nWho won?,Ott,\n",
    ],
)
def test_cards_that_contradict_each_other_are_both_skipped(rows):
    assert_skipped(read(HEADER + rows), {2: "different answers", 3: "different answers"})


def test_a_repeat_with_other_wrong_choices_is_still_a_repeat():
    deck = read(f"{HEADER}Who won?,Els,Ott\nWho won?,Els,Cobb\n")
    assert_skipped(deck, {3: "repeats line 2"})


@pytest.mark.parametrize("again", ["Ernie Els,,Els", "Els,,Ernie Els"])
def test_a_repeat_that_adds_a_spelling_is_merged(again):
    deck = read(f"{HEADER}Who?,Ernie Els,,Big Easy\nWho?,{again}\n")
    assert (answers(deck), deck.cards[0].accept) == (["Ernie Els"], ("Big Easy", "Els"))
    assert deck.skipped == ()
