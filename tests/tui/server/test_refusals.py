"""A guest gets the game and nothing else, whatever the real clients ask for."""

import select
import socket
import subprocess
from pathlib import Path

import pytest

from netplay.addresses import split_address
from tests.e2e.process import DEADLINE_S, wait_until
from tests.tui.server.guests import Party
from tui.system.command_line import IS_GUEST

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def party(tmp_path_factory):
    """An open one, so that no refusal is merely for want of the code."""
    with Party(tmp_path_factory.mktemp("party")) as party:
        (scratch := party.folder / "tmp").mkdir()
        yield party.serve("--open", env={"TMPDIR": str(scratch)})


def connect(party):
    return socket.create_connection(split_address(party.address), DEADLINE_S)


def run(command):
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=DEADLINE_S)


@pytest.mark.parametrize("flags", [(), ("-tt",)], ids=["no terminal", "terminal"])
def test_a_command_is_refused_in_words(party, tmp_path, flags):
    done = run([*party.client("ssh", *flags, key="ann"), "touch", tmp_path / "ran"])
    assert done.returncode == 1
    assert "it runs no commands" in done.stdout
    assert not (tmp_path / "ran").exists()
    assert party.processes() == []


def test_a_session_without_a_terminal_gets_no_shell(party):
    done = run(party.client("ssh", "-T"))
    assert (done.returncode, "needs a terminal" in done.stdout) == (1, True)


def test_sftp_is_refused(party):
    done = run(party.client("sftp", key="ann"))
    assert done.returncode != 0
    assert "subsystem request failed" in done.stderr


def test_nothing_is_forwarded_from_the_host(party):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        done = run(party.client("ssh", "-W", f"127.0.0.1:{ours.getsockname()[1]}"))
        assert "stdio forwarding failed" in done.stderr
        assert not select.select([ours], [], [], 0)[0]


@pytest.mark.parametrize("kind", ["port", "socket"])
def test_the_host_listens_for_no_guest(party, tmp_path, kind):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        there = "127.0.0.1:0" if kind == "port" else party.folder / "s"
        forward = ("-N", "-R", f"{there}:127.0.0.1:{ours.getsockname()[1]}")
        done = run(party.client("ssh", *forward, "-oExitOnForwardFailure=yes"))
    assert "remote port forwarding failed" in done.stderr
    assert not (party.folder / "s").exists()


def test_neither_an_agent_nor_a_display_is_forwarded(party):
    party.terminal(["ssh-agent", "-D", "-a", agent := party.folder / "a"]).see("Agent pid")
    flags = "-v", "-A", "-Y", f"-oIdentityAgent={agent}", "-oXAuthLocation=none"
    guest = party.ssh(*flags, DISPLAY=f"{party.folder}/x:0").see("Your name")
    assert b"X11 forwarding request failed" in guest.output
    assert b"Requesting authentication agent forwarding" in guest.output
    assert not any((party.folder / "tmp").iterdir())  # That is where its socket would be.


def test_a_connection_has_one_session(party):
    shared = f"-oControlPath={party.folder / 'c'}"
    party.ssh("-M", shared).see("Your name")
    assert "Session open refused" in run([*party.client("ssh", shared), "true"]).stderr


def test_the_time_to_log_in_is_limited_at_every_stage(tmp_path):
    with Party(tmp_path).serve("--login-time", 3) as party, connect(party) as silent:
        no_session, dawdler = party.ssh("-N"), party.ssh()
        dawdler.see("That took too long")
        assert (dawdler.end(), no_session.end()) == (1, 255)
        assert silent.makefile("rb").read().startswith(b"SSH-2.0-Sideline")


def test_an_address_has_a_limited_number_of_logins_at_once(tmp_path):
    with Party(tmp_path).serve() as party:
        crowd = [connect(party) for _ in range(33)]
        assert crowd[-1].recv(4) == b""
        assert crowd[-2].recv(4) == b"SSH-"
        for one in crowd:
            one.close()
        wait_until(lambda: "needs a terminal" in run(party.client("ssh", "-T")).stdout, "room")


@pytest.mark.skipif(not Path("/proc/self/environ").exists(), reason="reads Linux's /proc")
def test_a_guest_has_no_say_over_the_environment_and_sees_none_of_the_hosts(tmp_path):
    with Party(tmp_path).serve("--open", env={"HOSTS_SECRET": "x"}) as party:
        asked = f"-oSetEnv=SIDELINE_HOME={tmp_path}/mine TEXTUAL_SCREENSHOT=0 NO_COLOR=1"
        ann = party.guest("Ann", asked, TERM="xterm-256color;mine")
        (pid,) = party.processes()
        environment = Path(f"/proc/{pid}/environ").read_text()
        assert Path(f"/proc/{pid}/cwd").resolve().parent == party.home.resolve() / "party/guests"
    assert b"38;5;" in ann.output
    assert f"{IS_GUEST}=1\0" in environment
    for unwanted in (f"{tmp_path}/mine", ";mine", "TEXTUAL", "NO_COLOR", "HOSTS_SECRET", "SSH_"):
        assert unwanted not in environment
