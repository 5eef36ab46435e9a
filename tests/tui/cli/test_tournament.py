"""`sideline tournament`, for bots and for people at one keyboard."""

import csv
import json
from pathlib import Path

import pytest

from netplay import read_log, unfinished
from tests.e2e.process import Sideline

SKATE = "tournament", "skate", "--set", "beginner=on"


@pytest.fixture
def run(home):
    started = []

    def start(*arguments, **manner):
        started.append(Sideline(*arguments, home=home, **manner))
        return started[-1]

    yield start
    for process in started:
        process.dispose()


def finish(process):
    process.finish()
    return process.json()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "matches"),
    [("knockout", 4), ("league", 10), ("knockout --heats", 2), ("arena --minutes 5", 4)],
)
def test_bots_play_each_format_and_the_json_agrees_with_the_logs(run, flags, matches):
    line = *SKATE, "--players", "bot,bot,bot:easy,bot:random,bot:hard", "--format", *flags.split()
    result = finish(run(*line, "--seed", 3, "--json"))
    standings = result["standings"]
    assert [row["rank"] for row in standings] == sorted(row["rank"] for row in standings)
    assert len({row["name"] for row in standings}) == 5
    assert len(result["matches"]) >= matches
    assert sum(row["played"] for row in standings) == sum(
        len(m["players"]) for m in result["matches"]
    )
    for match in result["matches"]:
        recording = read_log(match["log"])
        assert match["players"] == [*recording.header.names]
        assert match["winners"] == [match["players"][seat] for seat in recording.winners]
    assert finish(run(*line, "--seed", 3, "--json"))["standings"] == standings


@pytest.mark.slow
def test_people_play_at_the_prompt_and_a_kill_loses_nothing(run, home, tmp_path):
    first = run(*SKATE, "--players", "Ann,=SUM(A1),bot", "--format", "league", "--pace", 0)
    first.expect("legal:")
    first.kill()
    (seat,) = unfinished(home)
    table = tmp_path / "cup.csv"
    second = run("tournament", "--resume", "--pace", 0, "--csv", table, player=lambda c: c[0])
    second.finish()
    assert Path(second.said("log:")[0]) == seat.log
    assert (len(second.said("decided:")), unfinished(home)) == (3, [])
    names = {row[1] for row in csv.reader(table.read_text("utf-8-sig").splitlines())}
    assert names == {"name", "Ann", "'=SUM(A1)", "Normal bot"}
    assert "no unfinished tournament" in run("tournament", "--resume").finish(1)


@pytest.mark.slow
def test_at_a_terminal_the_host_can_rule_between_matches(run, home):
    cup = run(*SKATE, "--players", "Ann,Bo,Cy", terminal=True)
    cup.expect("? Next is match 1, Bo v Cy")
    cup.type("", "quit")
    cup.finish()
    assert "tournament --resume" in cup.said("resume:")[-1]
    cup = run("tournament", "--resume", "--json", terminal=True)
    cup.type("award 1 cy", "drop Ann")
    assert (finish(cup)["champions"], unfinished(home)) == (["Cy"], [])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("skate", "give a GAME and its --players"),
        ("skate --players bot", "at least two"),
        ("skate --players " + ",".join(["bot"] * 65), "at most 64"),
        ("soccer --players bot,bot --heats", "one against one"),
        ("soccer --players bot,bot --set tiebreak=off", "tiebreak=on"),
        ("skate --players bot,Ann --set skating=real", "bots cannot"),
        ("skate --players bot,bot --minutes 5", "only an arena"),
        ("skate --players bot,bot --seed 10000000000000000", "15 digits"),
        ("skate --players bot,bot --csv .", "there already"),
        ("skate --players bot,bot --csv nowhere/results.csv", "no folder"),
        ("skate --resume", "give no GAME"),
        ("--resume nowhere.json", "cannot read"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused_and_not_stored(cli, home, line, problem):
    ran = cli("tournament", *line.split(), "--json")
    assert ran.code > 0
    assert problem in json.loads(ran.out)["reason"]
    assert not (home / "tournaments").exists()
