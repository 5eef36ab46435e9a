"""Tournaments in the library, on the screens and on the command line."""

import pytest

from engine import Level
from tests.tui.screens.piloting import reach, running, see, write
from tui.cli.root import run
from tui.launch.requests import TableFlags
from tui.library.catalogue import read_matches
from tui.tournament import files
from tui.tournament.local import LocalOrganiser, draw_up
from tui.tournament.overview import make_overview
from tui.tournament.planning import settle
from tui.tournament.record import Format, Settings
from tui.tournament.spreadsheet import encode_csv
from tui.tournament.stored import list_tournaments

pytestmark = pytest.mark.slow


@pytest.fixture
async def file():
    """The file of a knock-out that three bots have played out."""
    settings = settle(Settings("trivia", Format.KNOCKOUT, {"board": "short"}, seed=1))
    path = draw_up(settings, [Level.HARD] * 3, 1_800_000_000)
    organiser = await LocalOrganiser.load(path, TableFlags())
    while (number := organiser.find_next()) is not None:
        await organiser.play_bots(number)
    return path


def recall(home, *, check=True):
    return list_tournaments([home / "matches"], read_matches([home / "matches"], check=check))


def test_the_index_gives_the_same_results_as_the_logs_and_no_others(home, file):
    assert [one.checked for one in recall(home, check=False)] == [False]
    [stored] = recall(home)
    assert stored.overview == make_overview(files.load(file))
    assert (stored.overview.played, len(stored.overview.champions)) == (2, 1)
    first, final = (stored.find_log(one.log) for one in stored.overview.fixtures)
    final.write_bytes(first.read_bytes())
    assert recall(home)[0].overview.champions == ()


async def test_a_tournament_leads_to_its_replays_and_is_saved_as_csv(home, file, tmp_path):
    (home / "tournaments" / "broken.json").write_text("{")
    overview = make_overview(files.load(file))
    async with running() as pilot:
        await pilot.press("p", "shift+tab")
        await see(pilot, "Won by Hard bot", "! Unreadable: broken.json")
        await pilot.press("down", "enter")
        await see(pilot, "Cannot use")
        await pilot.press("up", "enter")
        await see(pilot, "wins the trivia knock-out")
        await pilot.press("m", "enter")
        assert (await reach(pilot, "ReplayScreen")).recording.id == overview.fixtures[-1].match
        await pilot.press("escape")
        await reach(pilot, "StoredTournamentScreen")
        await pilot.press("x")
        await see(pilot, "Save the results where?")
        await write(pilot, str(tmp_path / "cup.csv"))
        await see(pilot, "The results are saved")
    assert (tmp_path / "cup.csv").read_bytes() == encode_csv(overview)


def test_the_command_lists_prints_and_saves(file, tmp_path, capsys):
    csv = tmp_path / "cup.csv"
    for arguments, code, text in [
        ([], 0, "Trivia knock-out         3  Won by Hard bot"),
        (["1"], 0, "| Final"),
        (["2"], 1, "no tournament with that number"),
        (["--csv", str(csv)], 0, ""),
        (["1", "--csv", str(csv)], 1, "there already"),
    ]:
        assert run(["results", *arguments]) == code
        assert text in "".join(capsys.readouterr())
    assert csv.read_bytes() == encode_csv(make_overview(files.load(file)))
