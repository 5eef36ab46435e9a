from random import Random

import pytest
from attrs import evolve

import netplay
from engine import GAMES, Holder, Level, Refused
from engine.trivia import state as phases
from engine.trivia.events import Asked
from netplay import SharedDeck, read_log
from tests.logs.shelf import every_recording, recording
from tests.tui.screens.match import playing
from tests.tui.screens.match.playing import ANN, BO, is_in
from tests.tui.screens.tables import at, manner, plan
from tui.launch import planning
from tui.practice.play_on import check_play_on, start_play_on
from tui.storage.paths import SHARED_HOME, data_folder


def play(match, commands):
    """Play on for both sides, and return the questions that were asked meanwhile."""
    start, rng = match.position.n, Random(2)
    for _ in range(commands):
        if match.awaits_bot:
            match.play_bot()
        elif match.to_act is not None:
            match.play(str(match.position.game.bot(match.position.state, Level.EASY, rng)))
    events = (event for moment in match.recording.moments[start:] for event in moment.events)
    return [event.question.text for event in events if isinstance(event, Asked)]


def built_in():
    return {card.question: card for card in planning.load_built_in_deck("trivia").cards}


async def at_first_question(wanted, home):
    async with at(netplay.play(wanted, manner(home))) as table:
        await playing.play_on([table], is_in(phases.Choosing))
        return read_log(table.log_path)


def allows_bots(match):
    return match.game.allows_bots(match.game.settle(match.header.options))


@pytest.mark.parametrize("game", GAMES)
def test_any_seat_can_be_taken_at_any_moment_of_the_stored_logs(game):
    rng = Random(1)
    for match in filter(allows_bots, every_recording()):
        for n in rng.sample(range(match.entries), 4) if match.game.name == game else ():
            seat, entries = rng.randrange(len(match.header.seats)), match.entries
            practice = start_play_on(match, n, seat, rng)
            assert practice.seats == (seat,)
            assert set(practice.position.holders) == {Holder.PERSON, Holder.BOT}
            play(practice, 6)
            assert practice.position.finished or practice.position.n > n + 6
            assert match.entries == entries
    assert not data_folder().exists() or not [*data_folder().rglob("*.jsonl")]


def test_the_dice_are_fresh_each_time():
    def outcome():
        practice = start_play_on(recording("trivia-long-seeded"), 5, 0)
        return tuple(play(practice, 30))

    assert outcome() != outcome()


async def test_the_open_question_of_the_built_in_deck_stands_and_has_its_own_answer(tmp_path):
    match = await at_first_question(plan(ANN, BO), tmp_path)
    question, seat = match.position.state.question, match.position.actor
    practice = start_play_on(match, match.entries, seat)
    assert practice.position.state.question == question
    practice.play(f"answer {'abcd'[question.choices.index(built_in()[question.text].answer)]}")
    assert practice.position.state.pawns[seat] > 0


async def test_a_deck_that_is_not_to_hand_gives_way_to_the_built_in_questions(tmp_path):
    match = await at_first_question(playing.plan(ANN, BO), tmp_path)
    practice = start_play_on(match, match.entries, 0, Random(1))
    asked = play(practice, 20)
    assert len(asked) > 3
    assert set(asked) <= built_in().keys()


async def test_a_match_goes_on_after_the_built_in_deck_has_changed(tmp_path, monkeypatch):
    match = await at_first_question(plan(ANN, BO), tmp_path)
    cards = tuple(evolve(card, question=f"New: {card.question}") for card in built_in().values())
    monkeypatch.setattr(planning, "load_built_in_deck", lambda game: SharedDeck(game, cards[::2]))
    asked = play(start_play_on(match, match.entries, 0, Random(1)), 20)
    assert {text[:4] for text in asked} == {"New:"}


async def test_whoever_has_a_seat_cannot_play_on_until_the_match_is_over():
    match = await at_first_question(plan(ANN, BO), data_folder())
    with pytest.raises(Refused, match="you have a seat"):
        start_play_on(match, 1, 0)


def test_a_guest_is_not_dealt_the_hosts_cards_from_an_older_log(monkeypatch):
    check_play_on(recording("trivia-return"))
    monkeypatch.setenv(SHARED_HOME, str(data_folder()))
    with pytest.raises(Refused, match="does not offer"):
        check_play_on(recording("trivia-return"))


def test_real_skating_has_no_bots_to_play_on_against():
    with pytest.raises(Refused, match="no bot"):
        start_play_on(recording("skate-real-judge"), 3, 0)


def test_a_move_is_taken_back_with_the_replies_to_it_but_not_past_the_start():
    practice = start_play_on(recording("soccer-restarts"), 30, 0, Random(1))
    start = practice.position.n
    while practice.to_act is None or len(practice.position.game.legal(practice.position.state)) < 2:
        play(practice, 1)
    before = practice.position
    play(practice, 1)
    while practice.awaits_bot:
        practice.play_bot()
    practice.take_back()
    assert practice.position is before
    practice.take_back()
    assert practice.position.n >= start
