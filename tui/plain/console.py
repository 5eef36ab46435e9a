"""The input and output that one run of plain mode shares, and how that run is stopped."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from attrs import field, frozen

from tui.plain.input import LineInput
from tui.plain.output import Output
from tui.reports.guesses import Scorebook
from tui.system.signals import QuitRequest


@frozen
class Console:
    input: LineInput
    out: Output
    scorebook: Scorebook = field(factory=Scorebook)


Work: TypeAlias = Callable[[Console], Coroutine[Any, Any, None]]


def run_in_console(work: Work, *, wrap: bool = False, tethered: bool = False) -> None:
    """Do the work until it ends, a signal comes, or the terminal or the output's reader goes.

    With `tethered`, the end of any input stops it. `wrap` is `Output`'s.
    """

    async def run() -> None:
        def on_input_end() -> None:
            if tethered or console.input.is_terminal:
                stop.ask()

        stop = QuitRequest()
        console = Console(LineInput(on_input_end), Output(on_lost=stop.ask, wrap=wrap))
        await stop.run_until_asked(work(console))
        console.out.raise_if_unwritten()

    # pyzmq cannot use Windows's default event loop.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(run())
