"""The host's screen, on a real terminal, which it lends for play, watching and the TV."""

import signal
import subprocess

import pytest

from tests.e2e.process import SIDELINE
from tests.tui.server.guests import open_table
from tests.tui.server.test_host_tables import CALL, SUMS

pytestmark = pytest.mark.slow

KEYS = "o Open a table"


def find_address(host):
    return f"127.0.0.1:{host.text.split('ssh -p ')[1].split()[0]}"


@pytest.fixture
def host(party):
    command = [*SIDELINE, "serve", "--open", "--listen", "127.0.0.1:0"]
    host = party.terminal(command, SIDELINE_HOME=str(party.home)).see("No match is finished yet")
    party.address, party.code = find_address(host), "OPENTABLE"
    return host


def test_the_host_opens_a_table_for_a_guest_and_themselves_and_plays_at_it(party, host):
    bo = party.guest("Bo")
    host.see("Arrived: Bo").press("o", "you, the host").press(" j \r", "call them")
    host.press("s", "awaits 2 players")
    bo.see(f"{CALL} Ann.").press("y", "awaited")
    host.see("awaits Ann").press("p", f"{CALL} Bo.").press("y", "Pause")
    assert b"return word is" not in host.output
    host.resize(60, 20)
    host.see("It is 60×20")
    host.resize(100, 30)
    host.see("Pause").press("\x03", KEYS).see("Bo 0-0 Ann")
    bo.see("Carry on")
    host.press("p", "Pause")
    bo.until(lambda: "Carry on" not in bo.text)

    host.process.send_signal(signal.SIGTERM)
    bo.see("The host has closed the party")
    assert (host.end(), host.restored) == (0, True)


def test_the_host_previews_and_watches_a_table_and_shows_the_tv_while_guests_come(party, host):
    party.guest("Bo").press("1", "Pause")
    host.see("Bo's trivia").press("k", "enter Watch").see("FINISH").press("\r", "Talk")
    host.press("\x03", KEYS).press("t", "SIDELINE TV")
    party.guest("Cy")
    host.press("q", KEYS).see("2 of 32 guests")


def test_the_host_sends_a_message_changes_the_offer_and_closes_a_table(party, host):
    bo = open_table(party.guest("Bo"))
    host.press("m", "your message").press("[b]Pizza\r", "Said: [b]Pizza")
    bo.see("The host says: [b]Pizza")
    host.press("d", "Offer a file").press("\r", "Which file?").press(f"{SUMS}\r", "Offered: sums")
    bo.see("offers a new deck: sums")
    host.press("d", "Withdraw sums").press("j\r", "Withdrawn: sums")

    host.press("o", "Who is to play?").press("\r", "call them").press("s", "awaits Bo")
    bo.see(CALL).press("n", "Invite your friends")
    host.press("k", "a Call again").press("a", "Called Bo again")
    bo.see(CALL)
    host.press("x", "Close this table?").send("y")
    bo.until(lambda: CALL not in bo.text)


def test_a_guests_process_does_not_keep_the_hosts_controlling_terminal(party):
    acquiring = "sh", "-c", 'exec "$@" <"$(tty)"', "sh"
    command = [*acquiring, *SIDELINE, "serve", "--open", "--listen", "127.0.0.1:0"]
    host = party.terminal(command, SIDELINE_HOME=str(party.home)).see("No match is finished yet")
    party.address, party.code = find_address(host), "OPENTABLE"
    party.guest("Bo")
    listing = ["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "tty="]
    lines = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.splitlines()
    family = [row for row in map(str.split, lines) if str(host.process.pid) in row[:2]]
    assert len(family) == 2
    assert [int(pid) for pid, _, tty in family if "?" not in tty] == [host.process.pid]
