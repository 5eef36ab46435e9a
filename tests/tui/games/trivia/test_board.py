import pytest
from attrs import evolve
from rich.cells import cell_len

from engine.trivia import state as phases
from engine.trivia.cards import LONGEST_ANSWER, LONGEST_QUESTION
from engine.trivia.events import Judged, Rolled
from tests.tui.screens.match.playing import (
    ANSWER,
    DECK,
    NOTE,
    SIX,
    answer,
    guess,
    is_in,
    last_command,
    looking_at,
    play_on,
    playing,
    press_on,
    two_tables,
)
from tests.tui.screens.piloting import running, see, shown, until
from tests.tui.screens.tables import spectator_of
from tui.storage import settings
from tui.widgets.scene import Scene


def find(pilot, text):
    """Where this text is on the terminal."""
    return next(
        (line.index(text), y)
        for y, line in enumerate(shown(pilot.app).splitlines())
        if text in line
    )


async def test_six_players_with_any_names_fit_the_smallest_screen():
    async with playing(*SIX, board="long") as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        assert all(name[:2] in screen.board.text for name in screen.scene.names)
        assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


@pytest.mark.parametrize("key", ["space", "enter"])
async def test_space_rolls_and_so_does_enter(key):
    async with playing() as (pilot, screen):
        await see(pilot, "space Roll")
        await answer(pilot, key)
        assert screen.scene.latest(Rolled)


async def test_each_player_chooses_a_pawn_that_is_free_before_their_first_roll():
    async with playing() as (pilot, screen):
        await see(pilot, "Choose your pawn")
        await answer(pilot, "3")
        assert "Choose your pawn" not in screen.board.text
        await press_on(pilot, lambda state: state.turn == 1)
        await see(pilot, "Choose your pawn", "roll with the robot")
        await pilot.press("3")
        await answer(pilot, "right", "enter")
        assert screen.scene.state.shapes == ("duck", "cat")
        assert is_in(phases.ToRoll)(screen.scene.state)


async def test_the_pawn_of_the_settings_is_taken_without_asking():
    async with running() as pilot:
        await pilot.press("s", *["down"] * 5, "left", "left")
        await see(pilot, "‹ crown ›")
    async with playing() as (pilot, screen):
        await until(pilot, lambda: screen.scene.state.shapes[0] == "crown")
        assert "Choose your pawn" not in screen.board.text
        assert not screen.scene.latest(Rolled)


async def test_with_the_setting_a_letter_or_a_click_only_picks_an_answer():
    settings.save(confirm=True)
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        await pilot.press("a", "a")
        await pilot.click(offset=find(pilot, "Forty"))
        await pilot.press("c")
        await see(pilot, "▸c", "enter confirms")
        assert last_command(screen) == "roll"
        await answer(pilot, "enter")
        assert last_command(screen) == "answer c"


async def test_the_film_runs_on_from_the_roll_when_its_card_is_dealt(tmp_path):
    async with two_tables(tmp_path) as tables:
        await play_on(tables, is_in(phases.Choosing))
        match = tables[0].recording
        *_, before, rolled, asked = (Scene(match, moment) for moment in match.moments)
        assert asked.completes(rolled)
        async with looking_at(tables[0]) as (_, screen):
            screen.board.show(before)
            screen.board.show(rolled, animate=True)
            screen.board.skip()
            tumbled = screen.board.frames()
            screen.board.show(asked, animate=True)
            assert 0 < tumbled == screen.board.frame < screen.board.frames()


async def test_the_stakes_come_before_the_answer_and_the_note_after_it():
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        roll = screen.scene.latest(Rolled).roll
        await see(pilot, f"✓  to {roll}", "✗  stays on START", "right")
        assert NOTE not in shown(pilot.app)
        await answer(pilot, "abcd"[screen.scene.state.question.choices.index("Forty")])
        await see(pilot, "WRONG", "✗ Forty", f"✓ {ANSWER}", NOTE)


async def test_enter_chooses_nothing_until_the_player_has_pointed():
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        await pilot.press("enter", "enter")
        assert last_command(screen) == "roll"
        await answer(pilot, "j", "down", "j", "k", "enter")
        assert last_command(screen) == "answer b"


async def test_a_click_rolls_and_answers():
    async with playing() as (pilot, screen):
        await pilot.click(offset=find(pilot, "starts!"))
        await see(pilot, "Forty")
        await pilot.click(offset=find(pilot, "Forty"))
        await until(pilot, lambda: screen.scene.latest(Judged))
        assert screen.scene.latest(Judged).given == "Forty"


async def test_the_longest_card_can_be_read_to_its_end():
    def text(word, length):
        return ("山田 and so on " * length)[: length - 20] + f"… {word}-end"

    wrong = tuple(text(f"wrong{n}", LONGEST_ANSWER) for n in range(5))
    card = evolve(DECK[0], question=text("question", LONGEST_QUESTION), wrong=wrong)
    async with playing(cards=(card,)) as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        await see(pilot, "pgdn More")
        pages = [screen.board.text]
        while "▼" in pages[-1]:
            await pilot.press("pagedown")
            pages.append(screen.board.text)
        assert all(f"{word}-end" in "".join(pages) for word in ("question", "wrong0", "wrong4"))
        await pilot.press("down")
        assert "▸a" in screen.board.text
        assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


async def test_taking_the_challenge_asks_for_a_category_and_escape_goes_back():
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.OnChallenge))
        await pilot.press("d")
        await see(pilot, "takes the challenge")
        await pilot.press("escape")
        await see(pilot, "Take a Safe card")
        await answer(pilot, "d", "4")
        assert last_command(screen) == "dare 4"


@pytest.mark.parametrize(("key", "command"), [("s", "play safe"), ("a", "keep safe")])
async def test_a_challenged_player_sees_their_hand_and_decides(key, command):
    def can_challenge_a_holder(state):
        other = 1 - state.turn
        exposed = state.pawns[other] not in state.rules.track.challenges
        return is_in(phases.OnChallenge)(state) and state.safes[other] and exposed

    async with playing(board="long", seed=3) as (pilot, screen):
        await play_on([screen.table], can_challenge_a_holder)
        await see(pilot, "holds Safe")
        await answer(pilot, str(2 - screen.scene.state.turn))
        await see(pilot, "SAFE", "Play a Safe card")
        await answer(pilot, key)
        assert last_command(screen) == command


async def test_the_mover_picks_whom_to_trump_with_the_note_still_in_view():
    async with playing(*SIX, seed=45) as (pilot, screen):
        await play_on([screen.table], is_in(phases.Trumping), guess)
        await see(pilot, "goes back to", NOTE)
        victim = screen.scene.state.phase.occupants[-1]
        await answer(pilot, "up", "enter")
        assert last_command(screen) == f"trump {victim + 1}"


async def test_typing_an_answer_sets_off_no_other_key():
    async with playing(answers="typed") as (pilot, screen):
        await answer(pilot, "enter")
        await pilot.press("enter")
        await answer(pilot, *"t?pq hjkl", "enter")
        assert last_command(screen) == "answer t?pq hjkl"
        assert pilot.app.screen is screen
        assert not screen.table.view.paused_by


async def test_a_typed_answer_survives_a_look_at_the_rules():
    async with playing(answers="typed") as (pilot, screen):
        await answer(pilot, "enter")
        await pilot.press(*"nine", "escape", "question_mark")
        await see(pilot, "The rules of Trivia")
        await until(pilot, lambda: pilot.app.screen.topic == "Answering")
        await pilot.press("escape")
        await answer(pilot, "enter", *"teen", "enter")
        assert screen.scene.latest(Judged).given == "nineteen"


async def test_letters_typed_as_the_clock_runs_out_set_off_no_key(monkeypatch):
    monkeypatch.setattr("tui.widgets.field.MID_WORD_S", 60)
    async with playing(answers="typed", answer_seconds="2") as (pilot, screen):
        await answer(pilot, "enter")
        screen.table.pause()
        await pilot.press("x")
        await see(pilot, "Paused by", " 0:0")
        screen.table.pause(paused=False)
        await see(pilot, "OUT OF TIME")
        await pilot.press("t", "q", "enter")
        assert pilot.app.screen is screen
        assert not screen.talk.display
        assert last_command(screen) == "timeout"


async def test_a_cover_keeps_the_readers_card_from_a_shared_screen():
    async with playing(answers="aloud") as (pilot, screen):
        await answer(pilot, "enter")
        await pilot.press("enter", "y")
        assert ANSWER not in shown(pilot.app)
        assert last_command(screen) == "roll"
        await pilot.press("space")
        await see(pilot, ANSWER, "19 balls")
        await answer(pilot, "y")
        await answer(pilot, "enter")
        assert is_in(phases.Listening)(screen.scene.state)
        assert f"says  {ANSWER}" not in shown(pilot.app)


@pytest.mark.parametrize(("typed", "verdict"), [("19", "right"), ("18", "wrong")])
async def test_the_reader_starts_on_the_suggested_verdict(typed, verdict):
    async with playing(answers="typed") as (pilot, screen):
        await answer(pilot, "enter")
        await answer(pilot, *typed, "enter")
        assert "Suggested" not in shown(pilot.app)
        await answer(pilot, "space", "enter")
        assert last_command(screen) == f"verdict {verdict}"


@pytest.mark.parametrize("answers", ["aloud", "typed"])
async def test_only_the_reader_sees_the_answer_before_the_verdict(tmp_path, answers):
    async with two_tables(tmp_path, answers=answers) as tables:
        await play_on(tables, is_in(phases.Listening | phases.Typing))
        state = tables[0].recording.position.state
        player, reader = tables[state.turn], tables[1 - state.turn]
        if answers == "typed":
            player.play("answer no idea")
        async with spectator_of(player, tmp_path) as spectator:
            for table in (reader, player, spectator):
                n = player.recording.entries
                await table.until(lambda t=table, n=n: t.recording and t.recording.entries == n, 30)
                async with looking_at(table, (140, 40)) as (pilot, _):
                    await pilot.press("space")
                    await see(pilot, "spare balls")
                    text, reads = shown(pilot.app), table is reader
                    assert (ANSWER in text) == reads
                    assert ("Suggested" in text) == (reads and answers == "typed")
