"""The board in a running app, and whole matches on it."""

import asyncio
import threading
from random import Random

import pytest
from attrs import evolve
from rich.cells import cell_len

from engine import Level
from engine.soccer import events, phases
from engine.soccer.pitch import NAMES
from netplay import read_log
from tests.engine.soccer.positions import SOCCER, shot
from tests.logs.check import FOLDER
from tests.tui.games.soccer.playing import (
    Still,
    against,
    centre,
    empty_target,
    facing,
    keys_for,
    playing,
)
from tests.tui.screens.match.playing import answer, is_in, last_command
from tests.tui.screens.piloting import HOSTILE, SMALL, reach, running, see, shown, until
from tui.games.soccer.board import motion
from tui.launch.requests import Replay
from tui.storage import settings
from tui.widgets.scene import Scene


async def test_other_peoples_names_stay_text_and_keep_the_lines_straight():
    for names in HOSTILE[:2], (HOSTILE[2] * 8, HOSTILE[0]):
        async with facing(shot().spin("goal"), names=names, seats=(1,)) as (pilot, _):
            await see(pilot, "1 - 0", names[0][:2])
            assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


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
        await answer(pilot, *empty_target(board.hand), "enter")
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
        await answer(pilot, *empty_target(board.hand), "enter")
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
        await see(pilot, "Each side rolls, until the dice differ")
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
