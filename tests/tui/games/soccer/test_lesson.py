"""Soccer's lesson: through the engine, by its keys, and in plain mode."""

import re
import shutil
import subprocess
import textwrap

import pytest

from engine import Level, Refused
from engine.soccer import events
from netplay import Plan
from tests.e2e.process import DEADLINE_S, SIDELINE
from tests.logs.check import FOLDER
from tests.tui.screens.match.playing import ANN, BO
from tests.tui.screens.piloting import reach, running, see, shown, until
from tui.cli.root import run
from tui.games.soccer.lesson import LESSON
from tui.launch.requests import Host, Learn, Play
from tui.practice.tutor import Tutor
from tui.storage import settings

KEYS = (
    "9 right right right",
    "",
    "f 1 0",
    "7",
    "0 e 1 2",
    "e 1 2",
    "9 right right",
    "9",
)
"""What each step's words tell the player to press, before Enter."""
COMMANDS = [command for step in LESSON.steps for command in step.commands]


def play_through(tutor):
    """Yield before each of the player's commands, and then give the wanted one."""
    while not tutor.match.position.finished:
        if tutor.match.awaits_bot:
            tutor.match.play_bot()
        else:
            yield tutor.match.position
            assert tutor.try_command(str(tutor.wanted)) is None


def test_it_ends_with_a_goal_after_a_move_a_pass_a_chase_and_a_battle():
    tutor = Tutor("soccer", "Ann")
    asked = [*play_through(tutor)]
    recording = tutor.match.recording
    kinds = iter(type(event) for moment in recording.moments for event in moment.events)
    story = events.Moved, events.Received, events.Loose, events.Battled, events.Goal
    assert all(kind in kinds for kind in story)
    assert (recording.position.state.score, recording.winners) == ((1, 0), (0,))
    assert len(asked) == len(COMMANDS)
    assert recording.position.outcomes == sum(len(step.outcomes) for step in LESSON.steps)
    assert all(position.game.clock(position.state).limit_ms is None for position in asked)


def test_every_other_legal_command_gets_another_try_in_two_lines():
    tutor = Tutor("soccer", "Ann")
    for position in play_through(tutor):
        others = set(position.game.legal(position.state)) - {tutor.wanted}
        (word,) = {tutor.try_command(str(command)) for command in others}
        assert "another go" in word
        assert len(textwrap.wrap(word, 76)) <= 2
        with pytest.raises(Refused):
            tutor.try_command("dismiss a1")
        assert tutor.match.position is position


def test_the_coach_never_has_the_players_name():
    assert len(set(Tutor("soccer", "Coach").match.recording.header.names)) == 2


async def at_step(pilot, screen, number):
    await see(pilot, f"Step {number} of 8")
    await until(pilot, lambda: screen.board.ready and screen.board.hand)


def words_of(app):
    return " ".join(shown(app).split())


@pytest.mark.slow
async def test_the_keys_that_it_names_play_it_to_a_real_match(home, monkeypatch):
    monkeypatch.setattr("tui.screens.lesson.READING_S", 0.01)
    async with running() as pilot:
        await pilot.press("e")
        screen = await reach(pilot, "LessonScreen")
        for number, (step, keys) in enumerate(zip(LESSON.steps, KEYS, strict=True), 1):
            await at_step(pilot, screen, number)
            assert f"{step.idea} {step.task} {step.keys}" in words_of(pilot.app)
            assert not screen.query_one("#words").region.overlaps(screen.board.region)
            await pilot.press(*keys.split(), "enter")
        await see(pilot, "Ready for a real match")
        assert LESSON.closing in words_of(pilot.app)
        assert not [*home.rglob("*.jsonl")]
        await pilot.press("y")
        assert (await reach(pilot, "MatchScreen")).recording.header.game == "soccer"


async def test_a_wrong_move_is_taken_back_and_the_right_one_can_be_shown():
    async with running(Learn("soccer")) as pilot:
        screen = await reach(pilot, "LessonScreen")
        await at_step(pilot, screen, 1)
        await pilot.press("9", "f", "8", "enter")
        await see(pilot, "Have another go", "Press i")
        await at_step(pilot, screen, 1)
        await pilot.press("i", "enter")
        await at_step(pilot, screen, 2)
        assert "another go" not in shown(pilot.app)
        await pilot.press("escape")
        await see(pilot, "Leave the lesson?")
        await pilot.press("n", "q")
    assert pilot.app.return_code == 0


def against_a_bot(**plan):
    return Play(Plan("soccer", (ANN, Level.HARD), **plan))


async def test_it_is_offered_once_before_a_first_match():
    async with running(against_a_bot()) as pilot:
        await see(pilot, "New to soccer?")
        await pilot.press("y")
        screen = await reach(pilot, "LessonScreen")
        screen.finish(result=True)
        assert (await reach(pilot, "MatchScreen")).recording.header.seats[1].bot is Level.HARD
    assert settings.load().lesson_offered


async def test_a_player_who_declines_gets_the_match_and_is_not_asked_again(home):
    async with running() as pilot:
        await pilot.press("2")
        await see(pilot, "New to soccer?")
        await pilot.press("n")
        await reach(pilot, "MatchScreen")
    shutil.rmtree(home / "matches")
    async with running(against_a_bot()) as pilot:
        await reach(pilot, "MatchScreen")


@pytest.mark.parametrize(
    ("asked", "screen"),
    [
        (against_a_bot(seed=1), "MatchScreen"),
        (Play(Plan("soccer", (ANN, BO))), "MatchScreen"),
        (Host(Plan("soccer", (ANN, Level.HARD))), "LobbyScreen"),
    ],
    ids=["a script", "a friend at the keyboard", "a table"],
)
async def test_it_is_never_offered_where_it_would_hold_somebody_up(asked, screen):
    async with running(asked) as pilot:
        await reach(pilot, screen)
    assert not settings.load().lesson_offered


async def test_it_is_not_offered_to_somebody_who_has_played(home):
    (home / "matches").mkdir(parents=True)
    shutil.copy(FOLDER / "soccer-restarts.jsonl", home / "matches")
    async with running(against_a_bot()) as pilot:
        await reach(pilot, "MatchScreen")


def learn_in_plain_mode(*lines):
    return subprocess.run(
        [*SIDELINE, "learn", "soccer"],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        timeout=DEADLINE_S,
        check=True,
    ).stdout.splitlines()


def test_plain_mode_says_what_to_type_and_keeps_nothing(home):
    detours = "move c8 f8", "move c8 c9", "pause", "board", "legal", "help"
    lines = learn_in_plain_mode(COMMANDS[0], *detours, *COMMANDS[1:])
    assert all(re.match(r"[-?|] |(legal|illegal|result): ", line) for line in lines)
    assert sum(line.startswith("legal: ") for line in lines) == len(COMMANDS) + len(detours)
    assert sum(line.startswith("illegal: ") for line in lines) == 2
    told = [line.partition("Type: ")[2] for line in lines if "Type: " in line]
    assert told == [*COMMANDS[:2], *COMMANDS[1:]]
    assert lines[-2].endswith("play soccer")
    assert lines[-1] == "result: Ann wins 1-0"
    assert not [*home.rglob("*.jsonl")]


def test_plain_mode_can_be_left_at_any_prompt():
    assert learn_in_plain_mode("roll", "quit", *COMMANDS[1:])[-1].startswith("legal: move")


def test_a_game_with_no_lesson_says_so(capsys):
    assert run(["learn", "skate"]) == 2
    assert "there is no lesson for skate, only for soccer" in capsys.readouterr().err
