"""Mistakes at a table: one line, the right exit code, and nothing lost."""

import asyncio
import socket

import pytest

import netplay
from engine import Level
from tests.e2e.tables import DECK, QUICK, host
from tui.launch import planning


def failure(process, code=1):
    (line,) = (line for line in process.finish(code).splitlines() if "warning: " not in line)
    assert line.startswith("sideline: ")
    return line


@pytest.fixture
def taken():
    """The address of a socket that is bound, and answers nobody."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_wrong_code_or_none(sideline, tmp_path):
    address = host(sideline).door[0]
    wrong = sideline("join", address, "--code", "WRONGCODE", "--log", "mine.jsonl")
    none = sideline("watch", address)
    none.end_input()
    assert "code" in failure(wrong)
    assert "--code" in failure(none)
    assert not (tmp_path / "mine.jsonl").exists()


async def test_full_table_offers_to_watch(sideline, home):
    plan = planning.make_plan("trivia", [Level.EASY] * 2, {}, planning.deal("trivia", [str(DECK)]))
    table = await netplay.host(plan, netplay.Manner(home=home, listen="127.0.0.1:0"))
    door = f"{table.addresses[0]} --code {table.code}"
    try:
        line = await asyncio.to_thread(failure, sideline("join", *door.split()))
    finally:
        await table.close()
    assert "full" in line
    assert line.endswith(f"watch {door}")


def test_nobody_at_the_address(sideline, taken):
    assert taken in failure(sideline("join", taken, "--code", "ABCDEFGH", "--wait", 0.3))


def test_no_address(sideline):
    assert "address" in failure(sideline("join"))


def test_port_in_use(sideline, taken):
    assert "in use" in failure(sideline("host", *QUICK, "--listen", taken))


def test_nothing_to_resume(sideline):
    assert "no unfinished match" in failure(sideline("resume"))


def test_existing_log_is_left_alone(sideline, tmp_path):
    (log := tmp_path / "mine.jsonl").write_text("precious")
    assert "mine.jsonl" in failure(sideline("play", *QUICK, "--log", log))
    assert log.read_text() == "precious"


def test_folder_that_cannot_be_written(sideline, tmp_path):
    (file := tmp_path / "file").touch()
    assert str(file) in failure(sideline("play", *QUICK, home=file / "home"))
    assert str(file) in failure(sideline("host", *QUICK, "--log", file / "match.jsonl"))


def test_wrong_usage(sideline):
    assert "short, standard or long" in failure(sideline("demo", "--set", "board=huge"), 2)
