"""A player's data folder and a party's, as release 0.2.0 wrote them, open whole.

They are never edited. Only the tickets' paths were changed, as if the folders had been moved, and
the empty lock files left out. Their keys, codes and return words have served nothing else.
"""

import asyncio
import json
import re
import shutil
import time
from pathlib import Path

import pytest

import decks
import netplay
from engine import Level
from netplay import Manner, read_log
from netplay.storage.cards import read_cards
from netplay.storage.passes import find_passes
from netplay.storage.store import list_endings, list_ticket_problems
from tests.e2e.process import Sideline
from tests.tui.library.results import standings
from tests.tui.server.guests import Party
from tui.launch import planning
from tui.reviews import load_review
from tui.storage import met_cards, players, settings, stars
from tui.tournament import files
from tui.tournament.overview import make_overview

FIXTURES = Path(__file__).with_name("fixtures")
PLAYER, PARTY = FIXTURES / "formats-2", FIXTURES / "party-2"
ANN = "4db0518e07f21f33"
VERSIONS = {
    r".*\.jsonl|downloads/.*": '{"sideline":2,',
    r"(seats|ended)/\w+\.json": '{"sideline_ticket":1,',
    r".*\.cards": '{"sideline_cards":1,',
    r"passes\.json": '{"sideline_passes":1,',
    r"settings\.json": '{\n  "sideline_settings": 1,',
    r"players\.txt": "sideline players 1\n",
    r"met\.txt": "sideline met cards 1\n",
    r"stars\.txt": "sideline stars 1\n",
    r"unranked\.txt": "sideline unranked 1\n",
    r"crew\.deck": "sideline skate deck 1\n",
    r"(sums|tournaments/.*)\.deck": "sideline trivia deck 1\n",
    r"\.index\.json": '{"sideline_index":3,',
    r"reviews/.*": '{"sideline_review": 1,',
    r"tournaments/.*\.json": '{"sideline_tournament":1,',
    r"room\.json": '{"sideline_room":1,',
    r"guests\.json": '{"sideline_party":2,',
    r"host_key": "-----BEGIN OPENSSH",
    r"\.secret": "",  # Only random text, which `serve` writes afresh.
}


def unpack(fixture, home):
    """Copy it as if just written, since a party goes on only with what is recent."""
    shutil.copytree(fixture, home, copy_function=shutil.copyfile)
    return home


@pytest.fixture
def player(home):
    return unpack(PLAYER, home)


@pytest.fixture
def party(home):
    pytest.importorskip("termios", reason="a party needs POSIX")
    return unpack(PARTY, home) / "party"


def list_champions(folder):
    overviews = (make_overview(files.load(path)) for path in files.list_files(folder))
    return [overview.name_entrants(overview.champions) for overview in overviews]


def test_the_folders_have_every_format_and_each_file_starts_with_its_version():
    found = set()
    for path in filter(Path.is_file, [*PLAYER.rglob("*"), *PARTY.rglob("*")]):
        (kind,) = (kind for kind in VERSIONS if re.search(f"/({kind})$", path.as_posix()))
        assert path.read_bytes().startswith(VERSIONS[kind].encode()), path
        found.add(kind)
    assert found == {*VERSIONS}


def test_every_log_verifies():
    logs = [*PLAYER.rglob("*.jsonl"), *PARTY.rglob("*.jsonl"), *PARTY.glob("party/downloads/*")]
    assert [read_log(log).damage for log in logs] == [None] * 15


def test_the_settings_ids_and_passes(player):
    stored = settings.load()
    assert (stored.name, stored.theme, stored.pawn) == ("Ann", "nord", "ghost")
    assert (stored.bell, stored.confirm, stored.lesson_offered) == (True, True, True)
    assert (stored.animation, stored.listed) == (False, False)
    assert (stored.game, stored.options) == ("trivia", {"trivia": {"board": "short"}})
    assert (planning.person().player, planning.person("Bo").player) == (ANN, "6b72196f62ca6f56")
    assert [one.ports for one in find_passes(player, "127.0.0.1")] == [(42779, 7447)]
    assert settings.describe_damage() + players.describe_damage() == []


def test_the_decks_and_which_cards_were_met(player):
    sums, crew = (decks.load(name, player / "decks") for name in ("sums", "crew"))
    assert (len(sums.cards), len(crew.cards), [*sums.skipped, *crew.skipped]) == (6, 2, [])
    assert sum(decks.fingerprint(card) in met_cards.load() for card in sums.cards) == 2


def test_the_starred_match_and_its_review(player):
    (log,) = player.glob("matches/*-Ann-Bo-*")
    match = read_log(log)
    assert stars.load() == {stars.Star(match.id), stars.Star(match.id, 11)}
    assert len(load_review(match).chances) == match.entries + 1


def test_the_standings_are_the_same_with_the_index_and_without(player):
    with_index = standings([player / "matches"])
    assert {one.name for one in with_index} == {"Ann", "Bo", "Cy", "Di", "Ed"}
    (player / "matches" / ".index.json").unlink()
    assert standings([player / "matches"]) == with_index


def test_a_dealers_cards_are_their_own_deck_and_the_spare(player):
    (kept,) = player.glob("seats/*.cards")
    assert [len(one.cards) for one in read_cards(kept.with_suffix(".json"), "trivia")] == [6, 576]


@pytest.mark.parametrize("game", ["trivia", "soccer", "skate"])
async def test_each_unfinished_match_resumes_and_ends_with_no_deck_at_hand(player, game):
    shutil.rmtree(player / "decks")
    assert list_ticket_problems(player) == []
    (match,) = (one for one in netplay.unfinished(player) if one.game == game)
    before = match.log.read_bytes()
    table = await netplay.resume(Manner(home=player, autoplay=Level.NORMAL), match.log)
    assert await table.until(lambda: table.recording.finished, 60)
    await table.close()
    assert match.log.read_bytes().startswith(before)
    assert read_log(match.log).finished


async def test_the_ending_that_a_player_missed_is_still_offered(player):
    (ending,) = list_endings(player)
    table = await netplay.resume(Manner(home=player, listen="127.0.0.1:0"), ending.log)
    handover = table.view.handover
    await table.close()
    assert handover.waiting_for == ("Cy",)


def test_one_tournament_has_its_champion_and_the_other_resumes(player):
    assert list_champions(player) == [[], ["Hard bot"]]
    ann = Sideline("tournament", "--resume", "--pace", 0, home=player, player=lambda c: c[0])
    try:
        ann.finish()
    finally:
        ann.dispose()
    assert list_champions(player) == [ann.said("champion:"), ["Hard bot"]]
    assert ann.said("champion:")


def test_the_partys_guests_decks_scores_and_key(party):
    from tui.server.guest_list import GuestList
    from tui.server.offered_decks import list_shared_decks
    from tui.server.room import Room
    from tui.server.ssh import load_host_key

    guests = GuestList(party / "guests.json")
    assert [(one.name, one.word) for one in guests] == [("Di", "fudofa-58"), ("Ed", "garizi-34")]
    night = json.loads((party / "room.json").read_bytes())["party"]
    room = Room(party / "room.json", night, pytest.fail)
    leaders = room.summarize({guest.id: guest.name for guest in guests}).leaders
    assert [(one.name, one.guesses) for one in leaders] == [("Ann", 1), ("Ed", 1)]
    sums = list_shared_decks("trivia")[-1]
    assert (len(sums.cards), sums.secret.hex()) == (6, (party / "decks/.secret").read_text())
    fingerprint = load_host_key(party / "host_key").get_fingerprint()
    assert fingerprint == "SHA256:ck1lpSfv4i27Yj1l0oSD9x0UGYnmCGUogt8NUs1CEPc"
    assert players.read_unranked() == {"0" * 16}


def test_the_partys_results_and_a_guests_export(party):
    from tui.server.downloads import find_download

    assert [one.name for one in standings([party / "matches"])] == ["Di", "Ed"]
    assert list_champions(party) == [[], ["Di"]]
    assert read_log(find_download("k5zw-jd9k-t1xv").path).finished


async def test_the_partys_match_resumes_and_ends_at_all_three_peers(party):
    tables = []
    try:
        for folder in party / "tables", *party.glob("guests/*"):
            manner = Manner(home=folder, listen="127.0.0.1:0", autoplay=Level.NORMAL)
            peers = [table.addresses[0] for table in tables]
            tables.append(await netplay.resume(manner, peers=peers))
        for table in tables:
            assert await table.until(lambda table=table: table.recording.finished, 60)
    finally:
        await asyncio.gather(*(table.close() for table in tables))
    assert len({table.recording.head for table in tables}) == 1


@pytest.mark.slow
def test_the_party_goes_on_with_its_code_its_guests_and_its_tournament(tmp_path):
    with Party(tmp_path) as party:
        path = unpack(PARTY, party.home) / "party" / "guests.json"
        stored = json.loads(path.read_bytes())
        path.write_text(json.dumps(stored | {"used_at": int(time.time())}))
        assert party.serve().code == stored["code"]
        di, ed = (party.past_the_code().press(f"{g['word']}\r", "Quit") for g in stored["guests"])
        di.press("t", "Send").send("found you\r")
        ed.see("found you")
        assert party.ask("cup")[-1] == "match 1, Di v Ed: playing"
        assert party.errors() == ""
