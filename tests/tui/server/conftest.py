import pytest

from tests.tui.server.guests import Party


@pytest.fixture
def party(tmp_path):
    """It is yet to `serve`."""
    with Party(tmp_path) as party:
        yield party
        assert party.errors() == ""
