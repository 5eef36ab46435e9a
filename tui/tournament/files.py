"""A tournament's file, and the results of its matches, which come from their logs alone.

A *home* is a data folder or a party's folder. It has `tournaments/` beside `matches/`.
"""

import re
from contextlib import suppress
from itertools import chain
from pathlib import Path

from attrs import evolve

from engine import GAMES, BadSetup, Holder
from engine.text import is_plain
from netplay import BadLog, Recording, read_log
from netplay.frontend import (
    MATCHES_FOLDER,
    Unreadable,
    codec,
    describe_os_error,
    make_private_folder,
    replace_file,
)
from netplay.limits import MAX_NAME_LENGTH, MIB
from tui.library.index import find_places
from tui.presentation.commentary import tell_result
from tui.presentation.registry import reporter
from tui.storage.paths import CannotStore
from tui.tournament.knockout import draw_seeds
from tui.tournament.planning import settle
from tui.tournament.record import (
    LATEST_TIME,
    MAX_ENTRANTS,
    Format,
    Pairing,
    PairingResult,
    Tournament,
)

FORMAT = 1
FOLDER = "tournaments"
MAX_FILE_BYTES = 4 * MIB
_VERSION_KEY = "sideline_tournament"


def list_files(home: Path) -> list[Path]:
    """List a home's tournaments, the latest first."""
    return sorted((home / FOLDER).glob("*.json"), reverse=True)


def find_file(home: Path, tournament: Tournament) -> Path:
    return home / FOLDER / f"{tournament.id}.json"


def save(home: Path, tournament: Tournament) -> None:
    """Write the whole file and sync it, or else leave it as it was. Raises `CannotStore`."""
    path = find_file(home, tournament)
    bare = evolve(tournament, pairings=tuple(evolve(p, result=None) for p in tournament.pairings))
    try:
        make_private_folder(home)
        path.parent.mkdir(exist_ok=True)
        replace_file(path, codec.encode(bare, **{_VERSION_KEY: FORMAT}) + b"\n")
    except OSError as error:
        raise CannotStore(f"cannot write {path}: {describe_os_error(error)}") from None


def read_file(path: Path) -> Tournament:
    """Read a tournament without its results, which is quick. Raises `CannotStore`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise Unreadable(f"it is over {MAX_FILE_BYTES // MIB} MiB")
        fields = codec.parse(data.removeprefix(b"\xef\xbb\xbf"))
        version = fields.pop(_VERSION_KEY, None)
        if type(version) is int and version > FORMAT:
            raise CannotStore(f"a newer Sideline wrote {path}: upgrade to open it")
        if version != FORMAT:
            raise Unreadable("it is not a Sideline tournament")
        tournament = codec.structure(fields, Tournament)
        _check(tournament)
    except OSError as error:
        raise CannotStore(f"cannot read {path}: {describe_os_error(error)}") from None
    except (Unreadable, BadSetup) as error:
        raise CannotStore(f"cannot use {path}: {error}") from None
    return tournament


def load(path: Path) -> Tournament:
    """Read a tournament and verify all its logs, so call it in a thread. Raises `CannotStore`.

    A pairing whose log is missing, damaged or of another match has no result.
    """
    tournament, home = read_file(path), path.resolve().parent.parent
    pairings = (evolve(p, result=_verify(home, tournament, p)) for p in tournament.pairings)
    return evolve(tournament, pairings=tuple(pairings))


def find_log(home: Path, name: str) -> Path:
    """Return the path of the log that a pairing or a fixture names."""
    return home / MATCHES_FOLDER / name


def read_result(recording: Recording) -> PairingResult:
    """Read how a finished match ended."""
    position, seats = recording.position, recording.header.seats
    stood_in = tuple(
        number
        for number, seat in enumerate(seats)
        if not seat.bot and position.holders[number] is not Holder.PERSON
    )
    places = find_places(recording)
    return PairingResult(
        tuple(places[number] for number in range(len(seats))),
        tuple(reporter(recording.game.name).levels(position.state)),
        tell_result(recording),
        stood_in,
        split=bool(stood_in) and 0 not in position.present and not recording.header.seats_of(0),
        drawn=not recording.winners,
    )


def has_seats_of(tournament: Tournament, pairing: Pairing, recording: Recording) -> bool:
    """Say whether a match seats just the pairing's entrants, in their order."""
    entrants = [tournament.entrants[number] for number in pairing.seated]
    seats = [seat.player or seat.name for seat in recording.header.seats]
    return seats == [entrant.player or entrant.name for entrant in entrants]


def _verify(home: Path, tournament: Tournament, pairing: Pairing) -> PairingResult | None:
    if pairing.is_open or not pairing.log:
        return None
    with suppress(BadLog):
        recording = read_log(find_log(home, pairing.log))
        same = recording.id == pairing.match and has_seats_of(tournament, pairing, recording)
        if same and recording.finished:
            return read_result(recording)
    return None


def _check(tournament: Tournament) -> None:
    """Refuse what Sideline could not have written, and could not draw or carry on with."""
    settings, entrants = tournament.settings, tournament.entrants
    if settings.game not in GAMES:
        raise Unreadable("this Sideline lacks its game")
    settle(settings)
    seeds = [entrant.seed for entrant in entrants if entrant.seed]
    times = tournament.created, tournament.began or 0, tournament.ended or 0
    if not re.fullmatch(r"[\w-]{1,64}", tournament.id, re.ASCII):
        raise Unreadable("its id is malformed")
    if not all(0 <= time < LATEST_TIME for time in times):
        raise Unreadable("one of its times is out of range")
    seeded = 0 if tournament.began is None else len(entrants)
    if len(entrants) > MAX_ENTRANTS or not 0 <= tournament.drawn <= seeded == len(set(seeds)):
        raise Unreadable("its entrants do not match its draw")
    if not all(
        is_plain(e.name, MAX_NAME_LENGTH) and bool(e.player) != bool(e.bot) for e in entrants
    ):
        raise Unreadable("each entrant needs a plain name, and an id or a level")
    lines = {*chain(*draw_seeds(tournament.drawn, settings.seats))}
    if settings.format is Format.KNOCKOUT and not lines.issuperset(seeds):
        raise Unreadable("its entrants do not match its draw")
    for number, pairing in enumerate(tournament.pairings, 1):
        if not _is_possible(tournament, pairing):
            raise Unreadable(f"its match {number} is malformed")


def _is_possible(tournament: Tournament, pairing: Pairing) -> bool:
    seeded = {number for number, entrant in enumerate(tournament.entrants) if entrant.seed}
    named = {*pairing.absent, *[pairing.awarded] * (pairing.awarded is not None)}
    if tournament.settings.format is Format.KNOCKOUT:
        tables = len(draw_seeds(tournament.drawn, tournament.settings.seats))
        if pairing.round < 0 or not 0 <= pairing.slot < tables >> pairing.round:
            return False
    return (
        2 <= len(pairing.entrants) == len(set(pairing.entrants)) <= tournament.settings.seats
        and named <= set(pairing.entrants) <= seeded
        and not re.search(r"[/\\:\0]", pairing.log)
        and pairing.result is None
    )
