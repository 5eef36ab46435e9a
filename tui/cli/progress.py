"""A progress bar for a command that takes some seconds."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_STEPS = 100


@contextmanager
def show_progress(label: str) -> Iterator[Callable[[float], None]]:
    """Show a bar on standard error, if that is a terminal. Yield a callback for the share done."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=_STEPS, label=label, file=sys.stderr, hidden=hidden) as bar:

        def advance(done: float) -> None:
            bar.update(int(_STEPS * done) - bar.pos)

        yield advance
        advance(1)
