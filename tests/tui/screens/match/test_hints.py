"""Hints, from choosing them to the report."""

from math import inf

import pytest

from netplay import Plan
from tests.tui.screens.match.playing import ANN, BO, last_command
from tests.tui.screens.piloting import reach, running, see, shown, until
from tests.tui.screens.tables import guest_of
from tui.cli.root import run
from tui.launch.requests import Play
from tui.library import Catalogue
from tui.reports import make_report
from tui.storage import settings
from tui.widgets.form import Form


def soccer(**more):
    return Play(Plan("soccer", (ANN, BO), seed=1, **more))


async def test_between_people_there_is_no_hint_key():
    async with running(soccer(), (140, 40)) as pilot:
        screen = await reach(pilot, "MatchScreen")
        await pilot.press("i")
        assert "Hint" not in shown(pilot.app)
        assert (screen.board.hint, last_command(screen)) == (None, "start")


async def test_a_hint_is_logged_before_it_is_shown_and_is_in_the_report_and_library(home):
    async with running(soccer(hints=True), (140, 40)) as pilot:
        screen = await reach(pilot, "MatchScreen")
        name = screen.scene.names[seat := screen.scene.to_act]
        await see(pilot, "i Hint")
        await pilot.press("i")
        await until(pilot, lambda: screen.board.hint)
        assert last_command(screen) == "hint"
        await see(pilot, f"{name} takes a hint.")
    report = make_report(screen.recording)
    assert report.trust.endswith(", 1 hint")
    assert (name, ("1",)) in report.figures[-1].rows
    catalogue = Catalogue([home / "matches"])
    catalogue.scan()
    catalogue.check(inf)
    summary = catalogue.matches()[0].summary
    assert (summary.hints, summary.entrants[seat].hints) == (True, 1)


async def turn_hints(pilot):
    form = pilot.app.screen.query_one("#options", Form)
    form.focus()
    form.point_at("hints")
    await pilot.press("right")


async def test_the_set_up_and_the_lobby_offer_hints_and_a_joiner_sees_them(tmp_path):
    settings.save(game="soccer")
    async with running() as pilot:
        await pilot.press("o")
        setup = await reach(pilot, "NewGameScreen")
        assert not setup.draft.hints
        await turn_hints(pilot)
        await until(pilot, lambda: setup.draft.hints)
        await pilot.press("s")
        lobby = await reach(pilot, "LobbyScreen")
        async with guest_of(lobby.table, tmp_path) as bo:
            assert bo.view.lobby.hints
            await turn_hints(pilot)
            assert await bo.until(lambda: not bo.view.lobby.hints, 30)


@pytest.mark.parametrize(
    ("flags", "hints"),
    [([], None), (["--hints"], True), (["--no-hints"], False), (["--set", "hints=on"], True)],
)
@pytest.mark.parametrize("command", ["play", "host"])
def test_the_command_line_sets_the_tables_hints(monkeypatch, command, flags, hints):
    plans = []
    monkeypatch.setattr("tui.cli.tables.run_plain", lambda request, **_: plans.append(request.plan))
    assert run([command, "soccer", *flags]) == 0
    assert [plan.hints for plan in plans] == [hints]


def test_a_game_without_hints_refuses_the_flag(capsys):
    assert run(["play", "trivia", "--hints"]) == 2
    assert "trivia has no hints" in capsys.readouterr().err
