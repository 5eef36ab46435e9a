"""The summary of one log, and the index file that caches the summaries of a folder's logs.

The index only saves time. One that is missing, damaged or in another format is built again.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from math import inf
from pathlib import Path

from attrs import evolve, field, frozen

from engine import GAMES, BadSetup, Holder
from engine.text import plain
from netplay import BadLog, NetplayError, Recording, read_log
from netplay.frontend import RELEASE, Header, Store, codec, digest, read_header
from netplay.limits import MAX_HEADER_BYTES
from tui.presentation.commentary import tell_result
from tui.presentation.registry import presenter, reporter
from tui.reports import Clip, Outline
from tui.storage.paths import CannotStore, locked, store

_DECK = b',"cards":['
FORMAT = 3
NAME = ".index.json"


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


@frozen
class SeatSummary:
    """One seat of a match.

    A bot has no `player` id. `outcome` is None until the match ends, and always for a judge.
    """

    name: str
    player: str | None = None
    outcome: Outcome | None = None
    hints: int = 0
    side: int | None = None
    """Partners share one."""
    place: int = 0
    """Where the seat finished, from 1, whoever held it."""
    left: bool = False
    """Whether its person had gone by then."""
    numbers: Mapping[str, int] = field(factory=dict, hash=False)
    """The game's own counts of what a person did in a finished match, such as goals."""
    score: int = 0


@frozen(kw_only=True)
class Summary:
    """What is known of one log: its header's facts at first, and the rest once it is `checked`.

    `stamp` changes when the file does. `match` is the match's id, or empty if the file is no log.
    """

    stamp: str
    checked: bool = False
    problem: str = ""
    match: str = ""
    game: str = ""
    started: str = ""
    entrants: tuple[SeatSummary, ...] = ()
    tickets: tuple[str, ...] = ()
    """The file name of each peer's ticket, in that peer's data folder."""
    entries: int = 0
    head: str = ""
    result: str = ""
    """Empty unless the match is finished."""
    hints: bool = False
    """Whether the table had hints. Each seat has the count of those that it took."""
    clips: tuple[Clip, ...] = ()
    """Its best few, the best first."""
    happened: str = ""
    """A line for each thing that a search may look for, such as a goal or a trick."""


def skim_header(log: Path) -> tuple[Header, str] | None:
    """Read a log's header and match id, skipping the deck, which is most of the work of parsing."""
    try:
        with log.open("rb") as file:
            line = file.readline(MAX_HEADER_BYTES).rstrip()
        head, deck, _ = line.partition(_DECK)
        return read_header(head + b"}" if deck else line), digest(line)
    except (OSError, NetplayError):
        return None


def skim_log(log: Path, stamp: str) -> Summary | None:
    """Summarise a log from its header alone."""
    skimmed = skim_header(log)
    return _summarise_header(*skimmed, stamp) if skimmed else None


def check_log(log: Path, stamp: str) -> Summary:
    """Summarise a whole log. A result counts only once every signature and rule is checked."""
    try:
        recording = read_log(log)
    except BadLog as error:
        return Summary(stamp=stamp, checked=True, problem=plain(error.reason))
    outline = Outline(recording)
    return evolve(
        _summarise_header(recording.header, recording.id, stamp),
        checked=True,
        problem=f"the log is damaged at {recording.damage}" if recording.damage else "",
        entrants=_summarise_seats(recording),
        entries=recording.entries,
        head=recording.head,
        result=tell_result(recording) if recording.finished else "",
        clips=tuple(outline.best),
        happened="\n".join(_list_happenings(outline)),
    )


def _list_happenings(outline: Outline) -> list[str]:
    events = (event for moment in outline.recording.moments for event in moment.events)
    feats = filter(None, map(outline.reporter.name_feat, events))
    return [*dict.fromkeys([*(highlight.text for highlight in outline.highlights), *feats])]


def _summarise_header(header: Header, match: str, stamp: str) -> Summary:
    return Summary(
        stamp=stamp,
        match=match,
        game=header.game,
        started=header.started,
        hints=header.allows_hints and _offers_hints(header),
        entrants=tuple(SeatSummary(seat.name, seat.player) for seat in header.seats),
        tickets=tuple(Store.ticket_name(peer.key) for peer in header.peers),
    )


def _offers_hints(header: Header) -> bool:
    with suppress(BadSetup):  # The header has yet to be checked.
        return presenter(header.game).offers_hints(GAMES[header.game].settle(header.options))
    return False


def _summarise_seats(recording: Recording) -> tuple[SeatSummary, ...]:
    hints, places = recording.hints, _place_seats(recording) if recording.finished else {}
    state = recording.position.state
    sides = {seat: n for n, seats in enumerate(recording.game.sides(state)) for seat in seats}
    scores = reporter(recording.game.name).levels(state)
    return tuple(
        SeatSummary(
            seat.name,
            None if seat.bot else seat.player,
            _find_outcome(recording, n),
            hints[n],
            sides.get(n),
            places.get(n, 0),
            _has_left(recording, n),
            _count_numbers(recording, n) if n in places and not seat.bot else {},
            scores[sides[n]] if n in sides else 0,
        )
        for n, seat in enumerate(recording.header.seats)
    )


def find_places(recording: Recording) -> dict[int, int]:
    """Return the place of each seat that competed in a finished match. Equals share one, from 1.

    Winners come first and the rest go by their score, but a seat that its person left comes last.
    """
    places = _place_seats(recording)
    stayed = {seat: place for seat, place in places.items() if not _has_left(recording, seat)}
    return {seat: 1 + sum(p < stayed.get(seat, inf) for p in stayed.values()) for seat in places}


def _place_seats(recording: Recording) -> dict[int, int]:
    state, winners = recording.position.state, recording.winners
    scores = reporter(recording.game.name).levels(state)
    marks = {
        seat: inf if seat in winners or not winners else scores[side]
        for side, seats in enumerate(recording.game.sides(state))
        for seat in seats
    }
    return {seat: 1 + sum(other > mark for other in marks.values()) for seat, mark in marks.items()}


def _count_numbers(recording: Recording, seat: int) -> dict[str, int]:
    """Count what the person in a seat did, and nothing that a stand-in did for them."""
    own = (m for m in recording.moments if m.position.holders[seat] is Holder.PERSON)
    events = [event for moment in own for event in moment.events]
    counts = presenter(recording.game.name).count_numbers(events, seat)
    return {name: count for name, count in counts.items() if count}


def _has_left(recording: Recording, seat: int) -> bool:
    holder = recording.position.holders[seat]
    return holder is not Holder.PERSON and not recording.header.seats[seat].bot


def _find_outcome(recording: Recording, seat: int) -> Outcome | None:
    """Return how a seat did. A person whose seat a stand-in holds at the end has lost."""
    position = recording.position
    if not (position.finished and any(seat in s for s in recording.game.sides(position.state))):
        return None
    if _has_left(recording, seat):
        return Outcome.LOST
    if not recording.winners:
        return Outcome.DRAWN
    return Outcome.WON if seat in recording.winners else Outcome.LOST


@frozen
class _Index:
    release: str
    logs: Mapping[str, Summary]


def read_index(folder: Path) -> dict[str, Summary]:
    """Return the cached summaries by file name.

    A problem that another release found is left out, since this release may read that log.
    """
    try:
        fields = json.loads((folder / NAME).read_bytes())
        if not isinstance(fields, dict) or fields.pop("sideline_index", None) != FORMAT:
            return {}
        index = codec.structure(fields, _Index)
    except (OSError, ValueError, RecursionError, NetplayError):
        return {}
    return {n: log for n, log in index.logs.items() if index.release == RELEASE or not log.problem}


def write_index(folder: Path, logs: Mapping[str, Summary]) -> None:
    """Cache the summaries, unless the folder is read-only. Unprintable file names are left out."""
    index = _Index(RELEASE, {name: log for name, log in logs.items() if name.isprintable()})
    with suppress(CannotStore), locked(folder / NAME):
        store(folder / NAME, codec.encode(index, sideline_index=FORMAT).decode())
