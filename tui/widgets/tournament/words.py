"""The words beside a tournament's drawing: how it stands, each match, and who plays next."""

from collections.abc import Sequence
from datetime import datetime

from attrs import evolve

from engine.text import listed
from tui.presentation.commentary import format_count
from tui.tournament.overview import Fixture, Overview, Phase, Row, Status
from tui.tournament.record import Format

TABLE_HEADINGS = "#", "Player", "P", "W-D-L", "+/-", "Pts"


def describe_state(overview: Overview) -> str:
    """Say in a line how the tournament stands."""
    entrants = format_count(len(overview.rows), "entrant")
    if overview.phase is Phase.SIGN_UP:
        return f"Signing up. It should take {overview.length}."
    played = f"{entrants}, {format_count(overview.played, 'match', 'matches')} played"
    if overview.phase is Phase.OVER:
        return f"{describe_champions(overview)}. {played}"
    if overview.deadline is None:
        return played
    return f"{played}. Matches begin until {datetime.fromtimestamp(overview.deadline):%H:%M}"


def describe_champions(overview: Overview) -> str:
    names = overview.name_entrants(overview.champions)
    if not names:
        return "Stopped, with no winner" if overview.stopped else "Nobody won"
    return f"{listed(names, 'and')} {'share the win' if names[1:] else 'wins'}"


def format_scoreline(overview: Overview, fixture: Fixture) -> str:
    """Return 'Ann 2-1 Bo', 'Ann v Bo', or for a heat 'Ann 9, Bo 7, Cy 4'."""
    names = overview.name_entrants(fixture.entrants)
    scores = [format_score(score) for score in fixture.scores]
    if not scores:
        return " v ".join(names)
    if len(names) == 2:
        return f"{names[0]} {scores[0]}-{scores[1]} {names[1]}"
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def format_score(score: int | None) -> str:
    return "-" if score is None else str(score)


def describe_outcome(overview: Overview, fixture: Fixture) -> str:
    """Say what the scoreline does not: that it is being played, who went through, any ruling."""
    winners = listed(overview.name_entrants(fixture.winners), "and") if fixture.winners else ""
    states = {Status.CALLED: "called", Status.PLAYING: "playing", Status.BYE: "a bye"}
    state = states.get(fixture.status, "")
    if (
        fixture.status is Status.DONE
        and winners
        and not fixture.ruling
        and not _is_won_on_score(fixture)
    ):
        state = f"won by {winners}"
    return "; ".join(filter(None, (state, fixture.note)))


def _is_won_on_score(fixture: Fixture) -> bool:
    """Whether the scores alone show who won, as they do not after a shoot-out or a concession."""
    scores = dict(zip(fixture.entrants, fixture.scores, strict=False))
    best = max((score for score in fixture.scores if score is not None), default=None)
    return {one for one, score in scores.items() if score == best} == set(fixture.winners)


def describe_fixture(overview: Overview, fixture: Fixture) -> str:
    """Describe a match, with the number by which the host rules on it."""
    if fixture.status is Status.WAITING:
        return describe_tie(overview, fixture)
    if fixture.is_open:
        fixture = evolve(find_pairing(overview, fixture), note=fixture.note)
    label = "" if fixture.number is None else f"Match {fixture.number + 1}: "
    line = format_scoreline(overview, fixture) or "nobody"
    outcome = describe_outcome(overview, fixture)
    return label + (f"{line} ({outcome})" if outcome else line)


def find_pairing(overview: Overview, tie: Fixture) -> Fixture:
    """Return a tie's latest pairing, which in a heat's decider has fewer entrants than the tie."""
    return next((one for one in reversed(overview.fixtures) if one.number == tie.number), tie)


def describe_tie(overview: Overview, tie: Fixture) -> str:
    """Say who will meet in a tie of the bracket that still waits for somebody."""
    sides = overview.name_entrants(tie.entrants)
    for feeder in list_feeders(overview, tie):
        if feeder.number is not None and feeder.status is not Status.DONE:
            sides.append(
                f"{'the best' if overview.heats else 'the winner'} of match {feeder.number + 1}"
            )
        elif feeder.status is Status.WAITING:
            sides.append("somebody still to come")
    return " v ".join(sides) if len(sides) > 1 else f"{' '.join(sides) or 'Nobody'}, so far"


def list_feeders(overview: Overview, tie: Fixture) -> Sequence[Fixture]:
    """Return the two ties that lead to this one, or none in the first round."""
    if not tie.round:
        return ()
    return overview.bracket[tie.round - 1][2 * tie.slot : 2 * tie.slot + 2]


def list_next(overview: Overview, you: int | None = None) -> list[str]:
    """Say who plays next: those who are called, and then those who wait. `you` come first."""
    if overview.phase is not Phase.RUNNING:
        return []
    called = (one.entrants for one in overview.fixtures if one.status is Status.CALLED)
    meetings = [
        (one, " v ".join(overview.name_entrants(one))) for one in (*called, *overview.upcoming)
    ]
    waiting = (tie for ties in overview.bracket for tie in ties if tie.status is Status.WAITING)
    meetings += [
        (tie.entrants, describe_tie(overview, tie))
        for tie in waiting
        if tie.entrants or all(one.number is not None for one in list_feeders(overview, tie))
    ]
    if overview.format is Format.ARENA and (free := _list_free(overview)):
        names = listed(overview.name_entrants(free), "and")
        meetings.append((free, f"{names}, as soon as an opponent is free"))
    return [text for _, text in sorted(meetings, key=lambda meeting: you not in meeting[0])]


def _list_free(overview: Overview) -> tuple[int, ...]:
    busy = list_busy(overview)
    return tuple(row.number for row in overview.rows if not (row.gone or row.number in busy))


def list_busy(overview: Overview) -> dict[int, Status]:
    """Return whether each entrant who is at a table is called or playing."""
    live = (one for one in overview.fixtures if one.is_open)
    return {
        entrant: fixture.status
        for fixture in live
        for entrant in fixture.entrants
        if entrant not in fixture.absent
    }


def list_cells(row: Row) -> tuple[str, ...]:
    """Return an entrant's line of a league's or an arena's table, under `TABLE_HEADINGS`."""
    one = row.standing
    record, margin = f"{one.won}-{one.drawn}-{one.lost}", f"{one.margin:+}" if one.margin else "0"
    return str(one.rank), row.name, str(one.played), record, margin, str(one.points)
