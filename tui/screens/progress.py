"""Long work behind a screen, such as a review or an export, and the bar that follows it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from textual.content import Content
from textual.screen import Screen
from textual.worker import WorkerCancelled, get_current_worker

from tui.screens.base import BaseApp

T = TypeVar("T")
R = TypeVar("R")


def run_with_progress(
    app: BaseApp,
    screen: Screen[R],
    work: Callable[[Callable[[float], None]], T],
    on_percent: Callable[[int], object],
    on_result: Callable[[T], object],
) -> None:
    """Do the work below play, until it ends or the screen closes. Call it in a thread's worker.

    `work` must often call its argument with the share that is done. The callbacks run on the
    screen's own task.
    """
    worker, shown = get_current_worker(), 0

    def run(rest: Callable[[], None]) -> None:
        def note_progress(done: float) -> None:
            nonlocal shown
            if worker.is_cancelled:
                raise WorkerCancelled
            if (percent := int(100 * done)) > shown:
                shown = percent
                screen.call_later(on_percent, percent)
            rest()

        with suppress(WorkerCancelled):
            screen.call_later(on_result, work(note_progress))

    app.run_long_work(run)


def format_progress_bar(percent: int, width: int) -> Content:
    filled = width * percent // 100
    return Content.assemble(("━" * filled, "$primary"), ("┄" * (width - filled), "$line"))
