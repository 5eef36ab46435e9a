"""What every screen test gets. Its helpers are in `tests.tui.screens.piloting`."""

import pytest

from tests.tui.screens.piloting import LARGE, SMALL


@pytest.fixture(autouse=True)
def _same_terminal_and_player(monkeypatch):
    """So that no picture depends on where the tests run, or for whom."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("LOGNAME", "Ann")


@pytest.fixture(params=[SMALL, LARGE], ids=["80x23", "140x40"])
def size(request):
    return request.param


@pytest.fixture
def snap_compare(snap_compare, monkeypatch):
    """Time stands still at the table, so that no picture depends on how fast the keys came."""
    monkeypatch.setattr(
        "netplay.table.runner.Runner._set_time", lambda runner: runner.peer.set_time(1)
    )
    monkeypatch.setattr("tui.widgets.commentary.monotonic", lambda: 1.0)
    return snap_compare
