"""What a party tells each guest's process and its TVs, whenever anything changes."""

from collections.abc import Iterator
from itertools import groupby, islice

from tui.server.guest_session import GuestSession
from tui.server.messages import ServerState
from tui.server.server import Server
from tui.watching.bulletin import MAX_STANDINGS_PER_GAME, Bulletin, write_bulletin


def brief_guests(server: Server) -> None:
    """Send each session and window the party's state, as its guest may know it."""
    tables, bulletin = server.listings.tables, write_bulletin(make_bulletin(server))
    ours = {table.id for table in tables}
    nearby = tuple(table for table in server.nearby if table.id not in ours)
    for session in server.list_sessions():
        guest, client = server.guests[session.guest_id], session.client
        state = ServerState(
            name=guest.name,
            word=guest.word,
            code=server.address.code,
            ssh=server.address.ssh_command,
            join=server.address.join_command,
            access=server.access,
            has_key=bool(guest.key and client and client.fingerprint == guest.key),
            resume=guest.playing or server.host_tables.has_seated(guest),
            terminals=session.terminals,
            claim=session.claim,
            tables=tables,
            codes=server.listings.codes,
            bulletin=bulletin,
            nearby=nearby,
            peer_addresses=tuple(_list_peer_addresses(server, session)),
            same_key=tuple(g.id for g in server.guests.find_by_key(guest.key) if g is not guest),
            calls=tuple(server.host_tables.list_calls(guest)),
            messages=tuple(session.messages),
        )
        session.send(state)


def make_bulletin(server: Server) -> Bulletin:
    """Gather what a TV shows besides the tables."""
    address, ranking = server.address, server.standings.latest
    games = groupby(ranking.rows, key=lambda row: row.game)
    return Bulletin(
        ssh=address.ssh_command,
        code="" if address.is_open else address.code,
        guests=sum(session.client is not None for session in server.sessions.values()),
        standings=tuple(one for _, rows in games for one in islice(rows, MAX_STANDINGS_PER_GAME)),
        tonight=ranking.tonight,
        tournament=(overview := server.tournaments.overview) and overview.shorten(),
        room=server.summarize_room(),
    )


def _list_peer_addresses(server: Server, session: GuestSession) -> Iterator[str]:
    if (ours := session.state.table) and ours.started:
        for other in server.sessions.values():
            if other is not session and (theirs := other.state.table) and theirs.id == ours.id:
                yield from theirs.addresses[:1]
        if host_table := server.host_tables.find(ours.id):
            yield from host_table.table.addresses[:1]
