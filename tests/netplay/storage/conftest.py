import os

import pytest


@pytest.fixture
def on_sync(monkeypatch):
    """Gives a list that gains the synced inode, and what `look` returns, at each system sync."""

    def watch(look):
        synced, fsync = [], os.fsync

        def sync(descriptor):
            fsync(descriptor)
            synced.append((os.fstat(descriptor).st_ino, look()))

        monkeypatch.setattr(os, "fsync", sync)
        monkeypatch.setattr(os, "fdatasync", sync, raising=False)
        return synced

    return watch
