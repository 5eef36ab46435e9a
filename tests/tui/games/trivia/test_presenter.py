from random import Random

import pytest
from attrs import evolve

from engine import GAMES, Level, Seat, Setup
from engine.trivia import Card, events
from engine.trivia import state as phases
from engine.trivia.bots import CHANCE_OF_RIGHT
from engine.trivia.parts import Key
from engine.trivia.state import Drawn, Question, Stake
from engine.trivia.track import BOARDS
from tui.games.trivia import PRESENTER
from tui.presentation.registry import rules_text

NAMES = ("Ann", "Bo", "Cy")
CARD = Card("Who?", "Babe Ruth", "baseball", ("Ty Cobb",), ("Ruth",), "college", "A note.")
STAKE = Stake(0, 4, 4)
QUESTION = Question(Drawn(0, 0, 0, 0), "baseball", "college", "Who?")
KEY = Key(CARD.answer, CARD.accept, CARD.note)
ANSWERED = evolve(QUESTION, key=KEY)


def position(phase, **changes):
    cards = (CARD, evolve(CARD, category="golf"))
    state = GAMES["trivia"].start(Setup(tuple(map(Seat, NAMES)), cards=cards))
    return evolve(state, phase=phase, **{"pawns": (3, 8, 10)} | changes)


def told(event, **changes):
    return PRESENTER.tell(event, position(phases.ToRoll(), **changes), NAMES)


def prompt(phase, **changes):
    return "\n".join(PRESENTER.prompt(position(phase, **changes), NAMES))


def test_level_is_announced_before_the_question():
    assert told(events.Asked(STAKE, QUESTION)) == ["College baseball, for Ann:", "Who?"]
    assert told(events.Asked(STAKE, evolve(QUESTION, level=None)))[0] == "Baseball, for Ann:"


@pytest.mark.parametrize(("given", "right"), [("Babe Ruth", True), ("ruth", True), (None, False)])
def test_answer_and_note_follow_every_verdict(given, right):
    verdict, note = told(events.Judged(0, ANSWERED, given, right))
    assert "Babe Ruth" in verdict
    assert note == "A note."


def test_a_card_says_when_it_is_a_spare_or_borrowed():
    def heading(drawn):
        return told(events.Asked(STAKE, evolve(QUESTION, drawn=drawn)))[0]

    assert heading(Drawn(0, 1, 0, 0)) == "College baseball (spare deck), for Ann:"
    assert "(in place of a used-up pile)" in heading(Drawn(1, 0, 0, 0))


def test_a_guess_shows_as_a_bots_even_in_a_persons_seat():
    assert told(events.Judged(0, ANSWERED, "Ty Cobb", right=False, bot=Level.HARD))[0].startswith(
        "Ann (hard bot) says “Ty Cobb”."
    )


def test_a_verdict_with_no_key_says_why():
    (line,) = told(events.Judged(0, QUESTION, "Ty Cobb", right=True))
    assert line.endswith("Nobody is left to turn the card over, and it counts as right.")


def test_a_pawn_is_offered_until_the_first_roll():
    assert "you may type pawn and one of: robot, duck" in prompt(phases.ToRoll())
    assert "pawn" not in prompt(phases.ToRoll(), settled=(0,))


def test_taking_the_lead_and_nearing_finish_are_called():
    def move(start, end):
        return told(events.Moved(0, start, end, events.Cause.RIGHT), pawns=(end, 8, 10))[0]

    assert move(3, 7) == "Ann goes forward 4 to space 7."
    assert "takes the lead" in move(7, 11)
    assert "a roll of 5 now wins" in move(28, 30)


def test_prompt_gives_the_stakes():
    assert "go to space 7; wrong, you go to START" in prompt(phases.Typing(STAKE, QUESTION))
    assert "stay on space 8; wrong, you go to space 2" in prompt(phases.Defending(1))


def test_prompt_explains_seat_and_category_numbers():
    options = prompt(phases.OnChallenge(), pawns=(5, 8, 10))
    assert "challenge 2: Bo" in options
    assert "Cy" not in options
    assert "1 baseball, 2 golf" in options
    assert "2 Bo, 3 Cy" in prompt(phases.Trumping((1, 2), 3))


@pytest.mark.parametrize(
    "phase", [phases.Typing(STAKE, QUESTION), phases.Listening(STAKE, QUESTION, 1, KEY)]
)
def test_only_the_secret_holds_an_answer_that_is_still_to_be_given(phase):
    state = position(phase)
    assert "Ruth" not in str([PRESENTER.prompt(state, NAMES), PRESENTER.picture(state, NAMES)])
    assert ("Ruth" in str(PRESENTER.secret(state, NAMES))) == isinstance(phase, phases.Listening)


@pytest.mark.parametrize(("typed", "verdict"), [("babe ruht", "right"), ("Ty Cobb", "wrong")])
def test_bot_gives_the_verdict_that_a_reader_is_suggested(typed, verdict):
    phase = phases.Judging(STAKE, ANSWERED, typed)
    assert prompt(phase).endswith(f"Suggested verdict: {verdict}")
    command = GAMES["trivia"].bot(position(phase), Level.RANDOM, Random(0))
    assert str(command) == f"verdict {verdict}"


def test_longer_question_is_given_longer_to_read():
    def pace(question):
        return PRESENTER.pace(None, [events.Asked(STAKE, evolve(QUESTION, text=question))])

    assert pace("Who?") < pace("Who? " * 30) < pace("Who? " * 100) == pace("Who? " * 200)


def test_rules_give_the_engines_numbers():
    rules = " ".join(rules_text("trivia").split())
    for board, (finish, challenges) in BOARDS.items():
        assert f"| `{board}` | {finish} | {', '.join(map(str, challenges))} |" in rules
    assert all(f"{chance:.0%} for `{level}`" in rules for level, chance in CHANCE_OF_RIGHT.items())
