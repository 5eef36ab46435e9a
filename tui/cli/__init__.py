"""The command line. A command's module is loaded only when that command is asked for."""

from collections.abc import Sequence
from typing import NoReturn


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `sideline` with these arguments, or the process's own, and exit with its code."""
    try:
        from tui.cli.root import run

        raise SystemExit(run(arguments))
    except KeyboardInterrupt:
        raise SystemExit(130) from None
