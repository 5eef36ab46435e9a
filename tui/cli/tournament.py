"""`sideline tournament`, which runs one on this machine, and `sideline enter`, for a party's."""

import json
import sys
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from engine import Level
from tui.cli import flags
from tui.cli.root import has_terminal, show_screens
from tui.launch import planning
from tui.launch.requests import Enter, RunTournament, TableFlags
from tui.plain.console import run_in_console
from tui.storage.new_files import check_new_file
from tui.storage.paths import CannotStore, data_folder
from tui.system.command_line import command_line
from tui.tournament import files, local
from tui.tournament.overview import Phase, Status, make_overview
from tui.tournament.planning import ARENA_MINUTES, settle, tell_length
from tui.tournament.record import DEFAULT_ARENA_MINUTES, Format, Pairing, Settings, Tournament
from tui.tournament.spreadsheet import save_csv

_NUMBERS = "rank", "played", "won", "drawn", "lost", "points", "margin"


@click.command()
@click.argument("game", type=flags.GAME, required=False, metavar="GAME")
@click.option(
    "--players",
    type=flags.PLAYERS,
    metavar="LIST",
    help="The 2 to 64 entrants, such as Ann,Bo,bot:hard.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice([one.value for one in Format], case_sensitive=False),
    help="Default: knockout.",
)
@click.option("--heats", is_flag=True, help="Seat up to four at a table, and rank them by place.")
@click.option(
    "--minutes",
    type=flags.whole_number(ARENA_MINUTES[0], ARENA_MINUTES[-1]),
    help=f"How long an arena runs. Default: {DEFAULT_ARENA_MINUTES}.",
)
@flags.combine(flags.options, flags.cards, flags.seed, flags.pace)
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Go on with this tournament, or the latest unfinished one.",
)
@click.option("--csv", type=flags.FILE, metavar="FILE", help="Save the results in this new file.")
@flags.combine(flags.plain, flags.as_json)
def tournament(
    resume: str | None,
    pace: float | None,
    csv: Path | None,
    plain: bool,
    as_json: bool,
    **setting_up: Any,
) -> int:
    """Run a tournament on this machine, for people at one keyboard and bots."""
    if csv:
        _check_csv(csv)
    if resume is None:
        file = _draw_up(**setting_up)
    elif any(setting_up.values()) or setting_up["seed"] is not None:
        raise click.UsageError("--resume goes on as it was set up: give no GAME or settings")
    else:
        file = local.find_own(Path(resume)) if resume else local.find_unfinished()
    request = RunTournament(file, TableFlags(pace=pace))
    code = 0
    if has_terminal() and not (plain or as_json):
        # Going on in plain mode runs the command line again, which must not make a new draw.
        click.get_current_context().obj = ["tournament", "--resume", str(file)]
        code = show_screens(request)
        if files.read_file(file).is_running:
            click.echo(f"To go on with it:\n  {command_line('tournament', '--resume', file)}")
    else:
        from tui.plain.local_tournament import run_tournament

        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            run_in_console(lambda console: run_tournament(request, console))
    if csv or as_json:
        played = files.load(file)
        if csv:
            save_csv(make_overview(played), csv)
        if as_json:
            click.echo(json.dumps(_describe(played, file)))
    return code


@click.command()
@click.argument("address", type=flags.ADDRESS)
@flags.combine(flags.code, flags.name, flags.listen, flags.wait, flags.seat, flags.plain)
def enter(address: str, code: str | None, plain: bool, **table_flags: Any) -> int:
    """Sign up for a party's tournament, and be called to each of your matches.

    ADDRESS is the party's HOST:PORT.
    """
    request = Enter(address, code, TableFlags(**table_flags))
    if has_terminal() and not plain:
        return show_screens(request)
    from tui.plain.entrant import take_part

    run_in_console(lambda console: take_part(request, console))
    return 0


def _check_csv(path: Path) -> None:
    try:
        check_new_file(path)
    except CannotStore as error:
        raise click.UsageError(str(error)) from None


def _draw_up(
    game: str | None,
    players: Sequence[str | Level] | None,
    format_: str | None,
    heats: bool,
    minutes: int | None,
    options: Sequence[tuple[str, str]],
    decks: Sequence[str],
    categories: tuple[str, ...],
    seed: int | None,
) -> Path:
    if game is None or players is None:
        raise click.UsageError("give a GAME and its --players, or else --resume")
    if minutes and format_ != Format.ARENA:
        raise click.UsageError("only an arena takes --minutes")
    sources = tuple(str(Path(one).resolve()) if Path(one).is_file() else one for one in decks)
    settings = Settings(game, Format(format_ or Format.KNOCKOUT), dict(options), heats, seed=seed)
    settings = evolve(settings, decks=sources, categories=categories)
    settings = settle(evolve(settings, minutes=minutes or DEFAULT_ARENA_MINUTES))
    bots = [player for player in players if isinstance(player, Level)]
    seats = [*bots, None, None][:2]
    flags.deal_and_check(game, seats, settings.options, sources, categories, seed)
    entrants = [one if isinstance(one, Level) else planning.person(one) for one in players]
    file = local.draw_up(settings, entrants, int(time.time()))
    if people := len(players) - len(bots):
        click.echo(
            f"It should take {tell_length(settings, people, len(bots), tables=1)}.", err=True
        )
    return file


def _list_winners(pairing: Pairing) -> tuple[int, ...]:
    """List who won, or shared the win, as the log does unless a ruling or a forfeit decided."""
    first = pairing.order[0] if pairing.order else ()
    return () if len(first) > 1 and pairing.result and pairing.result.drawn else first


def _describe(played: Tournament, file: Path) -> dict[str, object]:
    overview = make_overview(played)
    standings = [
        {"name": row.name} | {key: getattr(row.standing, key) for key in _NUMBERS}
        for row in overview.rows
    ]
    matches = [
        {
            "players": overview.name_entrants(fixture.entrants),
            "winners": overview.name_entrants(_list_winners(pairing)),
            "log": str(files.find_log(data_folder(), fixture.log).resolve())
            if fixture.log
            else None,
            "scores": fixture.scores,
            "note": fixture.note,
        }
        for fixture, pairing in zip(overview.fixtures, played.pairings, strict=True)
        if fixture.status is Status.DONE
    ]
    return {
        "game": overview.game,
        "format": overview.format,
        "file": str(file.resolve()),
        "finished": overview.phase is Phase.OVER,
        "champions": overview.name_entrants(overview.champions),
        "standings": standings,
        "matches": matches,
    }
