"""A spectator at real tables."""

import shutil

import pytest

from engine.soccer.events import Goal
from engine.soccer.state import Period
from engine.trivia import state as phases
from netplay import Free, Plan, Rewound
from tests.logs.record import Evening
from tests.netplay import tables
from tests.netplay.tables import ANN, party_in, started
from tests.tui.cli.conftest import cli  # noqa: F401
from tests.tui.screens.match.playing import ANSWER, NOTE, is_in, looking_at, plan, play_on
from tests.tui.screens.piloting import LARGE, reach, running, see, shown, until
from tui.launch.requests import Replay
from tui.reports import format_report

pytestmark = pytest.mark.slow

EARLY_GOAL = 9
"""A seed with which there is a goal in the first half."""


@pytest.fixture
async def party(tmp_path):
    async with party_in(tmp_path / "peers") as party:
        yield party


async def seated(party, match):
    ann = await party.host(match)
    both = [ann, await party.join(ann)]
    await started(*both)
    return both


async def watching(party, table):
    viewer = await party.watch(table)
    await tables.until(viewer, lambda: viewer.recording and not viewer.view.catching_up)
    return viewer


async def report_at(pilot):
    screen = await reach(pilot, "ReportScreen")
    await see(pilot, "Watch this")
    return screen.report, shown(pilot.app)


async def test_a_latecomer_rewinds_to_the_first_goal_and_the_log_alone_gives_the_report(
    party,
    home,
    tmp_path,
    cli,  # noqa: F811
):
    options = {"half_minutes": "1", "tiebreak": "off", "move_seconds": "0"}
    match = Plan("soccer", (ANN, Free()), options, seed=EARLY_GOAL, start_when_full=True)
    evening = Evening(party, await seated(party, match), seed=EARLY_GOAL)
    await evening.play(stop=lambda position: position.state.time.period is Period.SECOND_HALF)
    goal = next(m for m in evening.recording.moments if Goal in map(type, m.events))

    async with looking_at(await watching(party, evening.tables[0])) as (pilot, screen):
        await see(pilot, "2nd half", "● live")
        playback = screen.rewind.playback
        while not playback.clip or playback.clip.end > goal.n:
            await pilot.press("[")
        assert screen.scene.n < goal.n
        await pilot.press(*"++++")
        behind = evening.recording.position.commands - goal.position.commands
        await see(pilot, "1st half", "GOAL", "Goal for", f"{behind} moves behind")
        await evening.play(4)
        await see(pilot, f"{behind + 4} moves behind")
        assert (screen.scene.n, screen.board.frame) == (goal.n, screen.board.climax_frame())
        await pilot.press("escape")
        await see(pilot, "2nd half", "● live")
        await evening.play(2)
        await until(pilot, lambda: screen.scene.position.head == evening.recording.head)

    await evening.play()
    await tables.finished(*evening.tables)
    async with looking_at(evening.tables[1], LARGE) as (pilot, _):
        await pilot.press("H")
        playback = (await reach(pilot, "ReplayScreen")).playback
        assert playback.reel == playback.outline.reel
        await pilot.press("m")
        report, picture = await report_at(pilot)
    shutil.rmtree(home)
    alone = shutil.copy(evening.tables[0].log_path, tmp_path / "alone.jsonl")
    async with running(Replay(alone, report=True), LARGE) as pilot:
        assert await report_at(pilot) == (report, picture)
    printed = [line[2:] for line in cli("report", alone).out.splitlines()[:-1]]
    assert printed == [*format_report(report)]


@pytest.mark.parametrize("answers", ["typed", "aloud"])
async def test_a_spectator_sees_no_answer_before_its_verdict(party, answers):
    both = await seated(party, plan(ANN, Free(), answers=answers))
    await play_on(both, is_in(phases.Typing | phases.Listening))
    if answers == "typed":
        both[0].play("answer a few")
    reader = both[1]
    await tables.until(reader, lambda: reader.view.to_act is not None)
    async with looking_at(await watching(party, both[0]), LARGE) as (pilot, _):
        await see(pilot, "has the card")
        for key in "space", "g", "m", "v", "enter", "left", "]", "right", "end":
            await pilot.press(key)
            assert not any(secret in shown(pilot.app) for secret in (ANSWER, NOTE, "19 balls"))
        reader.play("verdict wrong")
        await see(pilot, ANSWER, NOTE)


async def test_players_see_who_watches_and_a_spectator_outlives_its_peer(party):
    ann, bo = await seated(party, plan(ANN, Free()))
    viewer = await watching(party, ann)
    async with looking_at(bo) as (pilot, screen):
        await see(pilot, "1 watching")
        await pilot.press("left", "[", "home")
        assert screen.scene.n == bo.recording.entries
    async with looking_at(viewer) as (pilot, screen):
        await pilot.press("left")
        await ann.close()
        await tables.until(bo, lambda: bo.view.away)
        bo.carry_on()
        await play_on([bo], is_in(phases.Over))
        await until(pilot, lambda: viewer.recording.finished)
        assert "behind" in shown(pilot.app)
        await pilot.press("end")
        await see(pilot, "wins", "m Report")


async def test_a_rewound_spectator_is_cut_back_when_entries_are_dropped(party):
    both = await seated(party, plan(ANN, Free()))
    await play_on(both, lambda _: both[0].recording.entries >= 8)
    async with looking_at(await watching(party, both[0])) as (pilot, screen):
        await until(pilot, lambda: screen.scene.n >= 8)
        screen.rewind.playback.go_to(5)
        for kept, shows in (6, 5), (3, 3):
            screen._receive(Rewound(kept, dropped=2, own=0))
            await pilot.pause()
            assert screen.scene.n == shows
