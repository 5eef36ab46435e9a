"""What the party learns from a guest: where they are, and each match that they finish."""

import os
from contextlib import suppress

from netplay import OPEN_CODE, Listing, Table
from netplay.frontend import read_code, replace_file
from tui.server.messages import Activity, GuestState
from tui.storage.paths import shared_matches


def report(table: Table | None, party_code: str) -> GuestState:
    if table is None:
        return GuestState(Activity.MENUS)
    view, recording = table.view, table.recording
    ours = table.code is not None and read_code(table.code) == read_code(party_code)
    if recording is None:
        game = view.lobby.game if view.lobby else ""
        return GuestState(Activity.LOBBY, game, table.listing if ours else None)
    if recording.finished:
        return GuestState(Activity.FINISHED, recording.header.game)
    if view.spectator:
        return GuestState(Activity.WATCHING, recording.header.game)
    return GuestState(Activity.PLAYING, recording.header.game, _under_way(table) if ours else None)


def share(table: Table) -> None:
    """Put a finished match among the host's. Each of its guests does, under the one name."""
    if (recording := table.recording) and not table.view.spectator:
        header, folder = recording.header, shared_matches()
        name = f"{header.started[:10]}-party-{recording.id[:16]}.jsonl"
        mine = folder / f".{name}.{os.getpid()}"
        with suppress(OSError):  # The guest's own copy stands.
            folder.mkdir(exist_ok=True)
            replace_file(mine, b"".join(moment.line + b"\n" for moment in recording.moments))
            mine.replace(folder / name)


def _under_way(table: Table) -> Listing | None:
    """Any guest in a match can list it: the peer that speaks for it may be no guest."""
    if not (table.recording and table.addresses):
        return None
    header, is_open = table.recording.header, table.code == OPEN_CODE
    opener = header.peers[0].key[:16]
    return Listing(opener, header.game, header.name_of(0), 0, True, is_open, table.addresses)
