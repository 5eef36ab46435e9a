"""What Sideline remembers about its player, in `settings.json` in the data folder.

- Reading never fails: a value that is missing or makes no sense has its default, and
  `describe_damage` says so.
- Several Sidelines may share the file, so a change is made under a lock, to the file as it is then.
- Nothing is lost: keys from a later release are kept, and so is a copy of a file whose damage
  a change overwrites.
"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import asdict, evolve, field, frozen

from tui.storage.paths import back_up, data_folder, locked, store

FORMAT = 1
_VERSION_KEY = "sideline_settings"
_KINDS = {str: "text in quotes", bool: "true or false", dict: "an object of each game's options"}


@frozen(kw_only=True)
class UserSettings:
    """An empty `name`, `theme` or `game` has not been chosen yet."""

    name: str = ""
    theme: str = ""
    bell: bool = False
    animation: bool = True
    confirm: bool = False
    """Whether a choice's key only picks it, for Enter to confirm."""
    pawn: str = ""
    """The pawn to take whenever it is free. Without one, each match offers them all."""
    game: str = ""
    """The game that was last set up."""
    options: Mapping[str, Mapping[str, str]] = field(factory=dict)
    """The options last chosen, by game. They may be another release's: check them before use."""
    listed: bool = True
    """At a party: whether others can watch a match against bots."""
    lesson_offered: bool = False
    """Whether the player has met the lesson, so that no match need offer it."""


def load() -> UserSettings:
    try:
        return _to_settings(_read())
    except (OSError, ValueError):
        return UserSettings()


def describe_damage() -> list[str]:
    """Return a warning for the player about each thing in the file that cannot be used."""
    path = _path()
    try:
        stored = _read()
    except OSError as error:
        return [f"{path} cannot be read ({error.strerror}), so it is ignored"]
    except ValueError as error:
        return [f"{path} is not valid JSON ({error}), so it is ignored; saving keeps a .bak file"]
    defaults = asdict(UserSettings())
    return [
        f'"{key}" in {path} must be {_KINDS[type(defaults[key])]}, so it is ignored'
        for key in _list_wrong_keys(stored)
    ]


def update(change: Callable[[UserSettings], UserSettings]) -> UserSettings:
    """Change the stored settings, and give them as they now are. Raises `CannotStore`."""
    path = _path()
    with locked(path):
        try:
            stored = _read()
        except ValueError:
            back_up(path)
            stored = {}
        before = _to_settings(stored)
        settings = change(before)
        old, new = asdict(before), asdict(settings)
        changed = {key: value for key, value in new.items() if value != old[key]}
        if changed.keys() & _list_wrong_keys(stored):
            back_up(path)
        store(path, json.dumps({_VERSION_KEY: FORMAT} | new | stored | changed, indent=2) + "\n")
    return settings


def save(**changes: Any) -> UserSettings:
    """Store these fields, such as `save(bell=True)`. Raises `CannotStore`."""
    return update(lambda settings: evolve(settings, **changes))


def save_options(game: str, options: Mapping[str, str]) -> UserSettings:
    """Remember a game and its options for the next new match. Raises `CannotStore`."""
    return update(lambda old: evolve(old, game=game, options={**old.options, game: dict(options)}))


def _path() -> Path:
    return data_folder() / "settings.json"


def _read() -> dict[str, Any]:
    """Parse the file, if there is one. Raises `OSError`, or `ValueError` if it is damaged."""
    try:
        fields = json.loads(_path().read_bytes()) if _path().exists() else {}
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("it must be an object, in braces")
    return fields


def _list_wrong_keys(stored: dict[str, Any]) -> list[str]:
    usable = asdict(_to_settings(stored)).items()
    return [k for k, v in usable if k in stored and (type(stored[k]), stored[k]) != (type(v), v)]


def _to_settings(stored: dict[str, Any]) -> UserSettings:
    defaults = asdict(UserSettings())
    known = {key: stored[key] for key in defaults if type(stored.get(key)) is type(defaults[key])}
    known["options"] = {
        game: _keep_strings(given) for game, given in known.get("options", {}).items()
    }
    return UserSettings(**known)


def _keep_strings(value: object) -> dict[str, str]:
    pairs = value.items() if isinstance(value, dict) else ()
    return {key: text for key, text in pairs if isinstance(text, str)}
