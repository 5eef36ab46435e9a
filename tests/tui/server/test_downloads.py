"""Guests take their matches home, with the real `ssh`."""

import asyncio
import os
import re
import shutil
import subprocess
import time

import pytest

from netplay import read_log
from tests.e2e.process import DEADLINE_S
from tests.logs.shelf import log, recording
from tests.tui.export.exports import outline, read_film
from tests.tui.server.test_plain_guests import plain_guest

pytest.importorskip("termios", reason="a party needs POSIX")
from netplay.limits import MIB
from tui.cli.root import run
from tui.launch.requests import Serve
from tui.library.endings import store_ending
from tui.server import downloads, limits, ssh, throttle
from tui.server.serving import open_party
from tui.storage.paths import party_folder


def get(party, *words, flags=()):
    command = [*party.client("ssh", *flags), "get", *words]
    return subprocess.run(command, input=b"", capture_output=True, timeout=DEADLINE_S)


def age(token, seconds):
    then = time.time() - seconds
    os.utime(downloads.find_download(token).path, (then, then))


def open_export(party, match):
    store_ending(party.home / "party" / "matches", recording(match))
    ann = party.serve().guest("Ann", key="ann")
    ann.click("Library")
    return ann.see("Verified").press("\r", "Export").press("x", "The whole match")


def read_token(guest):
    guest.see("On Windows").see('cmd /c "ssh').see("when you quit")
    return re.search(r" ssh -p \d+ 127\.0\.0\.1 get (\S+) > [\w-]+\.\w+ ", guest.text)[1]


@pytest.mark.slow
def test_a_guest_fetches_the_log_and_the_page_even_after_a_restart(party, tmp_path):
    ann = open_export(party, "soccer-conceded")
    of_page = read_token(ann.press("\r", "Take it home"))
    ann.press("\r", "Export").until(lambda: "Take it home" not in ann.text)
    ann.press("x", "A web page").press("jh", "The log")
    of_log = read_token(ann.press("\r", "Take it home"))
    ann.send("\x03")
    ann.end()
    farewell = ann.output.rpartition(b"\x1b")[2].decode()  # Nothing can move back over this.
    assert (farewell.count(of_page), farewell.count(of_log)) == (2, 2)

    party.server.type("quit")
    party.server.finish()
    party.serve()
    fetched = get(party, of_log)
    (final := tmp_path / "final.jsonl").write_bytes(fetched.stdout)
    assert (fetched.returncode, run(["verify", str(final)])) == (0, 0)
    assert read_log(final).head == recording("soccer-conceded").head
    page = get(party, of_page).stdout
    assert (page.isascii(), read_film(page)["entries"][-1]) == (True, 15)
    assert party.processes() == []


@pytest.mark.slow
def test_an_older_trivia_log_is_not_offered(party):
    ann = open_export(party, "trivia-conceded")
    ann.press("jl", "An asciicast").press("l", "A web page")


@pytest.mark.slow
def test_a_guest_in_plain_mode_exports_by_number(party):
    for match in "trivia-conceded", "skate-beginner":
        store_ending(party.home / "party" / "matches", recording(match))
    party.serve().standings()
    ann = plain_guest(party, "Ann").press("export\r", "Type export and")
    trivia, skate = (re.search(rf"(\d): {game}", ann.text)[1] for game in ("trivia", "skate"))
    ann.press(f"export {trivia} log\r", "only its page").press("export 3\r", "for the list")
    ann.press(f"export {skate} log\r", '.jsonl"').press(f"export {skate} highlights\r", '.html"')
    of_log, of_page = re.findall(r"ssh: ssh .* get (\S+) >", ann.output.decode())
    assert get(party, of_log).stdout == log("skate-beginner").read_bytes()
    chapters = read_film(get(party, of_page).stdout)["chapters"]
    assert [one["text"] for one in chapters] == [c.text for c in outline("skate-beginner").reel]


@pytest.fixture
async def server(party, monkeypatch):
    """In this process, with a guest called Ann."""
    monkeypatch.setattr(throttle, "FIRST_WAIT_S", 0.01)
    async with open_party(Serve(listen="127.0.0.1:0")) as server:
        party.address = server.address.addresses[0]
        server.ann = server.guests.new_guest("Ann", None, "tamoki-42")
        server.guests.put(server.ann)
        yield server


@pytest.mark.parametrize("flags", [(), ("-tt",)], ids=["no terminal", "terminal"])
async def test_a_file_larger_than_the_output_limit_comes_whole(party, server, flags):
    data = bytes(range(256)) * (3 * MIB // 256)
    token = downloads.store_download(server.ann.id, data)
    done = await asyncio.to_thread(get, party, token.upper(), flags=flags)
    assert (done.returncode, done.stdout == data) == (0, True)


async def test_a_wrong_token_or_a_path_is_throttled_and_gives_no_output(party, server, monkeypatch):
    guesses, check = [], server.throttle.check
    monkeypatch.setattr(server.throttle, "check", lambda *given: guesses.append(1) or check(*given))
    stored = downloads.find_download(downloads.store_download(server.ann.id, b"mine")).path
    tries = (), ("0000-0000-0000",), ("../host_key",), (stored.name,), (stored.suffix[1:],)
    for words in tries:
        done = await asyncio.to_thread(get, party, *words)
        assert (done.returncode, done.stdout) == (1, b"")
        assert b"wrong, or has expired" in done.stderr
    assert len(guesses) == len(tries)


@pytest.mark.parametrize("program", ["plink", "dbclient"])
async def test_other_clients_fetch_too(party, server, program):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    port, key = party.address.split(":")[1], server.address.fingerprint
    flags = {
        "plink": ["-batch", "-noagent", "-hostkey", key, "-P", port],
        "dbclient": ["-y", "-y", "-p", port],
    }
    token = downloads.store_download(server.ann.id, data := bytes(range(256)) * 1000)
    command = [program, *flags[program], "guest@127.0.0.1", "get", token]
    manner = {"env": {"HOME": str(party.folder), "PATH": os.environ["PATH"]}, "timeout": DEADLINE_S}
    done = await asyncio.to_thread(
        subprocess.run, command, input=b"", capture_output=True, **manner
    )
    assert (done.returncode, done.stdout == data) == (0, True), done.stderr


@pytest.mark.slow
async def test_a_client_that_never_reads_is_sent_little_and_is_then_cut_off(party, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOWNLOAD_BYTES_PER_S", 1000 * MIB)
    sent, send = [], ssh.SshSession._send
    monkeypatch.setattr(ssh.SshSession, "_send", lambda *to: sent.append(len(to[1])) or send(*to))
    cut_off, abort = asyncio.Event(), ssh.SshSession.abort
    monkeypatch.setattr(ssh.SshSession, "abort", lambda client: cut_off.set() or abort(client))
    async with open_party(Serve(listen="127.0.0.1:0", login_s=5)) as server:
        party.address = server.address.addresses[0]
        server.guests.put(ann := server.guests.new_guest("Ann", None, "tamoki-42"))
        token = downloads.store_download(ann.id, bytes(16 * MIB))
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        client = await asyncio.create_subprocess_exec(*party.client("ssh"), "get", token, **pipes)
        await asyncio.wait_for(cut_off.wait(), DEADLINE_S)
        await asyncio.wait_for(client.communicate(), DEADLINE_S)
    assert (client.returncode != 0, sum(sent) < 8 * MIB) == (True, True)


async def test_a_removed_guests_token_is_void(party, server):
    token = downloads.store_download(server.ann.id, b"mine")
    assert (await asyncio.to_thread(get, party, token)).stdout == b"mine"
    server.remove(server.ann)
    assert (await asyncio.to_thread(get, party, token)).returncode == 1


def test_a_token_expires_and_its_file_goes():
    token = downloads.store_download("ann", b"mine")
    assert token.replace("-", "") not in downloads.find_download(token).path.name.lower()
    age(token, limits.DOWNLOAD_LIFETIME_S - 60)
    assert downloads.find_download(token).path.read_bytes() == b"mine"
    age(token, limits.DOWNLOAD_LIFETIME_S + 1)
    assert (downloads.find_download(token), [*party_folder().glob("downloads/*")]) == (None, [])


@pytest.mark.parametrize(("size", "kept"), [(1, limits.MAX_DOWNLOADS_PER_GUEST), (40, 2)])
def test_a_guests_new_files_push_out_only_their_own_oldest(monkeypatch, size, kept):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    bos, anns = downloads.store_download("bo", b"x"), []
    age(bos, 100)
    for seconds in range(10, 0, -1):
        anns.append(downloads.store_download("ann", b"x" * size))
        age(anns[-1], seconds)
    assert [*filter(downloads.find_download, [bos, *anns])] == [bos, *anns[-kept:]]
