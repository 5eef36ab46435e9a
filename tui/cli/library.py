"""`sideline standings` and `sideline results`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click
from attrs import asdict

from tui.cli import flags
from tui.library import list_library_folders, standings_text
from tui.library.career import Career
from tui.library.catalogue import read_matches
from tui.library.ratings import read_results
from tui.library.standings import list_standings
from tui.plain.library import format_tournaments, pick_tournament
from tui.plain.output import BOARD, Output
from tui.storage.paths import party_matches
from tui.tournament.spreadsheet import save_csv
from tui.tournament.stored import list_tournaments
from tui.tournament.text import format_overview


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
    folders = [party_matches()] if party else list_library_folders()
    played = read_results(folders, check=True)
    if player is not None:
        careers = standings_text.list_careers(played, player, game)
        lines, fields = standings_text.format_careers(careers), {"pages": [*map(_to_json, careers)]}
    else:
        rows = [row for row in list_standings(played, tonight=tonight) if game in (None, row.game)]
        lines = standings_text.format_standings(rows, tonight=tonight)
        fields = {"standings": [asdict(row) for row in rows]}
    if as_json:
        click.echo(json.dumps(fields))
    else:
        _print(lines)


@click.command()
@click.argument("number", metavar="[N]", required=False)
@click.option("--csv", "path", type=flags.FILE, help="Save the results in this new file.")
def results(number: str | None, path: Path | None) -> None:
    """List the stored tournaments, or print the bracket or table of number N.

    With --csv and no number, the latest is saved.
    """
    folders = list_library_folders()
    tournaments = list_tournaments(folders, read_matches(folders, check=True))
    if path:
        save_csv(pick_tournament(tournaments, number or "1"), path)
    elif number is None:
        _print(format_tournaments(tournaments))
    else:
        _print(format_overview(pick_tournament(tournaments, number)))


def _print(lines: Sequence[str]) -> None:
    out = Output()
    out.show(BOARD, lines)
    out.raise_if_unwritten()


def _to_json(career: Career) -> dict[str, object]:
    ratings = [{"started": when.isoformat(), "rating": rating} for when, rating in career.ratings]
    clips = [
        {"log": str(one.log), "at": one.clip.start, "to": one.clip.end, "text": one.clip.text}
        for one in career.clips
    ]
    return asdict(career) | {"ratings": ratings, "clips": clips}
