"""`sideline serve`."""

import sys
from typing import TYPE_CHECKING

import click

from tui.cli import flags
from tui.cli.root import has_terminal, show_screens
from tui.launch.requests import DEFAULT_LOGIN_S, DEFAULT_MAX_GUESTS, Serve

if TYPE_CHECKING:
    from decks import Deck


@click.command()
@click.option(
    "--listen",
    type=flags.ADDRESS,
    metavar="HOST:PORT",
    help="Where guests connect. Default: port 2222. Port 0 picks a free one.",
)
@click.option("--code", type=flags.CODE, help="The party code: 8 or more letters and digits.")
@click.option("--new-code", is_flag=True, help="Make up a code, even just after a restart.")
@flags.is_open
@click.option(
    "--deck",
    "sources",
    multiple=True,
    metavar="FILE",
    help="Offer this file or installed deck, besides the built-in ones. May be repeated.",
)
@click.option(
    "--guests",
    type=flags.whole_number(1, 200),
    default=DEFAULT_MAX_GUESTS,
    help=f"The most at one time. Default: {DEFAULT_MAX_GUESTS}.",
)
@click.option(
    "--login-time",
    type=flags.whole_number(1, 3600),
    default=DEFAULT_LOGIN_S,
    metavar="SECONDS",
    help=f"How long a guest has to get in. Default: {DEFAULT_LOGIN_S}.",
)
@flags.pace
@flags.plain
def serve(
    listen: str | None,
    code: str | None,
    new_code: bool,
    is_open: bool,
    sources: tuple[str, ...],
    guests: int,
    login_time: int,
    pace: float | None,
    plain: bool,
) -> int:
    """Let guests play over SSH, with nothing installed.

    It shows the line that they should type, and the party code.
    """
    if sys.platform == "win32":
        raise click.ClickException("a party needs Linux or macOS to serve it; on Windows, use WSL")
    if sum(map(bool, (code, new_code, is_open))) > 1:
        raise click.UsageError("give only one of --code, --new-code and --open")
    code = flags.choose_code(code, is_open=is_open)
    party = Serve(
        listen=listen,
        code=code,
        new_code=new_code,
        guests=guests,
        login_s=login_time,
        pace=pace,
        decks=_load_decks(sources) if sources else (),
    )
    if has_terminal() and not plain:
        return show_screens(party)
    from tui.plain.party_host import run_host_plain  # Needs POSIX, unlike `--help`.

    run_host_plain(party)
    return 0


def _load_decks(sources: tuple[str, ...]) -> "tuple[Deck, ...]":
    from decks import BUILT_IN
    from tui.server.offered_decks import load_deck

    return tuple(load_deck(source) for source in dict.fromkeys(sources) if source not in BUILT_IN)
