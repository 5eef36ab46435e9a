"""Work that is not play keeps to a guest's share of the processor, and to the party's."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

pytest.importorskip("fcntl", reason="a party needs POSIX")
from tui.guest.shares import run_below_play
from tui.server import limits
from tui.storage.paths import SHARED_HOME
from tui.system import priority
from tui.system.command_line import IS_GUEST

WORK_S = 0.1
LAST_SLICE_S = 0.03
"""No rest follows it."""


@pytest.fixture(autouse=True)
def party_home(tmp_path, monkeypatch):
    monkeypatch.setenv(SHARED_HOME, str(tmp_path))
    monkeypatch.setattr(priority, "WORK_NICENESS", 1)  # Or a busy machine would slow the test.


def burn(rest):
    while time.thread_time() < WORK_S:
        rest()


@pytest.mark.parametrize(
    ("guests", "share"), [(1, limits.MAX_WORK_SHARE_PER_GUEST), (6, limits.MAX_WORK_SHARE)]
)
def test_work_never_takes_more_than_its_share(guests, share):
    started = time.monotonic()
    with ThreadPoolExecutor(guests) as pool:
        list(pool.map(run_below_play, [burn] * guests))
    assert guests * (WORK_S - LAST_SLICE_S) / (time.monotonic() - started) <= share


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread a priority")
def test_work_runs_below_the_rest_of_the_process():
    seen = []
    run_below_play(
        lambda _: seen.append(os.getpriority(os.PRIO_PROCESS, threading.get_native_id()))
    )
    assert seen[0] > os.nice(0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread a priority")
async def test_only_a_guests_logs_are_read_below_play(monkeypatch):
    assert await priority.run_in_background(os.nice, 0) == os.nice(0)
    monkeypatch.setenv(IS_GUEST, "1")
    assert await priority.run_in_background(os.nice, 0) > os.nice(0)
