"""`sideline tv`."""

import click

from tui.cli import flags
from tui.cli.root import has_terminal, show_screens
from tui.launch.requests import Tv
from tui.plain.console import run_in_console
from tui.plain.tv import show_tv
from tui.watching.guide import NetworkGuide


@click.command()
@click.argument("addresses", type=flags.ADDRESS, nargs=-1, metavar="[ADDRESS]...")
@flags.combine(flags.code, flags.plain)
def tv(addresses: tuple[str, ...], code: str | None, plain: bool) -> int:
    """Show the big screen, which follows the evening by itself.

    Each ADDRESS is a party's or a table's. With none, it shows the LAN's tables: those that are
    open, and those that --code opens.
    """
    request = Tv(addresses, code)
    if has_terminal() and not plain:
        return show_screens(request)
    guide = NetworkGuide(addresses, code, request.flags)
    run_in_console(lambda console: show_tv(guide, console))
    return 0
