"""What has happened in a tournament, in lines for plain mode and for messages."""

from collections.abc import Iterator

from engine.text import listed
from tui.presentation.commentary import format_count
from tui.tournament.overview import Fixture, Overview, Phase


def list_news(before: Overview | None, after: Overview) -> Iterator[tuple[str, str]]:
    """Yield what differs between two overviews. Each line comes after its word for scripts."""
    if before is None or before.id != after.id:
        yield "tournament", tell_phase(after)
        return
    was_here = {row.name for row in before.rows if not row.gone}
    is_here = {row.name for row in after.rows if not row.gone}
    yield from (("entered", name) for name in sorted(is_here - was_here))
    yield from (("withdrawn", name) for name in sorted(was_here - is_here))
    if after.phase is Phase.RUNNING and before.phase is not Phase.RUNNING:
        yield "tournament", tell_phase(after)
    known = {fixture.number: (fixture.status, fixture.note) for fixture in before.fixtures}
    for fixture in after.fixtures:
        status, note = known.get(fixture.number, (None, ""))
        if fixture.has_ended and (status, note) != (fixture.status, fixture.note):
            yield "ruling" if fixture.ruling else "decided", tell_outcome(after, fixture)
        elif status is None and fixture.is_open:
            yield "paired", tell_pairing(after, fixture)
    if after.phase is Phase.OVER and (before.phase, before.champions) != (
        after.phase,
        after.champions,
    ):
        yield from (("champion", name) for name in after.name_entrants(after.champions))
        yield "tournament", tell_phase(after)


def tell_phase(overview: Overview) -> str:
    if overview.phase is Phase.SIGN_UP:
        return f"{overview.title}: open for signing up; {overview.length}"
    if overview.phase is Phase.RUNNING:
        return f"{overview.title}: under way, with {format_count(len(overview.rows), 'entrant')}"
    if champions := overview.name_entrants(overview.champions):
        return f"{overview.title}: won by {listed(champions, 'and')}"
    return f"{overview.title}: {'stopped' if overview.stopped else 'over'}, with no winner"


def tell_matches_played(overview: Overview) -> str:
    """Write `3 matches played, 7 to go`. An arena cannot tell how many are left."""
    played = f"{format_count(overview.played, 'match', 'matches')} played"
    return f"{played}, {overview.to_play} to go" if overview.to_play else played


def tell_call(overview: Overview, fixture: Fixture, player: str) -> str:
    rows = (overview.find_row(one) for one in fixture.entrants if one not in fixture.absent)
    rivals = listed([row.name for row in rows if row.player != player], "and")
    return f"The tournament has a seat for you, against {rivals}."


def tell_wait(call_s: int) -> str:
    minutes, seconds = divmod(call_s, 60)
    wait = format_count(call_s, "second") if seconds else format_count(minutes, "minute")
    return f"It is kept for {wait}, and then you forfeit."


def tell_pairing(overview: Overview, fixture: Fixture) -> str:
    """Write `match 3, Ann v Bo`."""
    names = " v ".join(overview.name_entrants(fixture.entrants))
    return names if fixture.number is None else f"match {fixture.number + 1}, {names}"


def tell_outcome(overview: Overview, fixture: Fixture) -> str:
    """Write how a pairing came out. The game's own line is left out if it did not decide."""
    winners = listed(overview.name_entrants(fixture.winners), "and")
    if fixture.note:
        outcome = f"{fixture.note}; won by {winners}" if winners else fixture.note
    else:
        outcome = fixture.text
    return f"{tell_pairing(overview, fixture)}: {fixture.note if fixture.ruling else outcome}"
