"""What the screens show while a match loads. The opener's pages are held back part of the way."""

from contextlib import contextmanager

import pytest

from engine import Level
from netplay.protocol.match.sender import EntrySender
from tests.tui.screens.match.playing import looking_at
from tests.tui.screens.piloting import reach, running, see, shown
from tests.tui.screens.tables import ANN, CODE, guest_of, hosted
from tui.launch.requests import Join

pytestmark = pytest.mark.slow


@pytest.fixture
def held_back(monkeypatch):
    answer = EntrySender.on_pull_header

    def answer_the_first(sender, link, pull):
        if pull.offset == 0:
            answer(sender, link, pull)

    @contextmanager
    def hold():
        with monkeypatch.context() as patch:
            patch.setattr("netplay.protocol.match.sender.limit_page", lambda _: 200)
            patch.setattr(EntrySender, "on_pull_header", answer_the_first)
            yield

    return hold


async def test_a_joiner_sees_progress_in_the_lobby(tmp_path, held_back):
    async with hosted(tmp_path) as table, running(Join(table.addresses, CODE)) as pilot:
        await reach(pilot, "LobbyScreen")
        with held_back():
            table.start()
            await see(pilot, "Loading the match")
        await reach(pilot, "MatchScreen")


async def test_a_late_spectator_sees_progress_while_joining(tmp_path, held_back):
    async with hosted(tmp_path) as table:
        table.add(Level.EASY)
        table.start()
        with held_back():
            async with running(Join(table.addresses, CODE, watch=True)) as pilot:
                await see(pilot, "Loading the match")


async def test_the_others_see_who_is_loading_and_are_not_offered_a_carry_on(tmp_path, held_back):
    async with hosted(tmp_path) as table, guest_of(table, tmp_path, ANN):
        with held_back():
            table.start()
            async with looking_at(table) as (pilot, _):
                await see(pilot, "Ann is loading: ")
                assert "Carry on" not in shown(pilot.app)
