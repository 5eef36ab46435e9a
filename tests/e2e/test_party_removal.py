"""Removing a guest changes the code for newcomers, and troubles nobody who is in."""

import pytest

from tests.e2e.tables import ANY_PORT
from tests.tui.server.guests import HOME, open_table, take_seat

pytestmark = pytest.mark.slow


def remove(party, name):
    """Return the old code."""
    party.server.type(f"remove {name}")
    old, party.code = party.code, party.server.expect("code:")
    assert party.server.expect("join:").endswith(party.code)
    assert party.code != old
    return old


def test_the_old_code_lets_in_only_those_who_were_in(party):
    ann, bo = open_table(party.serve().guest("Ann", key="ann")), party.guest("Bo")
    pest = party.guest("Pest")
    waiting = party.past_the_code()
    old = remove(party, "Pest")
    ann.see(party.code)
    waiting.press("Alias\r", "Party code:")
    again = party.ssh().see("Party code:").press(f"{old}\r", "That code has been changed")
    again.press("Alias\r", "That is neither").press(f"{pest.word}\r", "The host has removed you")
    assert party.code.encode() not in pest.output + again.output

    bo.cut_off()
    party.server.expect("dropped:")
    take_seat(party.ssh().see("Party code:").press(f"{old}\r{bo.word}\r", HOME))
    party.server.kill()
    party.serve(listen=party.address)
    party.back("Ann")
    party.past_the_code().press(f"{pest.word}\r", "The host has removed you")


def test_an_installed_spectator_keeps_a_pass_and_a_newcomer_needs_the_new_code(party, sideline):
    open_table(party.serve().guest("Ann"))
    party.guest("Pest")
    tv = sideline("watch", party.address, "--code", party.code)
    table = tv.expect("table: 1").split()[0]
    old = remove(party, "Pest")
    for address in (party.address, table):
        assert "code" in sideline("watch", address, "--code", old).finish(1)
    again = sideline("watch", party.address, "--code", old, home=tv.home)
    again.expect("table: 1")
    newcomer = sideline("join", party.address, "--code", party.code, *ANY_PORT)
    newcomer.expect("seated:")


def test_a_saved_match_is_still_the_partys_under_a_new_code(party, sideline):
    ann = open_table(party.serve().guest("Ann", key="ann"))
    bo = take_seat(party.guest("Bo", key="bo"))
    ann.see("All seated").press("s", "FINISH")
    bo.see("FINISH")
    old = party.code
    party.server.type("quit")
    party.server.finish()

    party.serve("--new-code", listen=party.address)
    players = [party.past_the_code(key=n.lower()).press(f"{n}\r", "FINISH") for n in ("Bo", "Ann")]
    assert party.server.expect("table:") == "Ann's trivia, under way"
    players[0].press("t", "Send").send("found you\r")
    players[1].see("found you")
    tv = sideline("watch", party.address, "--code", party.code)
    table = tv.expect("table: 1").split()[0]
    tv.expect("- Lowest roll starts")
    assert "code has changed" in sideline("watch", table, "--code", old).finish(1)
    party.guest("Flo").press("w", "under way").press("\r", "● live")
