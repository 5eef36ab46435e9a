"""The lasting ids that standings go by, in `players.txt` in the data folder.

After a line that names the format, `ID NAME` gives a name to an id, and `own ID` says whose folder
it is. A later line overrides an earlier one. Lines are only ever added, and nobody has cause to
edit the file, so no slip in the settings and no damaged line can cost anybody else their id.
"""

import json
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from attrs import define, field

from tui.storage.paths import (
    SHARED_HOME,
    CannotStore,
    data_folder,
    locked,
    party_folder,
    read_text,
    store,
)

NAME = "players.txt"
HEADING = "sideline players 1"
DEMO_PREFIX = "demo-"
"""Starts the id of a demo's bot."""
VISITOR_PREFIX = "local-"
"""Starts the id of somebody at a party guest's keyboard, who could give any name."""
_UNRANKED, _UNRANKED_HEADING = "unranked.txt", "sideline unranked 1"
_ID = r"[0-9a-f]{16}|demo-[a-z]+"
_LINE = re.compile(rf"^(?:own ({_ID})|({_ID}) (.+))\s*$", re.MULTILINE)
_SETTINGS_ID = re.compile(rf'("(?:[^"\\\n]|\\.)*")\s*:\s*"({_ID})"')


@define
class _Players:
    own: str | None = None
    ids: dict[str, str] = field(factory=dict)
    """By case-folded name."""

    def name(self, player: str, name: str) -> None:
        self.ids = {old: other for old, other in self.ids.items() if other != player}
        self.ids[name] = player


def is_ranked(player: str) -> bool:
    """Say whether an id is of a person whom the standings can tell from others."""
    return not player.startswith((DEMO_PREFIX, VISITOR_PREFIX))


def find_own_id(name: str, *, chosen: bool, folder: Path | None = None) -> str:
    """Return the id of a data folder's owner, who keeps it under a new name.

    If they have `chosen` the name of somebody who has played here, they are taken for that person.
    """
    players, key = _read(folder or data_folder()), name.casefold()
    if players.own and not chosen:
        return players.own
    return _enrol(key, players.ids.get(key) or players.own, own=True, folder=folder)


def read_own_id(folder: Path) -> str | None:
    """Return the id of a data folder's owner, if they have been given one."""
    return _read(folder).own


def set_own_id(name: str, player: str, folder: Path) -> None:
    """Give the owner of a new data folder the id that they have in another."""
    _enrol(name.casefold(), player, own=True, folder=folder)


def find_visitor_id(name: str) -> str:
    """Return the id of somebody else who plays here."""
    player = _enrol(name.casefold(), None, own=False)
    return VISITOR_PREFIX + player if os.environ.get(SHARED_HOME) else player


def list_visitors(folder: Path, owner: str) -> set[str]:
    """Return the ids of all who have played from a data folder, but for its owner's."""
    players = _read(folder)
    return set(players.ids.values()) - {players.own, players.ids.get(owner.casefold())}


def store_unranked(ids: set[str]) -> None:
    """Note the visitors at a party's guests' keyboards whose ids, from 0.1.0, lack the prefix."""
    if ids:
        store(party_folder() / _UNRANKED, "\n".join([_UNRANKED_HEADING, *sorted(ids), ""]))


def read_unranked() -> set[str]:
    with suppress(OSError):
        return set(read_text(party_folder() / _UNRANKED).splitlines()[1:])
    return set()


def describe_damage() -> list[str]:
    """Return a warning for the player, if the file has a line that cannot be used."""
    path = data_folder() / NAME
    try:
        lines = read_text(path).splitlines() if path.exists() else []
    except OSError as error:
        return [f"{path} cannot be read ({error.strerror}), so a record may be split"]
    for number, line in enumerate(map(str.strip, lines), 1):
        if line not in ("", HEADING) and not _LINE.fullmatch(line):
            return [
                f"line {number} of {path} is damaged, so a record may be split: mend or delete it"
            ]
    return []


def enrol_demo_bot(name: str) -> None:
    _enrol(name.casefold(), DEMO_PREFIX + name.casefold(), own=False)


def _enrol(key: str, wanted: str | None, *, own: bool, folder: Path | None = None) -> str:
    """Return the id for a name. A new name gets `wanted`, or else a fresh id."""
    path, player = (folder or data_folder()) / NAME, wanted or secrets.token_hex(8)
    player = _read(path.parent).ids.get(key, player)
    # Opening the table says so, if it needs the folder too.
    with suppress(CannotStore), locked(path):
        players = _read(path.parent)  # Another Sideline may have got there first.
        player = players.ids.get(key, player)
        lines = [] if path.exists() else [HEADING, *(f"{p} {n}" for n, p in players.ids.items())]
        lines += [f"{player} {key}"] * (key not in players.ids)
        lines += [f"own {player}"] * (own and player != players.own)
        _append(path, lines)
    return player


def _append(path: Path, lines: list[str]) -> None:
    if lines:
        before = read_text(path).splitlines() if path.exists() else []
        store(path, "\n".join([*before, *lines, ""]))


def _read(folder: Path) -> _Players:
    players = _Players(ids=_read_from_settings(folder))
    with suppress(OSError):
        for own, player, name in _LINE.findall(read_text(folder / NAME)):
            if own:
                players.own = own
            else:
                players.name(player, name.strip())
    return players


def _read_from_settings(folder: Path) -> dict[str, str]:
    """Find the ids that release 0.1.0 kept in its settings, even if that file is not valid JSON."""
    with suppress(OSError, ValueError):
        _, _, text = read_text(folder / "settings.json").partition('"players"')
        return {json.loads(name): player for name, player in _SETTINGS_ID.findall(text)}
    return {}
