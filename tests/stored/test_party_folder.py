"""The folder of a party that release 0.1.0 served: one match finished, one saved, one private."""

import json
import shutil
from pathlib import Path

import pytest

from netplay import Recording
from tests.netplay.logs import Log
from tests.tui.library.results import standings
from tests.tui.server.guests import Party
from tui.library import Catalogue
from tui.storage.players import read_unranked

pytest.importorskip("termios", reason="a party needs POSIX")
from tui.server.guest_list import GuestList
from tui.server.migration import migrate

FIXTURE = Path(__file__).with_name("fixtures") / "party-1"


def read_logs(folder):
    return {log.read_bytes() for log in folder.rglob("*.jsonl")}


def run_migration(home):
    migrate(GuestList(home / "party" / "guests.json"))


def test_the_guests_matches_move_in_and_none_is_lost_however_often_it_is_run(home):
    shutil.copytree(FIXTURE, home)
    for _ in range(2):
        run_migration(home)
        assert read_logs(home) == read_logs(FIXTURE)
        assert [one.name for one in standings([home / "party" / "matches"])] == ["Ann", "Bo"]
        assert [one.name for one in standings([home / "matches"])] == ["Private", "Host"]
    (shared,) = home.glob("party/matches/*.jsonl")
    assert shared.stat().st_nlink == 3


def test_an_ending_that_the_release_overwrote_is_kept_as_a_split(home):
    shutil.copytree(FIXTURE, home)
    for away, folder in enumerate(home.glob("party/guests/*/matches")):
        ending = Recording(Log().carry_on(away).witness().play().moments)
        data = b"".join(moment.line + b"\n" for moment in ending.moments)
        (folder / f"2026-01-01-000000-{ending.header.peers[1 - away].key[:8]}.jsonl").write_bytes(
            data
        )
        (
            home / "matches" / f"{ending.header.started[:10]}-party-{ending.id[:16]}.jsonl"
        ).write_bytes(data)
    run_migration(home)
    catalogue = Catalogue([home / "party" / "matches"])
    catalogue.scan()
    catalogue.check(60)
    assert sorted(match.counts for match in catalogue.matches() if match.split) == [False, True]


def test_a_local_seat_that_took_another_guests_name_is_no_longer_ranked(home):
    shutil.copytree(FIXTURE, home)
    (path,) = (p for p in home.glob("party/guests/*/settings.json") if '"Ann"' in p.read_text())
    settings = json.loads(path.read_text())
    settings["players"]["bo"] = "0" * 16
    path.write_text(json.dumps(settings))
    run_migration(home)
    assert read_unranked() == {"0" * 16}


@pytest.mark.slow
def test_the_saved_match_resumes_as_the_partys_under_another_code(tmp_path):
    with Party(tmp_path) as party:
        shutil.copytree(FIXTURE, party.home)
        party.serve("--new-code")
        stored = json.loads((FIXTURE / "party" / "guests.json").read_text())["guests"]
        ann, bo = (party.past_the_code().press(f"{one['word']}\r", "Quit") for one in stored)
        assert party.server.expect("table:") == "Ann's soccer, under way"
        ann.press("t", "Send").send("found you\r")
        bo.see("found you")
        assert [line.split()[1] for line in party.standings()[2:]] == ["Ann", "Bo"]
        assert party.errors() == ""
