"""The party's guests and standings as text, for the host's screen and for plain mode."""

from attrs import frozen

from tui.library.standings_text import format_briefly
from tui.presentation.commentary import format_count
from tui.server.guest_list import HOST_KEY, Guest
from tui.server.messages import Activity
from tui.server.server import Server
from tui.server.standings import Ranking


@frozen
class GuestRow:
    guest: Guest
    status: str
    address: str = ""
    """Empty for a guest who is not connected."""


def list_guests(server: Server) -> list[GuestRow]:
    """List everyone who has come to this party, the connected guests first."""
    rows = [_make_row(server, guest) for guest in server.guests if server.has_let_in(guest)]
    return sorted(rows, key=lambda row: (not row.address, row.guest.name.casefold()))


def list_invitees(server: Server) -> list[Guest]:
    """List the guests for whom the host can open a table, the connected ones first."""
    return [row.guest for row in list_guests(server) if not server.has_removed(row.guest)]


def _make_row(server: Server, guest: Guest) -> GuestRow:
    session = server.sessions.get(guest.id)
    if server.has_removed(guest):
        return GuestRow(guest, "removed")
    if guest.key == HOST_KEY and not (session and session.client):
        return GuestRow(guest, "you, the host")
    if session is None or session.client is None:
        return GuestRow(guest, "away, seat kept" if guest.playing or session else "gone")
    activity, game = session.state.activity, session.state.game
    named = activity in (Activity.PLAYING, Activity.WATCHING)
    return GuestRow(
        guest, f"{activity.value} {game}" if named else activity.value, session.client.address
    )


def format_standings(ranking: Ranking, width: int) -> list[str]:
    rows = format_briefly(ranking.rows, width, tonight=ranking.tonight)
    return [*rows, *describe_backlog(ranking)]


def describe_backlog(ranking: Ranking) -> list[str]:
    waiting = f"Still checking {format_count(ranking.unchecked, 'log')}…"
    return [waiting] if ranking.unchecked else []
