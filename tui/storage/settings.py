"""What Sideline remembers about its player, in `settings.json` in the data folder.

- Reading never fails: a value that is missing or makes no sense has its default.
- Several Sidelines may share the file, so a change is made under a lock, to the file as it is then.
- Nothing is lost: keys from a later release are kept, and so is a copy of a damaged file.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from attrs import asdict, evolve, field, frozen

from tui.storage.paths import data_folder, locked, store

FORMAT = 1
_VERSION_KEY = "sideline_settings"


@frozen(kw_only=True)
class Settings:
    """An empty `name`, `theme` or `game` has not been chosen yet."""

    name: str = ""
    theme: str = ""
    bell: bool = False
    animation: bool = True
    game: str = ""
    """The game that was last set up."""
    options: Mapping[str, Mapping[str, str]] = field(factory=dict)
    """The options last chosen, by game. They may be another release's: check them before use."""
    players: Mapping[str, str] = field(factory=dict)
    """The lasting id of everybody who has played here, by case-folded name."""


def load() -> Settings:
    try:
        return _to_settings(_parse(_path().read_bytes()) or {})
    except OSError:
        return Settings()


def describe_damage() -> str | None:
    """Return a warning for the player if the file is not valid JSON."""
    with suppress(OSError):
        if _parse(_path().read_bytes()) is None:
            return f"{_path()} is not valid JSON, so it is ignored; saving keeps it as a .bak file"
    return None


def update(change: Callable[[Settings], Settings]) -> Settings:
    """Change the stored settings, and give them as they now are. Raises `CannotStore`."""
    path = _path()
    with locked(path):
        stored = _read_or_back_up(path)
        settings = change(_to_settings(stored))
        fields = {_VERSION_KEY: FORMAT} | stored | asdict(settings)
        store(path, json.dumps(fields, indent=2) + "\n")
    return settings


def save(**changes: Any) -> Settings:
    """Store these fields, such as `save(bell=True)`. Raises `CannotStore`."""
    return update(lambda settings: evolve(settings, **changes))


def save_options(game: str, options: Mapping[str, str]) -> Settings:
    """Remember a game and its options for the next new match. Raises `CannotStore`."""
    return update(lambda old: evolve(old, game=game, options={**old.options, game: dict(options)}))


def _path() -> Path:
    return data_folder() / "settings.json"


def _read_or_back_up(path: Path) -> dict[str, Any]:
    fields = _parse(path.read_bytes()) if path.exists() else {}
    if fields is None:
        backups = (path.with_suffix(f".{number}.bak") for number in count(1))
        path.replace(next(backup for backup in backups if not backup.exists()))
    return fields or {}


def _parse(data: bytes) -> dict[str, Any] | None:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _to_settings(stored: dict[str, Any]) -> Settings:
    defaults = asdict(Settings())
    known = {key: stored[key] for key in defaults if type(stored.get(key)) is type(defaults[key])}
    known["options"] = {
        game: _keep_strings(given) for game, given in known.get("options", {}).items()
    }
    known["players"] = _keep_strings(known.get("players"))
    return Settings(**known)


def _keep_strings(value: object) -> dict[str, str]:
    pairs = value.items() if isinstance(value, dict) else ()
    return {key: text for key, text in pairs if isinstance(text, str)}
