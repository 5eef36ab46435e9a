"""Replacing a file so that a crash leaves the old one or the new."""

import errno
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from netplay.storage.files import is_cut_in_header, replace_file, sync_file


def test_the_new_file_is_synced_whole_before_the_rename_and_its_folder_after(tmp_path, on_sync):
    path = tmp_path / "ticket"
    path.write_bytes(b"old")
    synced = on_sync(lambda: (path.read_bytes(), {p.read_bytes() for p in tmp_path.iterdir()}))
    replace_file(path, b"new")
    assert synced == [
        (path.stat().st_ino, (b"old", {b"old", b"new"})),
        (tmp_path.stat().st_ino, (b"new", {b"new"})),
    ]


@pytest.mark.parametrize("refusals", [2, 10**6], ids=["a scanner", "a viewer"])
def test_a_file_that_windows_says_is_in_use_is_still_replaced(tmp_path, monkeypatch, refusals):
    path, replace, tries = tmp_path / "log", Path.replace, count(1)
    path.write_bytes(b"the old and longer text")

    def replace_as_on_windows(partial, target):
        if next(tries) <= refusals:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error
        return replace(partial, target)

    monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    replace_file(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("supported", [True, False])
def test_macos_flushes_the_drives_cache_where_it_can(tmp_path, monkeypatch, on_sync, supported):
    asked, synced = [], on_sync(lambda: None)

    def fcntl(_, command):
        asked.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "not supported")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    monkeypatch.setattr("netplay.storage.files.sys", SimpleNamespace(platform="darwin"))
    with (tmp_path / "log").open("wb") as file:
        sync_file(file.fileno())
    assert (asked, len(synced)) == ([51], 0 if supported else 1)


@pytest.mark.parametrize(
    ("data", "cut"),
    [
        (b'{"side', True),
        (b'{"sideline":1,"game":"tri', True),
        (b'{"sideline":1,"ga\0\0\0\0', True),
        (b'{"sideline":99}', False),
        (b'{"sideline":1,"ga\n{"n":1}\n', False),
        (b"somebody's notes", False),
    ],
)
def test_a_cut_header_is_told_from_a_file_that_is_worth_keeping(tmp_path, data, cut):
    (tmp_path / "log").write_bytes(data)
    assert is_cut_in_header(tmp_path / "log") is cut
