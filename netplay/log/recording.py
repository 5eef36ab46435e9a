"""A match as far as its log goes, and reading one from its bytes."""

import json
from collections import Counter

from attrs import define

from engine.game import AnyGame
from netplay import codec
from netplay.errors import BadEntry, BadLog, TooNew, Unreadable
from netplay.keys import Digest
from netplay.log import chain
from netplay.log.entries import CarryOn, read_entry
from netplay.log.header import Header
from netplay.log.position import Hinted, Moment, Position


@define
class Recording:
    """`moments[n]` is the match after entry n, and `moments[0]` is the header's."""

    moments: list[Moment]
    damage: BadLog | None = None
    """Why reading stopped before the end of the file, if it did."""
    torn: bool = False
    """Whether a last line, cut off as it was being written, was dropped."""

    @property
    def position(self) -> Position:
        return self.moments[-1].position

    @property
    def header(self) -> Header:
        return self.position.header

    @property
    def game(self) -> AnyGame:
        return self.position.game

    @property
    def id(self) -> Digest:
        return self.moments[0].position.head

    @property
    def head(self) -> Digest:
        return self.position.head

    @property
    def data(self) -> bytes:
        """The log as a file holds it, up to any damage."""
        return b"".join(moment.line + b"\n" for moment in self.moments)

    @property
    def entries(self) -> int:
        return self.position.n

    @property
    def finished(self) -> bool:
        return self.position.finished

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.winners(self.position.state)

    @property
    def carry_ons(self) -> int:
        return sum(isinstance(moment.entry, CarryOn) for moment in self.moments)

    @property
    def hints(self) -> Counter[int]:
        """The number of hints that each seat took."""
        events = (event for moment in self.moments for event in moment.events)
        return Counter(event.seat for event in events if isinstance(event, Hinted))

    @property
    def rolls(self) -> int:
        """The number of entries that hold chance outcomes."""
        return sum(bool(getattr(moment.entry, "chance", ())) for moment in self.moments)

    @property
    def unwitnessed_rolls(self) -> int:
        return sum(moment.unwitnessed for moment in self.moments)


def read_recording(data: bytes) -> Recording:
    """Check and replay a log up to its first bad line. Raises `BadLog` for a bad header."""
    lines = _lines(data)
    if not lines:
        raise BadLog(1, "the file is empty")
    recording = Recording([_begin(lines[0])])
    recording.torn = len(lines) > 1 and not data.endswith(b"\n") and is_cut_off(lines[-1])
    for number, line in enumerate(lines[1 : len(lines) - recording.torn], 2):
        try:
            recording.moments.append(chain.advance(recording.position, read_entry(line)))
        except (Unreadable, BadEntry) as error:
            recording.damage = BadLog(number, str(error))
            break
    return recording


def _lines(data: bytes) -> list[bytes]:
    """Split a log into UTF-8 lines, accepting a byte-order mark, UTF-16 and Windows line ends."""
    return data.decode(json.detect_encoding(data), errors="replace").encode().rstrip().splitlines()


def _begin(line: bytes) -> Moment:
    try:
        return chain.begin(line)
    except TooNew as error:
        raise BadLog(1, f"a newer Sideline wrote this log ({error}); upgrade to open it") from None
    except Unreadable as error:
        raise BadLog(1, f"this is not a Sideline log, or its header is damaged: {error}") from None


def is_cut_off(line: bytes) -> bool:
    try:
        codec.parse(line)
    except Unreadable:
        return True
    return False
