"""Each guest's own terminal, and what it cannot do to anybody else."""

import json
import os
import re
import signal
from pathlib import Path

import pytest

from tests.e2e.process import wait_until
from tests.tui.server.guests import is_running, open_table, play, take_seat

pytestmark = pytest.mark.slow


def test_resizing_the_mouse_and_odd_bytes(party):
    guest = party.serve("--open").past_the_code()
    guest.press(b"A\xff\xfe\x1b[Dx\x7fnn\r", "Welcome, Ann.")
    guest.resize(60, 20)
    guest.see("It is 60×20")
    guest.resize(120, 40)
    guest.see("██████")
    guest.send(b"\xff\xc3\x28\x1a\x1c\x10")  # Ctrl-Z, Ctrl-\ and the command palette too.
    guest.click("Settings")
    guest.see("Remembered for next time")
    guest.send("\x1b[48;10;60000;0;0t")  # A size, claimed among the keys.
    guest.press("j", "The colours.")
    guest.resize(1000, 10)
    guest.until(lambda: "It is 400×10".encode() in guest.output)


def test_each_guest_has_the_colours_of_their_own_terminal(party):
    party.serve("--open", env={"NO_COLOR": "1"})
    depths = {"xterm-kitty": {b"2"}, "tmux-256color": {b"5"}, "linux": set()}
    for terminal, depth in depths.items():
        guest = party.guest(terminal, TERM=terminal)
        assert set(re.findall(rb"[\[;][34]8;([25]);", guest.output)) == depth
        cells = (cell for row in guest.screen.buffer.values() for cell in row.values())
        assert any(cell.fg != "default" for cell in cells)


def test_a_crash_or_a_flood_touches_nobody_else(party):
    ann = party.serve("--open").guest("Ann", key="ann")
    (anns,) = party.processes()
    bo = party.guest("Bo")
    os.kill(anns, signal.SIGKILL)
    ann.see("Sorry, your Sideline has stopped")
    assert (ann.end(), ann.restored) == (1, True)
    assert "Ann's Sideline has stopped" in party.server.expect("warning:")

    ann = party.back("Ann")
    ann.send(b"z" * 400_000)
    ann.until(lambda: b"far more than anyone types" in ann.output)
    assert party.server.expect("left:") == party.server.expect("left:") == "Ann"
    bo.press("s", "Remembered for next time")


def test_the_fork_servers_death_touches_no_guest_and_the_next_one_starts_another(party):
    ann = party.serve("--open").guest("Ann")
    (anns,), first = party.processes(), party.fork_server
    os.kill(first, signal.SIGKILL)
    wait_until(lambda: not is_running(first), "the fork server ends")
    party.guest("Bo")
    ann.press("s", "Remembered for next time").send("\x03")
    assert party.server.expect("left:") == "Ann"
    assert (ann.end(), is_running(anns), party.errors()) == (0, False, "")


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="reads Linux's /proc")
def test_a_guest_inherits_nothing_of_an_earlier_guests(party):
    def list_files(pid):
        files = {str(one.readlink()) for one in Path(f"/proc/{pid}/fd").iterdir()}
        return {name for name in files if not name.startswith("anon_inode")}

    party.serve("--open").guest("Ann").see("Eleven pawns")
    party.guest("Bo").see("Eleven pawns")
    first, second = map(list_files, party.processes())
    assert first
    assert not first & second
    assert len([*Path(f"/proc/{party.fork_server}/task").iterdir()]) == 1


def test_guests_are_back_in_their_seats_after_a_restart_though_their_ports_are_taken(party, squat):
    party.serve("--open")
    ann, bo = open_table(party.guest("Ann", key="ann")), party.guest("Bo")
    take_seat(bo)
    ann.see("All seated").press("s", "FINISH")
    bo.see("FINISH")
    guests = party.processes()
    stored = party.home / "party" / "guests.json"
    wait_until(lambda: stored.read_text().count('"playing":true') == 2, "both seats are noted")
    party.server.kill()
    wait_until(lambda: not any(map(is_running, guests)), "the guests' processes end")
    for ticket in party.home.glob("party/guests/*/seats/*.json"):
        squat(json.loads(ticket.read_text())["listen"])

    party.serve("--open", listen=party.address)
    ann = party.back("Ann", "FINISH")
    bo = party.past_the_code().press(f"{bo.word}\r", "FINISH")
    play([ann, bo], lambda: all(" rolls a" in guest.text for guest in (ann, bo)))
