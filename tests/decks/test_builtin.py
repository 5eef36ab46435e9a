"""The built-in questions, held to every standard that can be counted."""

import re
from collections import Counter
from importlib.resources import files

import pytest
from attrs import evolve
from rapidfuzz import fuzz, process

from decks import load, suggest
from engine.trivia.judge import spelling
from engine.trivia.judge.numerals import terms

DECK = load("trivia")
SPORTS = ("baseball", "basketball", "football", "golf")


def words(text):
    return re.findall(r"\w+", text.lower())


def test_there_are_144_cards_for_each_sport_and_none_is_skipped():
    assert DECK.categories == dict.fromkeys(SPORTS, 144)
    assert (DECK.skipped, DECK.warnings) == ((), ())


def test_each_card_has_three_wrong_choices_a_level_and_a_note():
    assert [c for c in DECK.cards if len(c.wrong) != 3 or not c.level or not c.note] == []


@pytest.mark.parametrize(("sport", "least"), list(zip(SPORTS, (12, 48, 48, 12), strict=True)))
def test_the_college_game_has_its_share(sport, least):
    assert sum(card.category == sport and card.level == "college" for card in DECK.cards) >= least


@pytest.mark.parametrize("sport", SPORTS)
def test_two_fifths_are_about_the_rules(sport):
    rules = load(str(files("decks") / "builtin" / "trivia" / f"{sport}-rules.deck"))
    assert rules.categories[sport] >= 0.4 * 144


def share_right(cards, measure, place):
    """How often it pays to sort the choices by a measure and pick one place. Ties are shared."""
    wins = 0
    for card in cards:
        sizes = sorted(map(measure, (card.answer, *card.wrong)))
        wins += (sizes[place] == measure(card.answer)) / sizes.count(sizes[place])
    return wins / len(cards)


def first_number(text):
    found = terms(spelling.words(text), spoken=False)
    return next((term for term in found if not isinstance(term, str)), None)


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("sport", SPORTS)
def test_the_length_of_a_choice_gives_nothing_away(sport, place):
    cards = [card for card in DECK.cards if card.category == sport]
    assert share_right(cards, len, place) == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("place", range(4))
def test_the_right_number_is_as_often_an_outer_one_as_a_middle_one(place):
    cards = [c for c in DECK.cards if None not in map(first_number, (c.answer, *c.wrong))]
    assert share_right(cards, first_number, place) == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize(
    "wording", ["no penalty", "no (penalty|violation|relief)|^(play on|nothing|none)$"]
)
def test_a_choice_that_lets_you_off_is_right_by_chance(wording):
    says = re.compile(wording, re.IGNORECASE).search
    offered = [card for card in DECK.cards if any(map(says, (card.answer, *card.wrong)))]
    right = [card for card in offered if says(card.answer)]
    assert len(right) / len(offered) == pytest.approx(0.25, abs=0.05)


def test_each_card_works_without_its_choices():
    needs_choices = re.compile(r"(?i)\bof (these|the following|the above)\b")
    texts = [text for card in DECK.cards for text in (card.question, card.answer, *card.wrong)]
    assert list(filter(needs_choices.search, texts)) == []


def test_no_question_is_nearly_another():
    questions = [" ".join(sorted(words(card.question))) for card in DECK.cards]
    for place, question in enumerate(questions):
        assert not process.extractOne(
            question, questions[:place], scorer=fuzz.ratio, score_cutoff=90
        )


def test_no_opening_runs_from_a_template():
    openings = Counter(" ".join(words(card.question)[:5]) for card in DECK.cards)
    assert [opening for opening, count in openings.items() if count > 0.03 * 576] == []


def test_every_answer_and_accepted_spelling_is_suggested_right_however_it_is_typed():
    spellings = [(card, text) for card in DECK.cards for text in (card.answer, *card.accept)]
    assert [text for card, text in spellings if not suggest(card, f"{text.upper()}!")] == []


def test_no_wrong_choice_passes_even_for_a_slip():
    unguarded = [(evolve(card, wrong=()), text) for card in DECK.cards for text in card.wrong]
    assert [(card.answer, text) for card, text in unguarded if suggest(card, text)] == []
