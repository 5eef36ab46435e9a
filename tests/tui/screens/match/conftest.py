import pytest

from tui.storage import settings
from tui.widgets import board


@pytest.fixture(autouse=True)
def _no_waiting(home, monkeypatch):
    """The tests of animation, and of keys that come too soon, turn these back on."""
    settings.save(animation=False)
    monkeypatch.setattr(board, "SETTLE_S", 0)
