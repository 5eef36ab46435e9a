"""A tournament's entrants, bracket or table as lines of text, for plain mode."""

from rich.cells import cell_len, set_cell_size

from engine.text import listed
from tui.tournament.news import tell_outcome, tell_pairing, tell_phase
from tui.tournament.overview import Fixture, Overview, Phase, Status
from tui.tournament.record import Format

MAX_LISTED_RESULTS = 20


def format_overview(overview: Overview) -> list[str]:
    lines = [tell_phase(overview)]
    if overview.phase is Phase.SIGN_UP or not any(row.seed for row in overview.rows):
        return [*lines, listed([row.name for row in overview.rows], "and") or "Nobody has entered."]
    if overview.format is Format.KNOCKOUT:
        for round_, ties in enumerate(overview.bracket):
            known = [f"  {_tell_fixture(overview, tie)}" for tie in ties if tie.entrants]
            lines += [overview.name_round(round_), *known] if known else []
        return lines
    shown = [one for one in overview.fixtures if one.has_ended]
    shown = shown[-MAX_LISTED_RESULTS:]
    shown += [one for one in overview.fixtures if one.is_open]
    lines += [*_format_table(overview), *(_tell_fixture(overview, one) for one in shown)]
    upcoming = [" v ".join(overview.name_entrants(meeting)) for meeting in overview.upcoming]
    return [*lines, f"To come: {'; '.join(upcoming)}"] if upcoming else lines


def _format_table(overview: Overview) -> list[str]:
    width = max(cell_len(row.name) for row in overview.rows)
    lines = [f"{'':{width + 3}} Played Won Drawn Lost Margin Points"]
    for row in overview.rows:
        one, name = row.standing, set_cell_size(row.name, width)
        record = f"{one.played:6} {one.won:3} {one.drawn:5} {one.lost:4} {one.margin:+6}"
        lines.append(f"{one.rank:2} {name} {record} {one.points:6}{'  gone home' * row.gone}")
    return lines


def _tell_fixture(overview: Overview, fixture: Fixture) -> str:
    names = listed(overview.name_entrants(fixture.entrants), "and")
    match fixture.status:
        case Status.BYE:
            return f"{names}: a bye"
        case Status.WAITING:
            return f"{names}: waiting for a rival"
        case Status.CALLED | Status.PLAYING:
            return f"{tell_pairing(overview, fixture)}: {fixture.status}"
        case _:
            return tell_outcome(overview, fixture)
