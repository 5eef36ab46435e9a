"""A folder's index: the summaries of the logs in it that have been checked.

It only saves time. One that is missing, damaged or in another format is built again.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from netplay import NetplayError
from netplay.frontend import RELEASE, codec
from tui.library.summary import Summary
from tui.storage.paths import CannotStore, locked, store

FORMAT = 1
NAME = ".index.json"


@frozen
class _Index:
    release: str
    logs: Mapping[str, Summary]


def read_index(folder: Path) -> dict[str, Summary]:
    """By file name. What another release could not read may be no problem to this one."""
    try:
        fields = codec.parse((folder / NAME).read_bytes())
        if fields.pop("sideline_index", None) != FORMAT:
            return {}
        index = codec.structure(fields, _Index)
    except (OSError, NetplayError):
        return {}
    return {n: log for n, log in index.logs.items() if index.release == RELEASE or not log.problem}


def write_index(folder: Path, logs: Mapping[str, Summary]) -> None:
    """A folder that cannot be written goes without, and so does a name that is not Unicode."""
    index = _Index(RELEASE, {name: log for name, log in logs.items() if name.isprintable()})
    with suppress(CannotStore), locked(folder / NAME):
        store(folder / NAME, codec.encode(index, sideline_index=FORMAT).decode())
