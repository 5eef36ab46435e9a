"""`verify` and the plain `replay`, on whole and broken logs."""

import asyncio

import pytest

import netplay
from engine import Level
from netplay import Manner, Plan
from tests.e2e.tables import DECK
from tests.logs import shelf
from tui.launch import planning


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    async def record(home):
        cards = planning.deal("trivia", [str(DECK)], seed=1).cards
        plan = Plan("trivia", (Level.HARD, Level.HARD), {"board": "short"}, cards, seed=1)
        table = await netplay.play(plan, Manner(home=home))
        assert await table.until(lambda: table.recording.finished, 60)
        await table.close()
        return table.log_path.read_bytes().splitlines(keepends=True)

    return asyncio.run(record(tmp_path_factory.mktemp("home")))


@pytest.fixture
def saved(tmp_path):
    def save(lines):
        (path := tmp_path / "match.jsonl").write_bytes(b"".join(lines))
        return path

    return save


def altered(lines, number):
    return [
        line.replace(b'"by":0', b'"by":1') if n == number else line
        for n, line in enumerate(lines, 1)
    ]


def test_whole_log_verifies(cli, saved, lines):
    found = cli("verify", saved(lines), "--json").json
    assert (found["ok"], found["finished"], found["entries"]) == (True, True, len(lines) - 1)
    assert f"won by {found['seats'][found['winners'][0]]}\n" in cli("verify", saved(lines)).out


def test_unfinished_or_torn_log_is_ok_with_no_winners(cli, saved, lines):
    for cut in (lines[:9], [*lines[:9], lines[9][:50]]):
        ran = cli("verify", saved(cut), "--json")
        assert (ran.code, ran.json["entries"], ran.json["finished"]) == (0, 8, False)
        assert ran.json["winners"] == []
        replay = cli("replay", saved(cut))
        assert replay.code == 0
        assert "unfinished" in replay.out
        assert "result:" not in replay.out


def test_altered_log_fails_at_its_line_and_replays_up_to_it(cli, saved, lines):
    whole = cli("replay", saved(lines)).out
    ran = cli("verify", saved(altered(lines, 9)), "--json")
    assert (ran.code, ran.json["ok"], ran.json["line"]) == (1, False, 9)
    replay = cli("replay", saved(altered(lines, 9)))
    assert replay.code == 1
    assert "line 9" in replay.err
    assert "rolls a" in replay.out
    assert whole.startswith(replay.out)


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_log_that_is_missing_empty_foreign_or_newer_gets_one_line(
    cli, saved, lines, tmp_path, command
):
    def error(path):
        ran = cli(command, path)
        assert (ran.code, ran.out, len(ran.err.splitlines())) == (1, "", 1)
        return ran.err

    assert "no such file" in error(tmp_path / "missing")
    assert "directory" in error(tmp_path)
    assert "empty" in error(saved([]))
    assert "not a Sideline log" in error(saved([b"\xff\x00\x1b[2J\n"]))
    assert "upgrade" in error(saved([lines[0].replace(b'"sideline":', b'"sideline":9')]))


def test_replay_can_start_at_an_entry(cli, saved, lines):
    whole, later = cli("replay", saved(lines)).out, cli("replay", saved(lines), "--at", 10).out
    assert "who starts" not in later
    assert whole.splitlines()[-12:] == later.splitlines()[-12:]
    assert cli("replay", saved(lines), "--at", len(lines)).code == 2


def test_replay_can_end_at_an_entry(cli, saved, lines):
    log = saved(lines)
    whole, (told, _, board) = (
        cli("replay", log).out,
        cli("replay", log, "--to", 10).out.partition("The replay ends at entry 10"),
    )
    assert whole.startswith(told.rpartition("\n")[0])
    assert board
    assert "result" not in board
    assert cli("replay", log, "--to", len(lines) - 1).out == whole
    assert cli("replay", log, "--to", len(lines)).code == 2
    assert cli("replay", log, "--at", 5, "--to", 4).code == 2


def test_replay_can_tell_only_the_highlights(cli):
    told = cli("replay", shelf.log("soccer-red-card"), "--highlights", "--at", 100, "--to", 125).out
    assert "Highlight 1 of 1, 13' (entries 115 to 121):" in told
    assert "GOAL" in told
