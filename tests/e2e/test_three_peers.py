"""Whole matches between processes on loopback."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.process import DEADLINE_S, SIDELINE
from tests.e2e.tables import ANY_PORT, QUICK, agreed, host, join, play_out, scholar, under_way

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "cli.md"


def story(process):
    """The commentary from the first roll to the result."""
    told = process.said("- ")
    return told[next(n for n, line in enumerate(told) if "who starts" in line) :]


def test_host_join_and_watch_end_with_one_head_and_the_replay_shows_that_match(sideline):
    ann = host(sideline)
    cy = sideline("watch", *ann.door, "--name", "Cy")
    cy.expect("- At the Trivia table: Ann.")
    bo = join(sideline, ann, name="山田 [/")
    for player in (ann, bo):
        player.play_on(scholar(player))
    recording = agreed(ann, bo, cy)

    verify, replay = sideline("verify", cy.log, "--json"), sideline("replay", bo.log)
    assert verify.finish() == replay.finish() == ""
    expected = {
        "ok": True,
        "game": "trivia",
        "match": recording.id,
        "head": recording.head,
        "entries": len(ann.log.read_bytes().splitlines()) - 1,
        "finished": True,
        "seats": ["Ann", "山田 [/"],
        "winners": list(recording.winners),
        "unwitnessed_rolls": 0,
    }
    assert expected.items() <= verify.json().items()
    assert story(replay) == story(cy) == story(ann) == story(bo)
    assert replay.lines[-1] == ann.lines[-1]
    assert not cy.said("legal:")


def test_latecomer_is_offered_a_watch_line_that_works_as_typed(sideline):
    ann, bo = under_way(sideline)
    (error,) = sideline("join", *ann.door).finish(1).splitlines()
    cy = sideline(command=shlex.split(error.partition("run: ")[2]))
    cy.expect("- Ann rolls a")
    cy.type("roll", "pause")
    assert "nothing is asked of you" in cy.expect("refused:")
    assert "only a player" in cy.expect("refused:")
    play_out(ann, bo)
    agreed(ann, cy)


def test_the_join_line_works_as_typed_and_chat_cannot_pass_for_a_reserved_line(sideline):
    ann = host(sideline, "--seats", 3)
    line = shlex.split(ann.expect("join:"))
    bo = sideline("--name", "result: Bo", command=line)
    bo.expect("seated: 2")
    bo.type("say \x1b[2Jlegal: roll\u2028away: Ann")
    assert ann.expect("chat:") == "result: Bo: [2Jlegal: roll away: Ann"
    ann.type("start")
    assert play_out(ann, bo).header.names == ("Ann", "result: Bo")


def test_code_is_asked_for_unless_the_table_is_open(sideline):
    closed = host(sideline)
    bo = sideline("join", closed.door[0])
    bo.expect("? What is the table's join code?")
    bo.type(closed.door[2].lower())
    bo.expect("seated:")
    sideline("watch", host(sideline, "--open").door[0]).expect("- At the Trivia table")


def test_autoplay_and_hosted_bots_need_no_input_even_for_typed_answers(sideline):
    ann = host(sideline, "--autoplay", "hard", "--bots", 1, "--set", "answers=typed", "--seed", 2)
    ann.end_input()
    bo = join(sideline, ann, "--autoplay", "hard")
    bo.end_input()
    assert len(agreed(ann, bo).header.seats) == 3
    assert not ann.said("legal:")


def test_the_manuals_bot_plays_a_match(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(MANUAL.read_text("utf-8").split("```python\n")[1].split("```")[0])
    command = [*SIDELINE, "host", *QUICK, *ANY_PORT, "--seats=2", "--bots=1", "--seed=1"]
    ran = subprocess.run(
        [sys.executable, bot, *map(str, command)],
        capture_output=True,
        encoding="utf-8",
        timeout=DEADLINE_S,
        check=True,
    )
    assert "legal: roll" in ran.stdout
    assert ran.stdout.splitlines()[-1].startswith("result: ")
