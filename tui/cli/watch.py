"""`sideline watch`."""

from typing import Any

import click

from tui.cli import flags, values
from tui.cli.running import run_errand
from tui.launch.requests import Conduct, Join


@click.command()
@click.argument("address", type=values.ADDRESS, required=False)
@flags.together(flags.code, flags.name, flags.listen, flags.wait, flags.log, flags.plain)
def watch(address: str | None, code: str | None, plain: bool, **conduct: Any) -> int:
    """Watch a table, before or during its match.

    ADDRESS is the HOST or HOST:PORT of any player there. With no --code, it is asked for.
    """
    errand = Join((address,) if address else (), code, True, Conduct(**conduct))
    return run_errand(errand, plain=plain)
