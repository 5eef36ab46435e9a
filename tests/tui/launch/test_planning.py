import pytest
from attrs import evolve

import netplay
from decks import fingerprint
from engine import BadSetup, Level
from netplay.frontend import holds_seat
from tests.e2e.tables import DECK
from tests.tui.screens.match.playing import plan
from tui.launch import planning
from tui.launch.requests import TableFlags
from tui.storage import met_cards, settings
from tui.storage.held_seats import may_hold_seat
from tui.storage.paths import HOST_GUEST_ID, SHARED_HOME, guest_folder, party_folder


def deal(seed=None):
    return planning.deal("trivia", [str(DECK)], seed=seed)


def test_name_is_the_saved_one_then_the_login_name(monkeypatch):
    monkeypatch.setenv("LOGNAME", "login" * 9)
    assert planning.default_name() == ("login" * 9)[:24]
    settings.save(name="Ann\x1b")
    assert planning.person().name == "Ann"


def test_each_name_has_one_lasting_id():
    assert planning.person("Ann").player == planning.person(" ann ").player
    assert planning.person("Ann").player != planning.person("Bo").player


def test_name_cannot_be_blank():
    with pytest.raises(BadSetup):
        planning.person(" \x07 ")


def test_met_cards_are_marked_unless_there_is_a_seed():
    met_cards.add(map(fingerprint, deal().cards[1:3]))
    assert deal().met == {1, 2}
    assert deal(seed=0).met == set()


def test_once_every_card_is_met_the_older_half_is_fresh_again():
    cards = deal().cards
    met_cards.add(map(fingerprint, cards))
    met_cards.add([fingerprint(cards[0])])
    assert deal().met == {4, 5, 0}


async def test_rematch_marks_the_cards_that_the_match_showed():
    plan = planning.make_plan("trivia", [Level.HARD] * 2, {"board": "short"}, seed=1)
    table = await netplay.play(plan, planning.manner(TableFlags(pace=0)))
    assert await table.until(lambda: table.recording.finished, 60)
    await table.close()
    planning.remember_cards(table.recording)
    shown = {m.state.question.text for m in table.recording.moments if m.state.question}
    assert (
        {plan.cards[n].question for n in planning.deal_again(evolve(plan, seed=None)).met}
        == shown
        != set()
    )
    assert planning.deal_again(plan) == evolve(plan, seed=2)


async def test_a_host_holds_one_seat_whether_as_a_guest_or_from_their_own_folder(home, monkeypatch):
    async def play_in(folder):
        table = await netplay.play(plan(), netplay.Manner(home=folder))
        await table.close()
        return table.recording

    def is_held(recording):
        manner = planning.manner(TableFlags())
        return any(holds_seat(one, recording) for one in (manner.home, *manner.other_homes))

    folders = home, guest_folder(HOST_GUEST_ID), guest_folder("b0")
    matches = [await play_in(folder) for folder in folders]
    assert [*map(is_held, matches)] == [True, True, False]
    monkeypatch.setenv(SHARED_HOME, str(party_folder()))
    monkeypatch.setenv("SIDELINE_HOME", str(folders[1]))
    assert [*map(is_held, matches)] == [True, True, False]
    assert may_hold_seat(matches[0])
    monkeypatch.setenv("SIDELINE_HOME", str(folders[2]))
    assert [*map(is_held, matches)] == [False, False, True]
