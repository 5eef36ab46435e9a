"""Ann plays as the expert would but for one bad decision, and loses. The review must find it."""

import asyncio
from random import Random

import pytest

import netplay
from decks import load
from engine import IllegalCommand, Level
from engine.skate.phases import Building
from engine.soccer.game import Soccer
from engine.soccer.phases import Kicking
from engine.soccer.preview import Follows, preview
from engine.trivia.state import OnChallenge
from netplay import Manner, Person, Plan
from tests.engine.trivia.positions import deck
from tui.reviews import RetryVerdict, judge_retry, load_review


async def play(home, plan, blunder):
    """Return the recording, and the entry at which `blunder` first gave a command."""
    table, bad_entry = await netplay.play(plan, Manner(home=home)), None
    while await table.until(lambda: table.recording.finished or table.view.to_act is not None, 60):
        position = table.recording.position
        if position.finished:
            break
        if command := not bad_entry and blunder(position.state):
            bad_entry = position.n + 1
        table.play(command or str(position.game.bot(position.state, Level.EXPERT, Random(0))))
    await table.close()
    return table.recording, bad_entry


def lose(home, game, rival, options, cards, blunder, first_seed=0):
    """Play seed after seed until the chance to blunder comes, and the match is then lost."""
    for seed in range(first_seed, first_seed + 40):
        plan = Plan(game, (Person("Ann", "ann"), rival), options, cards, seed=seed)
        recording, bad_entry = asyncio.run(play(home, plan, blunder))
        if bad_entry and recording.winners == (1,):
            return recording, bad_entry
    raise AssertionError("no match was lost that way")


def find_anns_mistake(recording, bad_entry):
    review = load_review(recording)
    (mistake,) = [one for one in review.mistakes if one.seat == 0]
    assert mistake.entry == bad_entry
    assert review.seats[0].cost - mistake.loss < mistake.loss / 3
    assert review.chances[bad_entry][0] < review.chances[bad_entry - 1][0]
    assert judge_retry(recording, mistake, mistake.best).verdict is RetryVerdict.FOUND
    assert judge_retry(recording, mistake, mistake.played).verdict is RetryVerdict.NO_BETTER
    return mistake


@pytest.mark.slow
def test_trivia_a_safe_card_in_place_of_a_dare(home):
    def blunder(state):
        trails = isinstance(state.phase, OnChallenge) and state.pawns[0] < state.pawns[1]
        return trails and state.turn == 0 and state.pawns[0] == 10 and "take safe"

    lost = lose(home, "trivia", Level.HARD, {"board": "short"}, deck(each=20), blunder)
    mistake = find_anns_mistake(*lost)
    assert (mistake.played_words, mistake.best_words) == ("take a Safe card", "take the dare")
    assert mistake.reason.startswith("A Safe card moves nobody")
    assert "from 10 up to 16 if right, which Ann is about 95% of the time" in mistake.reason
    with pytest.raises(IllegalCommand):
        judge_retry(lost[0], mistake, "roll")


def test_skate_refusing_an_easy_trick(home):
    def blunder(state):
        easy = isinstance(state.phase, Building) and state.trick.odds() > 0.7
        close = state.scores[0] and abs(state.scores[0] - state.scores[1]) <= 2
        return easy and close and state.trick.worth == 2 and "refuse 1"

    lost = lose(home, "skate", Level.HARD, {"beginner": "on"}, load("skate").cards, blunder)
    mistake = find_anns_mistake(*lost)
    assert (mistake.grade, mistake.best_words) == ("blunder", "attempt the trick")
    assert mistake.played_words.startswith("refuse and pay with ")
    assert "Refusing costs a card and the turn, while a miss costs no card." in mistake.reason
    assert "% of the time, for 2 cards." in mistake.reason


@pytest.mark.slow
def test_soccer_kicking_the_ball_loose_in_place_of_a_shot(home):
    def blunder(state):
        kicks = Soccer().legal(state) if isinstance(state.phase, Kicking) else ()
        leading_to = {preview(state, kick).follows: str(kick) for kick in kicks}
        return Follows.SHOT in leading_to and leading_to.get(Follows.CHASE)

    options = {"half_minutes": "3", "even_clock": "on", "move_seconds": "0"}
    lost = lose(home, "soccer", Level.NORMAL, options, (), blunder, first_seed=10)
    mistake = find_anns_mistake(*lost)
    assert mistake.grade == "blunder"
    assert mistake.played_words.startswith("play the ball to ")
    assert mistake.best_words.startswith("pass to the ")
    assert " is a shot, where " in mistake.reason
    assert " leaves the ball loose" in mistake.reason
