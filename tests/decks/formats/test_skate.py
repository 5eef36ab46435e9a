"""The built-in skate deck, and a crew's own."""

import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import decks
from decks import DeckError, load
from decks.formats.skate import read_skate, write_skate
from engine.skate import Card, Kind
from engine.skate.cards import OBSTACLE, STANCE, TRICK, WEIRD
from engine.skate.phrase import phrase
from tests.decks.files import read

HEAD = "sideline skate deck 1\n\n"
TEXT = (Path(decks.__file__).parent / "builtin" / "skate.deck").read_text(encoding="utf-8")
DECK = load("skate")
NAMED = {card.name: card for card in DECK.cards}


def pile(kind):
    return [card for card in DECK.cards if card.pile == kind]


def test_the_built_in_deck_has_no_mistake_and_no_card_twice():
    assert (DECK.kind, DECK.skipped, DECK.warnings) == ("skate", (), ())
    assert len(set(DECK.cards)) == len(DECK.cards)


@pytest.mark.parametrize(
    ("kind", "cards", "beginners"),
    [(TRICK, 60, 20), (STANCE, 16, 8), (OBSTACLE, 24, 0), (WEIRD, 30, 0)],
)
def test_each_pile_is_full_and_has_combos_and_stars(kind, cards, beginners):
    assert len(pile(kind)) >= cards
    assert sum(card.beginner for card in pile(kind)) >= beginners
    assert any(card.combo for card in pile(kind))
    assert any(card.star for card in pile(kind))
    assert all(card.how for card in pile(kind))


def test_targets_follow_real_difficulty():
    ladder = "Ollie", "Pop shove-it", "Boardslide", "Kickflip", "Backside flip", "Tre flip"
    assert [NAMED[name].target for name in (*ladder, "Laser flip")] == list(range(3, 10))


def test_the_cards_read_as_a_skater_would_say_them():
    cards = [NAMED[name] for name in ("Kickflip", "Jazz hands", "Stairs", "Switch")]
    assert phrase(cards) == "switch kickflip down the stairs, with jazz hands"


def test_no_trick_and_stance_that_go_together_stutter():
    for trick, stance in product(pile(TRICK), pile(STANCE)):
        if not trick.contradicts(stance):
            said = phrase([trick, stance])
            assert not re.search(r"\b(\S+) \1\b|nollie ollie|side .*side |180 .*180", said)


@pytest.mark.parametrize(
    ("one", "other", "contradict"),
    [
        ("50-50 grind", "Flat ground", True),
        ("Manual", "Stairs", True),
        ("Half Cab", "Switch", True),
        ("Fakie", "Nollie", True),
        ("Opera", "Library", True),
        ("50-50 grind", "Ledge", False),
        ("Kickflip", "Stairs", False),
    ],
)
def test_contradictions_are_stated_as_data(one, other, contradict):
    assert NAMED[one].contradicts(NAMED[other]) == contradict


def test_a_written_deck_reads_back_the_same():
    assert read_skate(write_skate(DECK.cards)).cards == DECK.cards


def test_the_example_in_the_opening_comment_is_a_card():
    example = "\n".join(re.findall(r"(?m)^#     ((?:trick|how|target): .*)", TEXT))
    assert [card.name for card in read_skate(HEAD + example).cards] == ["Kickflip"]


def test_a_crews_card_needs_only_a_name_and_a_number():
    deck = read_skate(HEAD + "Trick: Sal flip\nTarget: 7\n\nweird: In a cape\nadds: +1\nhow:")
    assert deck.cards == (
        Card(TRICK, "Sal flip", target=7, adds=3),
        Card(WEIRD, "In a cape", adds=1),
    )


@pytest.mark.parametrize(
    ("star", "field", "value"),
    [
        ("attempts +2", "extra_attempts", 2),
        ("attempts -1", "extra_attempts", -1),
        ("attempts 2", "fixed_attempts", 2),
        ("limit 5", "limit", 5),
        ("must draw WEIRD", "must_draw", Kind.WEIRD),
        ("must not draw stance", "must_not_draw", Kind.STANCE),
        ("Double", "double", True),
        ("free refusal", "free_refusal", True),
    ],
)
def test_each_star_is_read(star, field, value):
    (card,) = read_skate(f"{HEAD}trick: Ollie\ntarget: 3\nstar: {star}").cards
    assert getattr(card, field) == value


@pytest.mark.parametrize(
    ("stanza", "line", "expected"),
    [
        ("name: Ollie", 3, "a card to start with 'trick:', 'stance:', 'obstacle:' or 'weird:'"),
        ("trick:\ntarget: 3", 3, "one plain line of 1 to 30 characters"),
        ("trick: Ollie", 3, "a line 'target:'"),
        ("stance: Fakie", 3, "a line 'adds:'"),
        ("trick: Ollie\ntarget: 12", 4, "a number from 3 to 9"),
        ("trick: Ollie\ntarget: easy", 4, "a number from 3 to 9"),
        ("trick: Ollie\ntarget 3", 4, "'key: value'"),
        ("trick: Ollie\ntraget: 3", 4, "'key: value', where the key is target, adds"),
        ("trick: Ollie\ntarget: 3\ntarget: 4", 5, "this only once, and line 4 has it"),
        ("trick: Ollie\ntarget: 3\ntrick: Manual", 5, "a blank line before the next card"),
        ("trick: Ollie\ntarget: 3\nplace: last", 5, "this on a STANCE card only"),
        ("stance: Fakie\nadds: 5", 4, "a number from 0 to 4"),
        ("stance: Fakie\nadds: 1\ntarget: 4", 5, "none, since only a TRICK card has a target"),
        ("stance: Fakie\nadds: 1\nmarks: star", 5, "beginner or combo"),
        ("stance: Fakie\nadds: 1\nplace: middle", 5, "first, before, after or last"),
        ("stance: Fakie\nadds: 1\nstar: no hands", 5, "'attempts +1', "),
        ("stance: Fakie\nadds: 1\nstar: limit 9", 5, "a number from 5 to 6"),
        ("stance: Fakie\nadds: 1\nstar: must draw two", 5, "trick, stance, obstacle or weird"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_what_was_expected(stanza, line, expected):
    deck = read_skate(f"{HEAD}{stanza}\n\ntrick: Manual\ntarget: 4")
    (skipped,) = deck.skipped
    assert (skipped.line, [card.name for card in deck.cards]) == (line, ["Manual"])
    assert f": expected {expected}" in skipped.reason


def test_a_tag_that_no_card_has_and_a_missing_trick_pile_get_warnings():
    no_trick, no_tag = read_skate(HEAD + "obstacle: Flat\nadds: 0\nnever with: gring").warnings
    assert "no TRICK card" in no_trick
    assert "'gring'" in no_tag


def test_no_break_spaces_are_spaces():
    assert read(TEXT.replace(" ", "\N{NO-BREAK SPACE}")).cards == DECK.cards


def test_colour_codes_are_not_part_of_a_line():
    assert read(HEAD + "\x1b[32mtrick: Ollie\x1b[0m\ntarget: 3").cards[0].name == "Ollie"


def test_a_deck_from_a_newer_release_is_refused():
    with pytest.raises(DeckError, match="upgrade"):
        read_skate("sideline skate deck 2\n")


LINES = sorted({line for line in TEXT.splitlines()[1:] if not line.startswith(("#", "how", "say"))})
KEYS = sorted({line.partition(":")[0] for line in LINES})
ANY_LINE = st.sampled_from(LINES) | st.builds("{}: {}".format, st.sampled_from(KEYS), st.text())


@given(st.lists(st.lists(ANY_LINE, max_size=3), max_size=6))
def test_whatever_is_read_can_be_played_and_written(stanzas):
    text = "\n\n".join("\n".join(["stance: Any", "adds: 1", *lines]) for lines in stanzas)
    cards = read_skate(HEAD + text).cards
    assert not [fault for card in cards for fault in card.faults()]
    assert read_skate(write_skate(cards)).cards == cards


def test_a_deck_without_its_first_line_is_not_read_as_questions():
    with pytest.raises(DeckError, match="'sideline skate deck 1'"):
        read("trick: Ollie\ntarget: 3\n\ntrick: Manual\ntarget: 4\n")
