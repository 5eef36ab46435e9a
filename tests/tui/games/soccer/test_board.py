"""What the board shows, and whole matches on it."""

import asyncio
import threading
from random import Random

import pytest
from attrs import evolve
from rich.cells import cell_len

from engine import Level
from engine.soccer import events, phases
from engine.soccer.pitch import NAMES, SQUARES, squares_in
from netplay import read_log
from tests.engine.soccer.positions import SOCCER, battle, kicking, play, shot
from tests.logs.check import FOLDER
from tests.tui.games.soccer.playing import Still, against, centre, facing, keys_for, on, playing
from tests.tui.screens.match.playing import answer, is_in, last_command
from tests.tui.screens.piloting import HOSTILE, LARGE, SMALL, reach, running, see, shown, until
from tui.games.soccer.board import motion
from tui.games.soccer.board.layout import lay_out
from tui.launch.requests import Replay
from tui.storage import settings
from tui.widgets.scene import Scene


def test_parts_of_the_board_never_overlap_or_leave_it():
    for width in range(80, 200, 3):
        for height in range(19, 60):
            made = lay_out(width, height)
            parts = [made.pitch, made.clock, made.die, made.incident, made.caption, made.advice]
            assert all(p.x >= 0 <= p.y and p.right <= width and p.bottom <= height for p in parts)
            assert not any(a.overlaps(b) for n, a in enumerate(parts) for b in parts[:n])


@pytest.mark.parametrize("room", [(80, 19), (90, 28), (104, 38), (200, 50)])
def test_each_square_is_found_where_it_is_drawn(room):
    grid = lay_out(*room).grid
    assert [grid.square_at(grid.centre(square)) for square in SQUARES] == list(SQUARES)


async def test_pawns_show_their_side_and_role_and_the_ball_with_no_need_of_colour(size):
    async with facing(play("9:d8 7:e9", "D2:e9"), size, seats=()) as (_, screen):
        drawn = {name: on(screen.board, name)[0] for name in ("d1", "a2", "h6", "d8", "e9")}
        assert drawn == {"d1": " K►", "a2": "D₁►", "h6": "10►", "d8": " 9●", "e9": "7╳D"}
        assert [on(screen.board, name)[0] for name in ("e16", "h11")] == ["◄K ", "◄9 "]


@pytest.mark.parametrize(
    ("position", "texts"),
    [
        (lambda: shot().spin("goal"), ("Ann 1 - 0 Bo", "Ann's 9", "The shot:", " G ")),
        (lambda: shot().spin("corner"), ("Corner to Ann", "The shot:", " C ")),
        (lambda: battle("9:e9", "D1:e9").dice(6, 1), ("Yellow card", "Bo's defender", "Y1 R0")),
        (lambda: battle("9:e9", "5:e9").noted(1, booked=(5,)).dice(6, 1), ("Red card", "R1")),
        (lambda: battle("9:e9", "D1:e9").dice(4, 2), ("Battle", "2+1", "won by 9►")),
        (lambda: kicking("K:d1").dice(2, 5), ("2 + 5", "move the ball 7 squares")),
    ],
)
async def test_dice_the_spinner_a_card_and_a_goal_each_get_their_moment(position, texts):
    async with facing(position(), seats=()) as (pilot, _):
        await see(pilot, "1st half", "/45:00", *texts)


def test_a_pawn_walks_its_path_and_the_spinner_stops_on_its_sector():
    match = play().roll(3)
    before, told = match.state, len(match.events)
    film = motion.film(before, match.do("move h6 h9").events[told:])
    walked = [NAMES[pose.pawns[match.seen(events.Moved)[0].pawn]] for pose in film]
    assert walked == ["h7", "h8", "h9"]
    [spun] = shot().spin("corner").seen(events.Spun)
    sectors = [pose.showing.index for pose in motion.film(before, [spun])]
    assert (len(set(sectors)), sectors[-1]) == (8, spun.index)


async def test_other_peoples_names_stay_text_and_keep_the_lines_straight():
    for names in HOSTILE[:2], (HOSTILE[2] * 8, HOSTILE[0]):
        async with facing(shot().spin("goal"), names=names, seats=(1,)) as (pilot, _):
            await see(pilot, "1 - 0", names[0][:2])
            assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


def occupied(state):
    return [NAMES[square] for team in state.teams for square in squares_in(team.mask)]


@pytest.mark.slow
@pytest.mark.parametrize("log", sorted(FOLDER.glob("soccer-*.jsonl")), ids=lambda log: log.stem)
async def test_the_board_paints_every_moment_and_frame_of_a_recorded_match(log):
    recording = read_log(log)
    seats = tuple(range(len(recording.header.seats)))
    async with running(Replay(log), LARGE if len(seats) > 2 else SMALL) as pilot:
        board = (await reach(pilot, "ReplayScreen")).board
        for moment in recording.moments:
            actor = moment.position.actor
            to_act = actor if isinstance(actor, int) else None
            board.scene = Scene(recording, moment, seats, to_act)
            board.reset()
            for frame in [*range(board.frames())[::5], None]:
                board.frame = frame
                board.redraw()
                assert " Y" in board.text, "the cards are always in view"
            if "┏" not in board.text:
                assert "●" in on(board, NAMES[moment.state.ball])[0]
                assert all(" · " not in on(board, name)[0] for name in occupied(moment.state))


async def test_a_move_is_still_seen_when_another_peers_dice_follow_at_once():
    log = FOLDER / "soccer-shoot-out.jsonl"
    recording = read_log(log)
    moved = next(
        m
        for m in recording.moments
        if m.position.roll and any(isinstance(event, events.Moved) for event in m.events)
    )
    async with running(Replay(log), SMALL) as pilot:
        board = (await reach(pilot, "ReplayScreen")).board
        for moment in recording.moments[moved.n - 1 : moved.n + 2]:
            board.show(Scene(recording, moment), animate=True)
        [move] = [event for event in moved.events if isinstance(event, events.Moved)]
        assert board.frames() >= len(move.path) + motion.TUMBLES


async def test_a_whole_match_by_key_ends_with_its_numbers():
    async with against(half_minutes="1", tiebreak="off") as (pilot, screen):
        board, rng = screen.board, Random(1)
        while True:
            await until(pilot, lambda: board.hand or screen.recording.finished)
            if screen.recording.finished:
                break
            order = SOCCER.bot(board.scene.state, Level.EASY, rng)
            for key in keys_for(board.hand, order):
                await pilot.press(key)
        await see(pilot, "Possession", "Shots", "Corners", "Yellow cards", "Red cards")


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_keepers_step_can_be_asked_for_at_any_time(by_mouse):
    async with playing() as (pilot, screen):
        board = screen.board
        await answer(pilot, "enter")
        await answer(pilot, "enter")
        side = screen.scene.state.owner
        keeper = NAMES[screen.scene.state.teams[side].squares[0]]
        await (pilot.click(board, centre(board, keeper)) if by_mouse else pilot.press("K"))
        await see(pilot, "Keeper ✓")
        empty = next(s for s in board.hand.letters if on(board, NAMES[s])[0][::2] == "  ")
        await answer(pilot, board.hand.letters[empty], "enter")
        assert is_in(phases.ToMove)(screen.scene.state)
        await answer(pilot, "tab", "enter")
        assert any(m.entry.cmd.startswith("keeper") for m in screen.recording.moments[-2:])
        await until(pilot, lambda: last_command(screen) == "roll")
        assert "Keeper ✓" not in shown(pilot.app)


async def test_a_key_that_ends_the_animation_can_still_hold_the_roll(monkeypatch):
    async with playing() as (pilot, screen):
        board = screen.board
        await answer(pilot, "enter")
        await answer(pilot, "enter")
        pilot.app.settings = settings.save(animation=True)
        monkeypatch.setattr("tui.widgets.board.FRAME_S", 100)
        monkeypatch.setattr("tui.widgets.board.MAX_ANIMATION_S", 1000)
        empty = next(s for s in board.hand.letters if on(board, NAMES[s])[0][::2] == "  ")
        await answer(pilot, board.hand.letters[empty], "enter")
        assert board.frame == 0
        await pilot.press("K")
        await see(pilot, "space Roll")
        assert last_command(screen).startswith("ball")


async def test_the_screen_answers_keys_while_a_bot_thinks(monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    think = SOCCER.bot

    def slowly(_, state, level, rng):
        thinking.set()
        done.wait(30)
        return think(state, level, rng)

    monkeypatch.setattr(type(SOCCER), "bot", slowly)
    async with playing(Level.HARD, Level.HARD) as (pilot, screen):
        await asyncio.to_thread(thinking.wait, 30)
        entries = screen.recording.entries
        await pilot.press("question_mark")
        await see(pilot, "The rules of Soccer")
        assert screen.recording.entries == entries
        done.set()
        await until(pilot, lambda: screen.recording.entries > entries)


async def test_the_keeper_is_not_offered_while_a_bot_has_the_seat():
    recording = read_log(FOLDER / "soccer-return.jsonl")
    scenes = (Scene(recording, moment, (seat,)) for moment in recording.moments for seat in (0, 1))
    out = next(scene for scene in scenes if scene.has_stand_in(scene.seats[0]))
    for seat in 0, 1:
        async with running() as pilot:
            pilot.app.push_screen(Still(evolve(out, seats=(seat,))))
            await reach(pilot, "Still")
            await see(pilot, "? Rules")
            assert ("K Keeper" in shown(pilot.app)) == (seat not in out.seats)
