"""`sideline watch`."""

from typing import Any

import click

from tui.cli import flags, values
from tui.cli.running import run_request
from tui.launch.requests import Join, TableFlags


@click.command()
@click.argument("address", type=values.ADDRESS, required=False)
@flags.together(flags.code, flags.name, flags.listen, flags.wait, flags.log, flags.plain)
def watch(address: str | None, code: str | None, plain: bool, **table_flags: Any) -> int:
    """Watch a table, before or during its match.

    ADDRESS is the HOST or HOST:PORT of any player there. With no --code, it is asked for.
    """
    request = Join((address,) if address else (), code, True, TableFlags(**table_flags))
    return run_request(request, plain=plain)
