"""A guest's further windows, which watch under the guest's name."""

import os

import pytest

from tests.e2e.process import Sideline
from tests.tui.server.guests import HOME, open_table, take_seat
from tui.server import limits

pytestmark = pytest.mark.slow

WINDOW = "Another window for Ann"


def open_window(party, then=WINDOW):
    return party.back("Ann", "Which?").press("w\r", then)


def watch(guest):
    return guest.press("w", "Enter watches").press("\r", "Rewind")


def test_a_second_window_keeps_the_seat_and_gets_no_spectators_chat(party):
    ann, bo = open_table(party.serve("--open").guest("Ann", key="ann")), party.guest("Bo")
    take_seat(bo)
    ann.see("All seated").press("s", "Pause")
    window, cy = watch(open_window(party)), watch(party.guest("Cy"))
    assert party.server.expect("window:") == "Ann, from 127.0.0.1"
    cy.see("to win")
    assert b"to win" not in window.output
    assert ann.word.encode() not in window.output

    window.press("t", "Say to").send("hello\r")
    cy.see("Ann (watching): hello").press("t", "Say to").press("it is b\r", "it is b")
    bo.press("t", "Say to").send("good luck\r")
    window.see("good luck")
    ann.see("good luck")
    assert b"it is b" not in window.output + ann.output
    window.send("\x03")
    assert window.see("This window is closed").end() == 0
    assert party.ask("guests")[0] == "Ann: playing trivia 127.0.0.1"


def test_windows_are_bounded_and_a_new_word_or_a_removal_closes_them(party):
    ann = party.serve("--open", "--guests", 1).guest("Ann", key="ann")
    thief = party.past_the_code().press(f"{ann.word}\r", "Which?").press("w\r", WINDOW)
    ann.see("A window has opened under your name")
    for _ in range(limits.MAX_WINDOWS_PER_GUEST - 1):
        open_window(party)
    assert open_window(party, "Close one first").end() == 1
    slow = party.past_the_code().press(f"{ann.word}\r", "Which?")

    ann.press("s", "Return word").click("Return word")
    ann.see("Change it").press("y", "is now").press("\r", "Settings").press("\x1b", HOME)
    thief.see("The return word has been changed")
    slow.press("w\r", "has just been changed")
    window = open_window(party)
    party.server.type("remove Ann")
    window.see("The host has removed you")


def test_guests_share_a_session_so_that_a_lower_priority_counts_and_a_window_has_one(party):
    party.serve("--open").guest("Ann", key="ann")
    (first,) = party.processes()
    open_window(party)
    (window,) = set(party.processes()) - {first}
    assert os.getsid(first) == os.getsid(window) == os.getsid(party.server.process.pid)
    assert os.getpriority(os.PRIO_PROCESS, window) > os.getpriority(os.PRIO_PROCESS, first)


def test_the_host_gets_no_spectators_chat_in_their_own_sideline_while_they_play(party):
    ann = open_table(party.serve("--open").guest("Ann"))
    party.server.type("play", "join")
    ann.see("All seated").press("s", "Pause")
    cy = watch(party.guest("Cy")).press("t", "Say to").press("it is b\r", "it is b")
    own = Sideline("watch", party.address, home=party.home)
    try:
        own.expect("- Lowest roll starts")
        cy.press("t", "Say to").press("or c\r", "or c")
        assert "you have a seat" in own.expect("warning:")
        assert own.said("chat:") == []
    finally:
        own.dispose()
