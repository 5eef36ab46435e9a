from random import Random

import pytest
from attrs import evolve

from engine import GAMES, Level, Seat, Setup
from engine.trivia import Card, events
from engine.trivia import state as phases
from engine.trivia.bots import CHANCE_OF_RIGHT
from engine.trivia.state import Stake
from engine.trivia.track import BOARDS
from tui.games.trivia import PRESENTER
from tui.presentation.registry import rules_text

NAMES = ("Ann", "Bo", "Cy")
CARD = Card("Who?", "Babe Ruth", "baseball", ("Ty Cobb",), ("Ruth",), "college", "A note.")
STAKE = Stake(0, 4, 4)


def position(phase, **changes):
    cards = (CARD, evolve(CARD, category="golf"))
    state = GAMES["trivia"].start(Setup(tuple(map(Seat, NAMES)), cards=cards))
    return evolve(state, phase=phase, **{"pawns": (3, 8, 10)} | changes)


def told(event, **changes):
    return PRESENTER.tell(event, position(phases.ToRoll(), **changes), NAMES)


def prompt(phase, **changes):
    return "\n".join(PRESENTER.prompt(position(phase, **changes), NAMES))


def test_level_is_announced_before_the_question():
    assert told(events.Asked(STAKE, CARD, ())) == ["College baseball, for Ann:", "Who?"]
    assert told(events.Asked(STAKE, evolve(CARD, level=None), ()))[0] == "Baseball, for Ann:"


@pytest.mark.parametrize(("given", "right"), [("Babe Ruth", True), ("ruth", True), (None, False)])
def test_answer_and_note_follow_every_verdict(given, right):
    verdict, note = told(events.Judged(0, CARD, given, right))
    assert "Babe Ruth" in verdict
    assert note == "A note."


def test_taking_the_lead_and_nearing_finish_are_called():
    def move(start, end):
        return told(events.Moved(0, start, end, events.Cause.RIGHT), pawns=(end, 8, 10))[0]

    assert move(3, 7) == "Ann goes forward 4 to space 7."
    assert "takes the lead" in move(7, 11)
    assert "a roll of 5 now wins" in move(28, 30)


def test_prompt_gives_the_stakes():
    assert "go to space 7; wrong, you go to START" in prompt(phases.Typing(STAKE, CARD))
    assert "stay on space 8; wrong, you go to space 2" in prompt(phases.Defending(1))


def test_prompt_explains_seat_and_category_numbers():
    options = prompt(phases.OnChallenge(), pawns=(5, 8, 10))
    assert "challenge 2: Bo" in options
    assert "Cy" not in options
    assert "1 baseball, 2 golf" in options
    assert "2 Bo, 3 Cy" in prompt(phases.Trumping((1, 2), 3))


@pytest.mark.parametrize("phase", [phases.Typing, phases.Listening])
def test_only_the_secret_holds_an_answer_that_is_still_to_be_given(phase):
    state = position(phase(STAKE, CARD))
    assert "Ruth" not in str([PRESENTER.prompt(state, NAMES), PRESENTER.picture(state, NAMES)])
    assert ("Ruth" in str(PRESENTER.secret(state, NAMES))) == (phase is phases.Listening)


@pytest.mark.parametrize(("typed", "verdict"), [("babe ruht", "right"), ("Ty Cobb", "wrong")])
def test_bot_gives_the_verdict_that_a_reader_is_suggested(typed, verdict):
    phase = phases.Judging(STAKE, CARD, typed)
    assert prompt(phase).endswith(f"Suggested verdict: {verdict}")
    command = GAMES["trivia"].bot(position(phase), Level.RANDOM, Random(0))
    assert str(command) == f"verdict {verdict}"


def test_longer_question_is_given_longer_to_read():
    def pace(question):
        return PRESENTER.pace(None, [events.Asked(STAKE, evolve(CARD, question=question), ())])

    assert pace("Who?") < pace("Who? " * 30) < pace("Who? " * 100) == pace("Who? " * 200)


def test_rules_give_the_engines_numbers():
    rules = rules_text("trivia")
    for board, (finish, challenges) in BOARDS.items():
        assert f"| `{board}` | {finish} | {', '.join(map(str, challenges))} |" in rules
    assert all(f"{chance:.0%} for `{level}`" in rules for level, chance in CHANCE_OF_RIGHT.items())
