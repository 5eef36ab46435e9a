"""A tournament on this machine in plain mode: a line for each pairing and result."""

from engine import Refused
from netplay import Plan
from tui.launch.requests import Play, Resume, RunTournament
from tui.plain import organising
from tui.plain.console import Console
from tui.plain.live import LiveTable
from tui.plain.output import BOARD, PROMPT
from tui.storage.paths import CannotStore
from tui.system.command_line import command_line
from tui.tournament.local import LocalOrganiser
from tui.tournament.news import tell_matches_played, tell_pairing, tell_phase
from tui.tournament.text import format_overview


async def run_tournament(request: RunTournament, console: Console) -> None:
    """Play until the tournament is over, or somebody quits."""
    organiser, out = await LocalOrganiser.load(request.file, request.flags), console.out
    organiser.listeners.append(lambda was: organising.announce_news(out, was, organiser.overview))
    out.announce("tournament", tell_phase(organiser.overview))
    try:
        while (number := organiser.find_next()) is not None:
            overview = organiser.overview
            pairing = tell_pairing(overview, overview.fixtures[number])
            if organiser.has_people(number) and console.input.is_terminal:
                out.show(PROMPT, [f"Next is {pairing}. Press Enter to play it, or type help."])
                if (line := await console.input.read_line()) in (None, "quit"):
                    break
                if line:
                    _run_command(organiser, line, console)
                    continue
            out.announce("playing", f"{pairing}; {tell_matches_played(overview)}")
            if not organiser.has_people(number):
                await organiser.play_bots(number)
            elif not await _play(organiser, number, request, console):
                break
    finally:
        out.show(BOARD, format_overview(organiser.overview))
        if organiser.tournament.is_running:
            out.announce("resume", command_line("tournament", "--resume", request.file))


async def _play(
    organiser: LocalOrganiser, number: int, request: RunTournament, console: Console
) -> bool:
    """Play a match with people in it. Return False if they quit before its end."""
    resumed = bool(organiser.tournament.pairings[number].match)
    if (table := await organiser.open_table(number)) is None:
        return True
    plan = Plan(organiser.overview.game, ())
    how = Resume(flags=request.flags) if resumed else Play(plan, request.flags)
    try:
        await LiveTable(how, console).play_at(table)
    finally:
        await organiser.close_table(number, table)
    return bool(table.recording and table.recording.finished)


def _run_command(organiser: LocalOrganiser, line: str, console: Console) -> None:
    try:
        if line.lower() == "cup":
            console.out.show(BOARD, format_overview(organiser.overview))
        elif not organising.apply_ruling(organiser, line.split(), console.out):
            rulings = (f"{usage}: {about}" for usage, about in organising.RULINGS.items())
            console.out.tell("cup: show the tournament", *rulings, "quit: stop, to resume later")
    except (Refused, CannotStore) as refusal:
        console.out.announce("illegal", refusal)
