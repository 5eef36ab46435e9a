"""What the library knows of one log: first from its header, then from checking all of it."""

from enum import StrEnum
from pathlib import Path

from attrs import evolve, frozen

from engine.text import plain
from netplay import BadLog, NetplayError, Recording, read_log
from netplay.frontend import Header, Store, digest, read_header
from netplay.limits import MAX_HEADER_BYTES
from tui.presentation.commentary import tell_result

_DECK = b',"cards":['


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


@frozen
class Entrant:
    """A bot has no `player`. Nobody has an `outcome` before the end, and a judge never has."""

    name: str
    player: str | None = None
    outcome: Outcome | None = None


@frozen(kw_only=True)
class Summary:
    """`stamp` changes when the file does. A file that is not a log has no `match`."""

    stamp: str
    checked: bool = False
    problem: str = ""
    match: str = ""
    game: str = ""
    started: str = ""
    entrants: tuple[Entrant, ...] = ()
    tickets: tuple[str, ...] = ()
    """What each peer's ticket is called, in the data folder that has it."""
    entries: int = 0
    head: str = ""
    result: str = ""
    """Empty unless the match is finished."""


def skim(log: Path, stamp: str) -> Summary | None:
    """From the header alone, and without its deck, which is most of the work of reading one."""
    try:
        with log.open("rb") as file:
            line = file.readline(MAX_HEADER_BYTES).rstrip()
        head, deck, _ = line.partition(_DECK)
        return _of_header(read_header(head + b"}" if deck else line), digest(line), stamp)
    except (OSError, NetplayError):
        return None


def check(log: Path, stamp: str) -> Summary:
    """No result is believed until every signature and every rule has been checked."""
    try:
        recording = read_log(log)
    except BadLog as error:
        return Summary(stamp=stamp, checked=True, problem=plain(error.reason))
    return evolve(
        _of_header(recording.header, recording.id, stamp),
        checked=True,
        problem=f"the log is damaged at {recording.damage}" if recording.damage else "",
        entrants=tuple(
            Entrant(seat.name, seat.player, _outcome(recording, n))
            for n, seat in enumerate(recording.header.seats)
        ),
        entries=recording.entries,
        head=recording.head,
        result=tell_result(recording) if recording.finished else "",
    )


def _of_header(header: Header, match: str, stamp: str) -> Summary:
    return Summary(
        stamp=stamp,
        match=match,
        game=header.game,
        started=header.started,
        entrants=tuple(Entrant(seat.name, seat.player) for seat in header.seats),
        tickets=tuple(Store.ticket_name(peer.key) for peer in header.peers),
    )


def _outcome(recording: Recording, seat: int) -> Outcome | None:
    """Whoever left for good has lost, however well the bot then did."""
    position = recording.position
    if not (position.finished and any(seat in s for s in recording.game.sides(position.state))):
        return None
    if seat in position.left:
        return Outcome.LOST
    if not recording.winners:
        return Outcome.DRAWN
    return Outcome.WON if seat in recording.winners else Outcome.LOST
