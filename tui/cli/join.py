"""`sideline join`."""

from typing import Any

import click

from tui.cli import flags, values
from tui.cli.running import run_errand, use_scratch_home
from tui.launch.requests import Conduct, Join


@click.command()
@click.argument("address", type=values.ADDRESS, required=False)
@flags.together(flags.code, flags.name, flags.listen, flags.wait, flags.log)
@flags.together(flags.seat, flags.plain, flags.tethered)
def join(address: str | None, code: str | None, plain: bool, tethered: bool, **conduct: Any) -> int:
    """Take a seat at a friend's table.

    ADDRESS is HOST or HOST:PORT. With no --code, it is asked for.
    """
    if tethered:
        use_scratch_home()
    errand = Join((address,) if address else (), code, False, Conduct(**conduct))
    return run_errand(errand, plain=plain, tethered=tethered)
