"""Running a party guest's background work at a lower priority than anybody's play."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar, TypeVarTuple

from tui.system.command_line import IS_GUEST

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
WORK_NICENESS = 10
"""With more, a starved thread would hold Python's lock, and stall its own screen."""


def lower_thread_priority() -> None:
    """Put the calling thread below play, for good: a priority cannot be raised again."""
    if sys.platform == "linux":  # Elsewhere a priority is the whole process's.
        main = os.getpriority(os.PRIO_PROCESS, os.getpid())
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), main + WORK_NICENESS)


async def run_in_background(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Run a short job, such as checking a log, in a thread. A guest's jobs queue up below play."""
    thread = _start_guest_thread() if IS_GUEST in os.environ else None
    return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)


@cache
def _start_guest_thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "background", lower_thread_priority)
