"""A whole party: guests on real `ssh` clients, and a player who has Sideline installed."""

import json
import re

import pytest

from netplay import read_log
from tests.e2e.tables import ANY_PORT, DECK, scholar
from tests.tui.server.guests import HOME, open_table, play, take_seat

pytestmark = pytest.mark.slow

MARKUP = "[@click=app.quit]山田[/"


@pytest.fixture
def party(party):
    return party.serve("--deck", DECK)


def still(guest):
    """Without animation, a match costs far less."""
    guest.press("s", "Animation").click("Animation")
    guest.until(lambda: re.search(r"Animation +‹ off", guest.text))
    return guest.press("\x1b", HOME)


def test_four_guests_and_an_installed_peer_finish_a_match_while_a_fifth_watches(party, sideline):
    ann = still(party.guest("Ann", key="ann"))
    open_table(ann).press("d", "Which deck?").click("sums")
    ann.see("[x] sums").press("\r", "Deck: sums")
    ann.press("aaa", "Waiting for 4 more").click("Board")
    ann.until(lambda: "‹ long ›" in ann.text).press("l", "‹ short ›").click("Trumping")
    bo, cy, di = (take_seat(still(party.guest(name))) for name in ("Bo", "Cy", MARKUP))
    ed = sideline("join", party.address, "--code", party.code, *ANY_PORT, "--name", "Ed")
    assert "Ann's trivia, 1 free seat" in ed.expect("table: 1")
    ed.play_on(scholar(ed))
    for guest in (ann, bo, cy, di):
        guest.see("5 Ed").see(MARKUP[:12]).until(lambda g=guest: re.search("Trumping.*off", g.text))
    ann.press("s", "FINISH")

    flo = still(party.guest("Flo")).press("w", "under way").press("\r", "● live")
    flo.press("t", "Send").press("psst\r", "Flo")
    di.see("FINISH").press("t", "Send").send(f"{MARKUP}\r")
    for guest in (ann, flo):
        guest.see(f"{MARKUP}: {MARKUP}")

    play([ann, bo, cy, di], lambda: len(ed.said("legal:")) > 2, [flo])
    cy.cut_off()
    assert ed.expect("away:") == "Cy"
    cy = party.past_the_code().press(f"{cy.word}\r", "FINISH")
    assert ed.expect("back:") == "Cy"
    assert not any(b"psst" in guest.output for guest in (ann, bo, cy, di))
    play([ann, bo, cy, di], lambda: ed.said("result:"), [flo])
    ed.finish()
    for guest in (ann, bo, cy, di, flo):
        guest.see("The match is over")
    ann.see("Flo (watching): psst")

    logs = [ed.log, *party.home.glob("party/guests/*/matches/*.jsonl")]
    (shared,) = party.home.glob("party/matches/*.jsonl")
    recordings = [read_log(log) for log in (*logs, shared)]
    assert len(recordings) == 7
    assert {(one.head, one.finished, one.damage) for one in recordings} == {
        (recordings[0].head, True, None)
    }
    header, (winner,) = recordings[0].header, recordings[0].winners
    assert header.names == ("Ann", "Bo", "Cy", MARKUP, "Ed")
    assert (len(header.peers), recordings[0].carry_ons) == (5, 0)
    assert header.names[winner] in party.standings()[2]
    (saved,) = (
        p for p in party.home.glob("party/guests/*/settings.json") if "Ann" in p.read_text()
    )
    assert json.loads(saved.read_text())["animation"] is False

    for guest in (ann, bo):
        guest.press("r", "Waiting for")
    flo.see("Trivia at Ann's table").see("1 watching: Flo")
