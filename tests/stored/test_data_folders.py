"""A data folder from each version of the formats, never edited, opens whole wherever it is put."""

import shutil
from pathlib import Path

import pytest

import decks
import netplay
from engine import Level
from netplay.storage.store import read_ticket
from tui.launch import planning
from tui.server.guest_list import Guest, GuestList
from tui.storage import met_cards, settings


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("fixtures") / "formats-1", home)


def test_the_settings_and_the_players_ids():
    stored = settings.load()
    assert (stored.name, stored.bell, stored.animation) == ("Ann", True, False)
    assert stored.options == {"trivia": {"board": "short"}}
    assert planning.person("Bo").player == "6637350e42db1ee8"


def test_the_installed_deck_and_which_of_its_cards_were_met(home):
    deck = decks.load("sums", home / "decks")
    assert (len(deck.cards), list(deck.skipped)) == (6, [])
    assert sum(decks.fingerprint(card) in met_cards.load() for card in deck.cards) == 2


async def test_the_unfinished_match_resumes_and_ends(home):
    (match,) = netplay.unfinished(home)
    before = match.log.read_bytes()
    table = await netplay.resume(netplay.Manner(home=home, autoplay=Level.HARD))
    assert await table.until(lambda: table.recording.finished, 60)
    await table.close()
    assert match.log.read_bytes().startswith(before)
    assert netplay.read_log(match.log).finished


def test_a_ticket_for_a_table_on_the_network(home):
    key = "ab" * 32
    (path := home / "ticket.json").write_text(
        f'{{"sideline_ticket":1,"private":"{key}","log":"x","code":"ABCDEFGH","listen":"[::]:7447",'
        f'"memory":{{"runs":2,"round":3,"addresses":{{"{key}":["192.0.2.1:7447"]}},'
        '"typed":["192.0.2.2:7447"],"proofs":[{"first":"a","second":"b"}]}}'
    )
    ticket = read_ticket(path)
    memory = ticket.memory
    assert (ticket.code, ticket.listen, memory.runs, memory.round) == (
        "ABCDEFGH",
        "[::]:7447",
        2,
        3,
    )
    assert (memory.addresses, memory.typed) == ({key: ("192.0.2.1:7447",)}, ("192.0.2.2:7447",))
    assert memory.proofs[0].second == "b"


def test_the_partys_guest_list(home):
    guest = Guest("0123456789abcdef", "Bo", "test-word", "SHA256:example", playing=True)
    assert list(GuestList(home / "party" / "guests.json")) == [guest]
