import pytest
from attrs import evolve
from rich.cells import cell_len

from engine.trivia import state as phases
from engine.trivia.cards import LONGEST_ANSWER, LONGEST_QUESTION
from engine.trivia.events import Judged, Rolled
from engine.trivia.track import BOARDS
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
from tests.tui.screens.piloting import see, shown, until
from tests.tui.screens.tables import spectator_of
from tui.games.trivia.board.categories import short_names
from tui.games.trivia.board.layout import lay_out
from tui.widgets.seats import SYMBOLS


@pytest.mark.parametrize("board", BOARDS)
async def test_every_space_and_six_pawns_show_on_the_smallest_screen(board):
    async with playing(*SIX, board=board) as (pilot, screen):
        finish, challenges = BOARDS[board]
        rows = lay_out(80, 19, finish + 1, 6).track.line_span
        track = "\n".join(screen.board.text.splitlines()[slice(*rows)])
        assert SYMBOLS[:6] in track
        assert {str(space) for space in range(1, finish + 1)} <= set(track.split())
        assert track.count("?!?") == len(challenges)
        assert "FINISH" in track
        assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


@pytest.mark.parametrize("spaces", [finish + 1 for finish, _ in BOARDS.values()])
def test_parts_of_the_board_never_overlap_or_leave_it(spaces):
    for width in range(80, 200, 7):
        for height in range(19, 60):
            layout = lay_out(width, height, spaces, 6)
            parts = [layout.track, layout.players, layout.die, layout.hand, layout.card]
            assert all(p.x >= 0 <= p.y and p.right <= width and p.bottom <= height for p in parts)
            assert not any(a.overlaps(b) for n, a in enumerate(parts) for b in parts[:n])
            assert layout.course.across * layout.course.pitch <= width


def test_categories_have_short_names_that_differ():
    assert short_names(("basketball", "baseball", "golf")) == ("BSK", "BSB", "GLF")
    for alike in [("Sport 1", "Sport 2"), ("歴史", "歴代"), ("?", "??", "a")]:
        names = short_names(alike)
        assert len(set(names)) == len(alike)
        assert all(0 < cell_len(name) <= 3 for name in names)


async def test_the_stakes_come_before_the_answer_and_the_note_after_it():
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        roll = screen.scene.latest(Rolled).roll
        await see(pilot, f"✓ to {roll}", "✗ stays on START", f"✓{roll}")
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
        await pilot.click(screen.board, offset=(5, 10))
        await see(pilot, "Forty")
        row = next(n for n, line in enumerate(shown(pilot.app).splitlines()) if "Forty" in line)
        await pilot.click(offset=(30, row))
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
        assert "▸ a" in screen.board.text
        assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


async def test_taking_the_challenge_asks_for_a_category_and_escape_goes_back():
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.OnChallenge))
        await pilot.press("d")
        await see(pilot, "In which category?")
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
        await see(pilot, "│SAFE│", "Play a Safe card")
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
