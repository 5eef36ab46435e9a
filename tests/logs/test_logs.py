"""If one of these fails, an old log no longer replays. Mend the code: never the log."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from engine import GAMES
from engine.trivia.events import DeckChanged, PawnChosen, Withdrawn
from netplay import CameBack, CarriedOn, Hinted, Left
from netplay.log.header import FORMAT
from tests.logs.check import FOLDER, MANIFEST, faults, manifest
from tests.logs.shelf import every_recording


@pytest.mark.parametrize("seed", ["0", "1", "4242"])
def test_every_log_verifies_and_gives_its_recorded_result(seed):
    ran = subprocess.run(
        [sys.executable, "-m", "tests.logs.check"],
        cwd=FOLDER.parent.parent,
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.startswith(f"{len(manifest())} logs hold")


def test_the_check_finds_a_log_that_is_changed_missing_or_unlisted(tmp_path):
    shutil.copy(FOLDER / MANIFEST, tmp_path)
    lines = (FOLDER / "trivia-conceded.jsonl").read_bytes().splitlines(keepends=True)
    (tmp_path / "trivia-conceded.jsonl").write_bytes(b"".join(lines[:-1]))
    (tmp_path / "new.jsonl").write_bytes(b"".join(lines))
    shutil.copy(FOLDER / "soccer-conceded.jsonl", tmp_path)
    blamed = {fault.partition(":")[0] for fault in faults(tmp_path)}
    assert blamed == {*manifest(), "new.jsonl"} - {"soccer-conceded.jsonl"}


@pytest.mark.parametrize("game", GAMES)
def test_every_variant_and_every_turn_of_a_table_has_a_log(game):
    recordings = [one for one in every_recording() if one.game.name == game]
    settled = (one.game.settle(one.header.options) for one in recordings)
    played = {setting for options in settled for setting in options.items()}
    variants = (option for option in GAMES[game].options if not option.numbers)
    assert {(option.key, choice) for option in variants for choice in option.choices} <= played
    kinds = {type(event) for one in recordings for m in one.moments for event in m.events}
    assert {CarriedOn, CameBack, Left} <= kinds


@pytest.mark.parametrize("game", GAMES)
def test_each_format_and_each_revision_of_the_rules_has_a_log(game):
    logs = (FOLDER / name for name in manifest() if name.startswith(game))
    headers = [json.loads(log.read_bytes().splitlines()[0]) for log in logs]
    assert {header["sideline"] for header in headers} == {*range(1, FORMAT + 1)}
    assert {header["rules"] for header in headers} == {*range(1, GAMES[game].revision + 1)}


def test_hints_and_every_way_to_deal_have_a_log():
    moments = [moment for one in every_recording() for moment in one.moments]
    kinds = {type(event) for moment in moments for event in moment.events}
    assert {Hinted, DeckChanged, Withdrawn, PawnChosen} <= kinds
    for field in b'"path":', b'"salt":', b'"sealed":', b'"cmd":"guess ':
        assert any(field in moment.line for moment in moments), field


def test_both_clocks_have_run_out_in_a_log():
    late = (one for one in every_recording() for m in one.moments if b'"timeout"' in m.line)
    assert {one.game.name for one in late} == {"trivia", "soccer"}
