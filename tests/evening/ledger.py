"""What a party's guests have had on their disks, so as to show that none of it is ever lost."""

from contextlib import suppress
from hashlib import sha256

from netplay import read_log


class Ledger:
    """An entry is synced before it is sent or shown, so the logs hold all that was acknowledged."""

    def __init__(self, home):
        self._party = home / "party"
        self._longest = {}
        """By a log's header: the length and the hash of its longest copy so far."""

    def take_note(self):
        for path in self._party.glob("guests/*/matches/*.jsonl"):
            with suppress(FileNotFoundError):
                data = path.read_bytes()
                data, header = data[: data.rfind(b"\n") + 1], data.partition(b"\n")[0]
                if len(data) > self._longest.get(header, (0,))[0]:
                    self._longest[header] = len(data), sha256(data).digest()

    def check(self):
        """Verify every log, once the party is over. Return the longest recording of each match."""
        kept, recordings, stored = set(), {}, set()
        paths = sorted(self._party.glob("**/matches/*.jsonl"), key=lambda one: one.stat().st_size)
        for path in paths:
            data, recording = path.read_bytes(), read_log(path)
            header = data.partition(b"\n")[0]
            assert recording.damage is None, f"{path}: {recording.damage}"
            recordings[header] = recording
            length, digest = self._longest.get(header, (0, None))
            if sha256(data[:length]).digest() == digest:
                kept.add(header)
            if path.parent.parent == self._party:
                stored.add(header)
        assert not self._longest.keys() - kept, "entries that a guest held have been lost"
        finished = {header for header, recording in recordings.items() if recording.finished}
        assert finished == stored, "the party has not stored every finished match"
        return [*recordings.values()]
