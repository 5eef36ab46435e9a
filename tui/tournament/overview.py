"""A tournament as it is shown: one value for the host, each guest, the TV and the library.

It holds no rule and no secret, and `codec` can send it. Entrants go by their `number`.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain

from attrs import evolve, frozen

from engine import GAMES, Level
from engine.text import listed
from tui.presentation.registry import presenter
from tui.tournament import knockout, league
from tui.tournament.planning import tell_length
from tui.tournament.record import (
    HEAT_SEATS,
    LATEST_TIME,
    MAX_ENTRANTS,
    Format,
    Pairing,
    Tournament,
    Void,
)
from tui.tournament.standings import EntrantStanding, find_champions, rank_entrants

MAX_SENT_FIXTURES = 128
_ROUND_NAMES = ("Final", "Semi-finals", "Quarter-finals")
_VOID_NOTES = {
    Void.RULING: "ruling: to be replayed",
    Void.SPLIT: "the table split: to be replayed",
    Void.LOST: "its log was lost: to be replayed",
    Void.CANCELLED: "called off",
}


class Phase(StrEnum):
    SIGN_UP = "signing up"
    RUNNING = "under way"
    OVER = "over"


class Status(StrEnum):
    WAITING = "waiting"
    """A knock-out's tie that lacks some of its entrants."""
    BYE = "bye"
    CALLED = "called"
    PLAYING = "playing"
    DONE = "done"
    VOID = "void"


@frozen
class Row:
    """An entrant, and how they stand."""

    number: int
    name: str
    standing: EntrantStanding
    player: str | None = None
    bot: Level | None = None
    seed: int = 0
    gone: bool = False


@frozen
class Fixture:
    """A pairing, or a tie of the bracket that has none."""

    status: Status
    round: int
    slot: int
    entrants: tuple[int, ...] = ()
    number: int | None = None
    """The pairing's. People are shown it counted from 1, as 'match 3'."""
    scores: tuple[int | None, ...] = ()
    """By entrant, once there is a result. One who was absent has None."""
    winners: tuple[int, ...] = ()
    """Who won, or shared first place. In a bracket, who went through. None for a draw."""
    text: str = ""
    """The game's own line on the result."""
    note: str = ""
    """What was untidy about it, such as 'Ann did not turn up'. A ruling's starts with 'ruling'."""
    ruling: bool = False
    match: str = ""
    log: str = ""
    """For `files.find_log`, once it has been played."""
    table: str = ""
    """At a party, the id of the table that is open for it. Only `Overview.fixtures` have one."""
    absent: tuple[int, ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether its entrants are being called, or are playing."""
        return self.status in (Status.CALLED, Status.PLAYING)

    @property
    def has_ended(self) -> bool:
        """Whether it has been decided, or does not count."""
        return self.status in (Status.DONE, Status.VOID)


@frozen
class Overview:
    id: str
    game: str
    format: Format
    phase: Phase
    title: str
    created: int
    heats: bool = False
    rows: tuple[Row, ...] = ()
    """Best first."""
    fixtures: tuple[Fixture, ...] = ()
    """The pairings, oldest first."""
    bracket: tuple[tuple[Fixture, ...], ...] = ()
    """A knock-out's ties, by round and slot. Slots 2n and 2n + 1 lead to slot n of the next."""
    upcoming: tuple[tuple[int, ...], ...] = ()
    """A league's next few meetings that have not been called."""
    champions: tuple[int, ...] = ()
    deadline: int | None = None
    """When an arena stops beginning matches, in Unix seconds."""
    played: int = 0
    to_play: int = 0
    """The matches that are still due, if that is known."""
    length: str = ""
    """While signing up, how long it is likely to take."""
    takes_entrants: bool = False
    stopped: bool = False
    call_s: int = 0
    """How long a table waits for a player."""

    def find_row(self, number: int) -> Row:
        return next(row for row in self.rows if row.number == number)

    def find_player(self, player: str) -> Row | None:
        return next((row for row in self.rows if row.player == player), None)

    def name_entrants(self, numbers: Sequence[int]) -> list[str]:
        return [self.find_row(number).name for number in numbers]

    def name_round(self, round_: int) -> str:
        """Name a round of the bracket, such as 'Semi-finals'."""
        to_go = len(self.bracket) - 1 - round_
        return _ROUND_NAMES[to_go] if to_go < len(_ROUND_NAMES) else f"Round {round_ + 1}"

    def is_consistent(self) -> bool:
        """Say whether an overview that came over the network can be drawn."""
        numbers = {row.number for row in self.rows}
        fixtures = [*self.fixtures, *chain(*self.bracket)]
        named = chain(self.champions, *self.upcoming, *(f.entrants + f.winners for f in fixtures))
        places = {(tie.round, tie.slot) for tie in chain(*self.bracket)}
        halving = [2**n for n in reversed(range(len(self.bracket[:7])))]
        return (
            self.game in GAMES
            and len(numbers) == len(self.rows) <= MAX_ENTRANTS
            and numbers.issuperset(named)
            and [len(ties) for ties in self.bracket] == halving
            and all(
                (tie.round, tie.slot) == (round_, slot)
                for round_, ties in enumerate(self.bracket)
                for slot, tie in enumerate(ties)
            )
            and (not self.bracket or all((one.round, one.slot) in places for one in self.fixtures))
            and (not self.bracket or bool(self.rows))
            and all(0 < row.standing.rank <= n for n, row in enumerate(self.rows, 1))
            and all(len(one.entrants) <= HEAT_SEATS for one in fixtures)
            and all(len(one.scores) in (0, len(one.entrants)) for one in fixtures)
            and all(0 <= time < LATEST_TIME for time in (self.created, self.deadline or 0))
        )

    def shorten(self) -> "Overview":
        """Keep only the open pairings and the latest others, so that it fits in a message."""
        first = len(self.fixtures) - MAX_SENT_FIXTURES
        kept = (one for n, one in enumerate(self.fixtures) if n >= first or one.is_open)
        return evolve(self, fixtures=tuple(kept))


def make_overview(tournament: Tournament) -> Overview:
    settings, standings = tournament.settings, rank_entrants(tournament)
    fixtures = tuple(_make_fixture(tournament, n) for n in range(len(tournament.pairings)))
    rows = tuple(_make_row(tournament, standing) for standing in standings)
    running = Phase.SIGN_UP if tournament.began is None else Phase.RUNNING
    overview = Overview(
        tournament.id,
        settings.game,
        settings.format,
        running if tournament.ended is None else Phase.OVER,
        f"{presenter(settings.game).title} {settings.format.label}",
        tournament.created,
        settings.heats,
        rows,
        fixtures,
        champions=find_champions(tournament, standings),
        deadline=tournament.deadline,
        played=sum(fixture.status is Status.DONE for fixture in fixtures),
        takes_entrants=tournament.ended is None,
        stopped=tournament.stopped,
        call_s=settings.call_s,
    )
    if tournament.began is None:
        bots = sum(bool(row.bot) for row in rows)
        return evolve(overview, length=tell_length(settings, len(rows) - bots, bots))
    if settings.format is Format.LEAGUE and tournament.is_running:
        here = {row.number for row in rows if not row.gone}
        unmet = [meeting for meeting in league.list_unmet(tournament) if here.issuperset(meeting)]
        to_play = 0 if settings.heats else len(unmet) + len([*tournament.list_open()])
        return evolve(overview, upcoming=tuple(unmet[: len(rows)]), to_play=to_play)
    if settings.format is Format.KNOCKOUT:
        rounds = knockout.build_bracket(tournament)
        bracket = tuple(tuple(_show_tie(tie, fixtures) for tie in ties) for ties in rounds)
        has_bye = tournament.is_running and knockout.find_bye(tournament) is not None
        to_play = sum(not tie.settled for ties in rounds for tie in ties) * tournament.is_running
        return evolve(overview, bracket=bracket, takes_entrants=has_bye, to_play=to_play)
    return overview


def _make_row(tournament: Tournament, standing: EntrantStanding) -> Row:
    one = tournament.entrants[standing.entrant]
    return Row(standing.entrant, one.name, standing, one.player, one.bot, one.seed, not one.present)


def _make_fixture(tournament: Tournament, number: int) -> Fixture:
    pairing = tournament.pairings[number]
    if pairing.is_open:
        status = Status.PLAYING if pairing.match else Status.CALLED
    else:
        status = Status.VOID if pairing.void else Status.DONE
    result = pairing.result
    scores = dict(zip(pairing.seated, result.scores, strict=True)) if result else {}
    first = pairing.order[0] if pairing.order else ()
    return Fixture(
        status,
        pairing.round,
        pairing.slot,
        pairing.entrants,
        number,
        tuple(scores.get(one) for one in pairing.entrants) if scores else (),
        first if len(first) < len(pairing.entrants) else (),
        result.text if result else "",
        "; ".join(_list_notes(tournament, pairing)),
        pairing.awarded is not None or pairing.void is Void.RULING,
        pairing.match,
        pairing.log if result else "",
        absent=pairing.absent,
    )


def _list_notes(tournament: Tournament, pairing: Pairing) -> list[str]:
    def name(numbers: Sequence[int]) -> str:
        return listed([tournament.entrants[number].name for number in numbers], "and")

    if pairing.void:
        return [_VOID_NOTES[pairing.void]]
    notes = []
    if pairing.awarded is not None:
        notes.append(f"ruling: awarded to {name([pairing.awarded])}")
    elif pairing.match and not (pairing.is_open or pairing.result):
        notes.append("its log is missing")
    if pairing.absent:
        notes.append(f"{name(pairing.absent)} did not turn up")
    if pairing.result and (seats := pairing.result.stood_in):
        notes.append(f"{name([pairing.seated[seat] for seat in seats])} left, and forfeited")
    return notes


def _show_tie(tie: knockout.Tie, fixtures: Sequence[Fixture]) -> Fixture:
    """Show a tie as its latest pairing, with everybody who reached it."""
    played = [fixtures[number] for number in tie.pairings]
    counted = [fixture for fixture in played if fixture.status is not Status.VOID]
    if not counted:
        status = Status.BYE if tie.settled else Status.WAITING
        return Fixture(status, tie.round, tie.slot, tie.field, winners=tie.through)
    last = counted[-1]
    scored = next((one for one in reversed(counted) if one.entrants == tie.field), last)
    notes = [last.note]
    if any(fixture.ruling and fixture.status is Status.VOID for fixture in played):
        notes.insert(0, "ruling: replayed")
    if len(counted) > 1:
        notes.append("level again, so the higher seed goes on" if tie.by_seed else "a decider")
    return evolve(
        last,
        entrants=tie.field,
        scores=scored.scores,
        winners=tie.through,
        note="; ".join(filter(None, notes)),
        ruling=any(fixture.ruling for fixture in played),
    )
