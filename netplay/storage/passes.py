"""The passes that parties have given this data folder, in `passes.json`, the latest first.

A pass only saves typing a party's new code. So a file that cannot be read gives none, and is left
as it is.
"""

from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen
from filelock import FileLock

from netplay import codec
from netplay.addresses import keep_dialable, split_address
from netplay.errors import TooNew, Unreadable
from netplay.model.admission import Pass
from netplay.storage.files import replace_file

FORMAT = 1
MAX_PASSES = 16
_NAME, _VERSION_KEY = "passes.json", "sideline_passes"
_LOCK_WAIT_S = 1


@frozen
class _Stored:
    passes: tuple[Pass, ...] = ()


def find_passes(home: Path, host: str) -> list[Pass]:
    """List the passes of the parties at this IP address."""
    with suppress(OSError, Unreadable):
        return [one for one in _read(home) if host in _list_hosts(one)]
    return []


def keep_pass(home: Path, party_pass: Pass) -> None:
    """Store a pass, in place of any earlier one for the same party's address."""
    new = evolve(party_pass, addresses=keep_dialable(party_pass.addresses))
    with suppress(OSError, Unreadable), FileLock(home / f".{_NAME}.lock", timeout=_LOCK_WAIT_S):
        if new not in (stored := _read(home)):
            hosts = _list_hosts(new)
            others = (
                p
                for p in stored
                if p.ports[:1] != new.ports[:1] or hosts.isdisjoint(_list_hosts(p))
            )
            data = codec.encode(_Stored((new, *others)[:MAX_PASSES]), **{_VERSION_KEY: FORMAT})
            replace_file(home / _NAME, data + b"\n", mode=0o600)


def _list_hosts(party_pass: Pass) -> set[str]:
    return {split_address(address)[0] for address in keep_dialable(party_pass.addresses)}


def _read(home: Path) -> tuple[Pass, ...]:
    try:
        fields = codec.parse((home / _NAME).read_bytes())
    except FileNotFoundError:
        return ()
    if fields.pop(_VERSION_KEY, None) != FORMAT:
        raise TooNew("a newer Sideline wrote it")
    return codec.structure(fields, _Stored).passes
