"""Skate in words."""

import re
from fractions import Fraction

from attrs import evolve

from decks.formats.skate import read_skate
from engine import GAMES
from tests.engine.skate.positions import OBSTACLE, STANCE, TRICK, WEIRD, Match, real
from tests.tui.games.skate.playing import BUILT_IN, DECK, KICKFLIP, REAL, SWITCH
from tui.games.skate import PRESENTER
from tui.presentation.commentary import format_percent
from tui.presentation.registry import rules_text

NAMES = "Ann", "Bo", "Cy"


def prompt(match):
    return list(PRESENTER.prompt(match.state, NAMES))


def story(match):
    return [line for e in match.events for line in PRESENTER.tell(e, match.state, NAMES)]


def checklist(**options):
    return PRESENTER.checklist(GAMES["skate"].settle(options), BUILT_IN)


def test_only_a_certainty_reads_as_one():
    chances = 0, Fraction(1, 1000), Fraction(1, 2), Fraction(999, 1000), 1
    assert [*map(format_percent, chances)] == ["0%", "1%", "50%", "99%", "100%"]


def test_the_prompt_gives_the_odds_now_and_after_each_draw():
    stances = SWITCH, evolve(SWITCH, adds=0), evolve(SWITCH, never_with=("air",))
    assert prompt(Match(KICKFLIP, rest=stances).draw(TRICK)) == [
        "Ann, the trick is kickflip, for 1 card. 1 attempt left. Target 6: 72% an attempt.",
        "  draw stance: 66% to 92% in all, 79% on average."
        " 33% of its cards can't be done with these.",
    ]


def test_the_prompt_numbers_the_cards_that_can_pay_for_a_refusal():
    match = real(rest=DECK, confirm="none").land(TRICK, WEIRD).bail(TRICK).draw(TRICK)
    assert prompt(match)[1] == "To refuse, pay one card: 1 Kickflip, 2 Jazz hands (WEIRD, double)."


def test_a_voter_is_told_the_trick_and_its_rule():
    assert prompt(real(rest=DECK, confirm="judge").land(TRICK, OBSTACLE)) == [
        "Cy, your vote. Ann claims a landing. Agreed?",
        "The trick is kickflip down the stairs.",
        "Star: Clear every step.",
    ]


def test_the_picture_has_hands_locks_and_absences():
    match = real(rest=DECK, confirm="none", players=3, locked_down="on")
    match.land(TRICK, STANCE).bail(TRICK).leave(1)
    assert PRESENTER.picture(match.state, NAMES)[2:] == [
        "Ann: 2 cards. Hand: Kickflip, Switch.",
        "Bo: 0 cards, away, locked on kickflip.",
        "Cy: 0 cards.",
    ]


def test_commentary_follows_a_turn():
    assert story(Match(rest=DECK).draw(TRICK, STANCE).roll(1, 2).roll(6, 2)) == [
        "Ann draws Kickflip.",
        "Ann adds Switch: switch kickflip.",
        "Ann rolls 3, needing 8.",
        "Ann can't hold it. One last try!",
        "Ann rolls 8, needing 8.",
        "Ann stomps it on the last try! 2 cards, and the lead.",
        "Bo is up.",
    ]


def test_the_result_and_the_figures_of_a_stopped_match():
    match = real(rest=DECK, confirm="none").land(TRICK, STANCE).bail(TRICK, STANCE).do("stop")
    assert PRESENTER.result(match.state, NAMES) == "Ann wins, 2 cards to 0"
    whole, best = PRESENTER.figures(match.events, match.state, NAMES)
    assert whole.rows == (
        ("Ann", ("2", "1/1", "1", "1", "0")),
        ("Bo", ("0", "0/1", "0", "2", "0")),
    )
    assert best.rows == (("Ann", ("switch kickflip",)),)


def test_a_concession_is_told_as_one():
    match = Match()
    match.step(GAMES["skate"].concede(match.state, 0))
    assert PRESENTER.result(match.state, NAMES) == "Bo wins, as Ann concedes"


def test_the_spot_is_asked_about_only_for_real_and_only_for_cards_in_play():
    assert checklist() is None
    assert "stairs" in checklist(**REAL).items
    assert "stairs" not in checklist(**REAL, letters="on").items


def test_no_card_enters_the_history():
    assert not any(map(PRESENTER.seen, Match().land(TRICK, STANCE).events))


def test_the_manuals_deck_reads_without_a_mistake():
    deck = read_skate(re.search(r"```\n(sideline skate deck.*?)```", rules_text("skate"), re.S)[1])
    assert (len(deck.cards), deck.skipped, deck.warnings) == (2, (), ())
