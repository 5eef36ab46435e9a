import re

from engine import Level
from engine.trivia import state as phases
from tests.tui.screens.match.playing import (
    ANN,
    is_in,
    looking_at,
    play_on,
    playing,
    press_on,
    two_tables,
)
from tests.tui.screens.piloting import reach, shown, until


def seconds_in_the_title_bar(app):
    found = re.search(r"0:(\d\d)", shown(app).splitlines()[0])
    return int(found[1]) if found else 99


async def test_against_bots_alone_the_clock_stands_while_the_rules_are_open():
    async with playing(ANN, Level.EASY, answer_seconds="50") as (pilot, screen):
        await until(pilot, lambda: screen.scene.to_act is not None)
        await press_on(pilot, is_in(phases.Choosing))
        await pilot.press("question_mark")
        await reach(pilot, "RulesScreen")
        assert not screen.table.view.ticking
        await pilot.press("escape")
        await until(pilot, lambda: screen.table.view.ticking)


async def test_closing_the_rules_does_not_end_a_pause_that_the_player_chose():
    async with playing(ANN, Level.EASY) as (pilot, screen):
        await pilot.press("p")
        await until(pilot, lambda: screen.view.paused_by)
        await pilot.press("question_mark")
        await reach(pilot, "RulesScreen")
        await pilot.press("escape")
        await reach(pilot, "MatchScreen")
        assert screen.table.view.paused_by


async def test_against_a_person_the_clock_runs_on_in_sight(tmp_path):
    async with two_tables(tmp_path, answer_seconds="50") as tables:
        await play_on(tables, is_in(phases.Choosing))
        async with looking_at(tables[0]) as (pilot, _):
            await pilot.press("question_mark")
            await reach(pilot, "RulesScreen")
            await until(pilot, lambda: seconds_in_the_title_bar(pilot.app) <= 50)
            first = seconds_in_the_title_bar(pilot.app)
            await until(pilot, lambda: seconds_in_the_title_bar(pilot.app) < first)
            assert not tables[1].view.paused_by
