from itertools import count

import pytest

from tests.e2e.lan import private_lan
from tests.e2e.process import Sideline
from tests.tui.server.guests import Party


@pytest.fixture
def sideline(tmp_path):
    """Starts processes, each with a data folder of its own unless given a `home`."""
    started, numbers = [], count(1)

    def start(*arguments, home=None, **manner):
        home = home or tmp_path / f"home-{next(numbers)}"
        started.append(Sideline(*arguments, home=home, **{"cwd": tmp_path} | manner))
        return started[-1]

    yield start
    for process in started:
        process.dispose()


@pytest.fixture
def lan():
    with private_lan() as lan:
        yield lan


@pytest.fixture
def party(tmp_path):
    """It is yet to `serve`."""
    with Party(tmp_path) as party:
        yield party
        assert party.errors() == ""
