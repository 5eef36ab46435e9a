"""The bot, the Python example, the names and the decks in the manual of release 0.1.0 still work.

The files are copied from that manual, and are never edited.
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from netplay import Listing
from tests.e2e.process import DEADLINE_S, SIDELINE

MANUAL = Path(__file__).with_name("fixtures") / "manual-0.1.0"
NAMES = {
    "engine": """
        BadSetup Chance Clock Command Event GAMES Game Holder IllegalCommand Level
        MalformedCommand Option Playout Refused Seat Setup play_out
    """,
    "decks": """
        Ambiguous BUILT_IN Deck DeckError Hints Skipped TooManyCategories advice deal export
        fingerprint install installed load load_all merge repeat_warning suggest
    """,
    "netplay": """
        Announcer Appended BadLog Browser CameBack CarriedOn Changed Chat Directory Failed Free
        Left Listing Manner Moment NetplayError Notice OPEN_CODE Party Paused Person Plan
        Recording Returned Rewound Split Stage Table TableError Trouble Unfinished View Warned
        WentAway host join play read_log resume unfinished watch
    """,
    "tui": "main",
}


def run(script, *arguments, folder):
    command = [sys.executable, MANUAL / script, *arguments]
    ran = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", timeout=DEADLINE_S
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("package", NAMES)
def test_its_python_names_are_all_there(package):
    assert {*NAMES[package].split()} <= {*import_module(package).__all__}


def test_its_python_example_prints_what_it_says(tmp_path):
    assert run("example.py.txt", folder=tmp_path) == "['Hard bot'] None\n"


@pytest.mark.parametrize(
    "match",
    [
        ["trivia", "--deck", MANUAL / "pub.deck", "--set=board=short"],
        ["soccer", "--set=half_minutes=1", "--set=tiebreak=off"],
        ["skate", "--deck=skate", "--deck", MANUAL / "crew.deck"],
    ],
    ids=lambda match: match[0],
)
def test_its_bot_plays_a_match_to_the_end(match, tmp_path):
    command = [*SIDELINE, "play", *match, "--players=Dicey,bot:hard", "--pace=0", "--seed=1"]
    lines = run("bot.py.txt", *command, folder=tmp_path).splitlines()
    assert any(line.startswith("legal: ") for line in lines)
    assert lines[-1].startswith("result: ")


def test_a_listing_is_tidied():
    listing = Listing("id", "trivia", "Ann", -1, False, True, ())
    assert listing.tidied().free == 0
