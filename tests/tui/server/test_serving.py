"""The host's own terminal, and what `serve` refuses."""

import socket
from pathlib import Path

import pytest

from tests.e2e.process import SIDELINE, Sideline
from tests.tui.screens.piloting import running, see, shown
from tests.tui.server.guests import SERVER_STATE, open_table

pytestmark = pytest.mark.slow

NAME = "[@click=app.quit]山田[/"


def test_the_hosts_screen_shows_the_party_and_removes_a_guest(party):
    command = [*SIDELINE, "serve", "--open", "--listen", "127.0.0.1:0"]
    host = party.terminal(command, SIDELINE_HOME=str(party.home)).see("No match is finished yet")
    port = host.text.split("ssh -p ")[1].split()[0]
    party.address, party.code = f"127.0.0.1:{port}", "OPENTABLE"
    guest = open_table(party.guest(NAME))
    host.see("in a lobby").see("1 free seat").see(f"Arrived: {NAME}")
    host.press("w", f"{NAME}'s return word is {guest.word}").press("\r", "1 free seat")
    host.press("q", "That cuts off 1 guest").press("n", "1 free seat")
    host.press("x", f"Remove {NAME}?").press("y", "0 of 32 guests").see("No table is open")
    guest.see("The host has removed you")
    host.send("q")
    assert (host.end(), host.restored) == (0, True)


async def test_a_party_is_served_from_the_home_screen_but_not_by_a_guest(party, monkeypatch):
    monkeypatch.setattr("tui.server.serving.DEFAULT_PORT", 0)
    async with running(party=SERVER_STATE) as pilot:
        await pilot.press("v")
        assert "LAN party" not in shown(pilot.app)
    async with running() as pilot:
        await pilot.press("v")
        await see(pilot, "Serve a LAN party?")
        await pilot.press("y")
        await see(pilot, "Guests type ssh -p")
        port = int(shown(pilot.app).split("ssh -p ")[1].split()[0])
        await pilot.press("q")
        await see(pilot, "Quick match")
        socket.create_server(("127.0.0.1", port)).close()


def refusal(party, *flags, code=1):
    second = Sideline("serve", *flags, home=party.home)
    try:
        (line,) = second.finish(code).splitlines()
    finally:
        second.dispose()
    return line


def test_a_taken_port_a_second_server_and_a_spoilt_key_are_each_one_line(party):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(party, "--listen", f"127.0.0.1:{taken.getsockname()[1]}")
    party.serve().server.end_input()
    assert "already being served" in refusal(party, "--listen", "127.0.0.1:0")
    party.server.process.terminate()
    party.server.finish()
    (party.home / "party" / "host_key").write_text("spoilt")
    assert "is not an SSH key" in refusal(party, "--listen", "127.0.0.1:0")


@pytest.mark.parametrize("other", [("--code", "ABCDEFGH"), ("--new-code",)])
def test_an_open_party_has_no_code(party, other):
    assert "only one of" in refusal(party, "--open", *other, code=2)


@pytest.mark.skipif(not Path("/proc/self/limits").exists(), reason="reads Linux's /proc")
def test_a_low_limit_on_open_files_is_raised_or_else_the_party_is_refused(party):
    def limited(option):
        return {"command": ("sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *SIDELINE)}

    refused = Sideline("serve", "--guests", 200, home=party.home, **limited("-n"))
    assert "enough for 38 guests and not 200" in refused.finish(1)
    party.serve("--guests", 200, **limited("-Sn"))
    limits = Path(f"/proc/{party.server.process.pid}/limits").read_text()
    assert int(limits.split("Max open files")[1].split()[0]) > 1000
