"""`sideline standings`."""

import json

import click
from attrs import asdict

from tui.cli import flags
from tui.library import matches_folder, standings_text
from tui.library.career import Career
from tui.library.ratings import read_results
from tui.library.standings import list_standings
from tui.plain.output import BOARD, Output
from tui.storage.paths import party_matches


@click.command()
@click.argument("game", type=flags.GAME, metavar="[GAME]", required=False)
@click.option("--tonight", is_flag=True, help="Only tonight's matches. Default: all time.")
@click.option("--player", metavar="NAME", help="Print this player's page instead.")
@click.option("--party", is_flag=True, help="Only the matches of the parties served from here.")
@flags.as_json
def standings(
    game: str | None, tonight: bool, player: str | None, party: bool, as_json: bool
) -> None:
    """Print the ratings and standings, or a player's page.

    Logs that are new to the library are verified first.
    """
    if tonight and player is not None:
        raise click.UsageError("a player's page is for all time: leave out --tonight")
    folders = [party_matches()] if party else [matches_folder(), party_matches()]
    results = read_results(folders, check=True)
    if player is not None:
        careers = standings_text.list_careers(results, player, game)
        lines, fields = standings_text.format_careers(careers), {"pages": [*map(_to_json, careers)]}
    else:
        rows = [row for row in list_standings(results, tonight=tonight) if game in (None, row.game)]
        lines = standings_text.format_standings(rows, tonight=tonight)
        fields = {"standings": [asdict(row) for row in rows]}
    if as_json:
        click.echo(json.dumps(fields))
    else:
        out = Output()
        out.show(BOARD, lines)
        out.raise_if_unwritten()


def _to_json(career: Career) -> dict[str, object]:
    ratings = [{"started": when.isoformat(), "rating": rating} for when, rating in career.ratings]
    return asdict(career) | {"ratings": ratings}
