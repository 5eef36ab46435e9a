"""`sideline join`."""

from typing import Any

import click

from tui.cli import flags, values
from tui.cli.running import run_request, use_scratch_home
from tui.launch.requests import Join, TableFlags


@click.command()
@click.argument("address", type=values.ADDRESS, required=False)
@flags.together(flags.code, flags.name, flags.listen, flags.wait, flags.log)
@flags.together(flags.seat, flags.plain, flags.tethered)
def join(
    address: str | None, code: str | None, plain: bool, tethered: bool, **table_flags: Any
) -> int:
    """Take a seat at a friend's table.

    ADDRESS is HOST or HOST:PORT. With no --code, it is asked for.
    """
    if tethered:
        use_scratch_home()
    request = Join((address,) if address else (), code, False, TableFlags(**table_flags))
    return run_request(request, plain=plain, tethered=tethered)
