"""The party in words, for the host's screen and for plain mode alike."""

from collections import Counter

from attrs import frozen
from rich.cells import set_cell_size

from tui.library import matches_folder, standings
from tui.server.guest_list import Guest
from tui.server.messages import Activity
from tui.server.server import Server


@frozen
class GuestRow:
    guest: Guest
    status: str
    address: str = ""
    """Empty for a guest who is not connected."""


def guests(server: Server) -> list[GuestRow]:
    """Everyone who has come to this party, those who are here first."""
    entries = [_entry(server, guest) for guest in server.book if server.has_let_in(guest)]
    return sorted(entries, key=lambda entry: (not entry.address, entry.guest.name.casefold()))


def _entry(server: Server, guest: Guest) -> GuestRow:
    stay = server.stays.get(guest.id)
    if server.has_removed(guest):
        return GuestRow(guest, "removed")
    if stay is None or stay.caller is None:
        return GuestRow(guest, "away, seat kept" if guest.playing or stay else "gone")
    doing, game = stay.report.doing, stay.report.game
    named = doing in (Activity.PLAYING, Activity.WATCHING)
    return GuestRow(guest, f"{doing.value} {game}" if named else doing.value, stay.caller.address)


def standings_lines(width: int) -> list[str]:
    """It checks whatever logs are new, so call it in a thread."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for standing in standings([matches_folder()]):
        played[standing.name] += standing.played
        won[standing.name] += standing.won
    names = sorted(played, key=lambda name: (-won[name], played[name], name.casefold()))
    return [
        f"{set_cell_size(name, width - 15)} {f'won {won[name]} of {played[name]}':>14}"
        for name in names
    ]
