"""What every test gets: no LAN, a data folder of its own, and repeatable property tests."""

import gc
import os
import socket
from contextlib import ExitStack, suppress

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.engine.contract")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

os.environ["SIDELINE_DISCOVERY"] = "off"
os.environ["SIDELINE_LISTEN"] = "127.0.0.1"
os.environ.pop("NO_COLOR", None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder."""
    path = tmp_path / "home"
    monkeypatch.setenv("SIDELINE_HOME", str(path))
    return path


@pytest.fixture
def squat():
    """Keeps an address from others until the test ends, unless another test has it already."""
    with ExitStack() as sockets:

        def take(address):
            host, port = address.split(":")
            with suppress(OSError):
                sockets.enter_context(socket.create_server((host, int(port))))

        yield take


def pytest_collection_finish():
    """What has been imported and collected lasts, so the garbage collector need not visit it."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"no test may be skipped here: {report.longrepr}"
    return report


def pytest_xdist_auto_num_workers():
    """Many tests wait on other processes and on the protocol's timers, so cores would lie idle."""
    return min((os.cpu_count() or 1) + 2, 10)
