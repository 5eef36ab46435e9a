import pytest

from tests.tui.watching.room import open_room
from tui.launch import listings
from tui.storage import settings
from tui.watching import director, feeds, station


@pytest.fixture(autouse=True)
def _no_waiting(home, monkeypatch):
    settings.save(animation=False, name="Cy")
    monkeypatch.setattr(listings, "POLL_S", 0.1)
    monkeypatch.setattr(feeds, "RETRY_S", 0.1)
    monkeypatch.setattr(director, "BEFORE_NEWS_S", 0)
    for name, seconds in {"TICK_S": 0.05, "FINAL_MOVE_S": 0, "CUT_AHEAD_S": 60}.items():
        monkeypatch.setattr(station, name, seconds)


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as room:
        yield room
