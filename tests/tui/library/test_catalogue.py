import json
import os
from math import inf

import pytest
from attrs import astuple

import netplay
from engine import Level
from netplay import Person, Recording
from tests.logs.shelf import copy
from tests.netplay.logs import Log
from tests.tui.library.results import standings
from tests.tui.screens.match.playing import ANN, BO, good_move, plan
from tests.tui.screens.tables import at, manner
from tui.library import Catalogue, index
from tui.library.endings import find_ending, store_ending
from tui.library.seats import delete
from tui.storage.paths import CannotStore
from tui.storage.players import store_unranked


@pytest.fixture
def folder(home):
    (home / "matches").mkdir(parents=True)
    return home / "matches"


def matches(*folders):
    catalogue = Catalogue(folders)
    catalogue.scan()
    catalogue.check(inf)
    return catalogue.matches()


def records(*folders):
    """Everybody's wins, draws and losses in matches of every kind."""
    return [
        (s.game, s.name, *map(sum, zip(*map(astuple, (s.rated, s.bots, s.friendly)), strict=True)))
        for s in sorted(standings(folders), key=lambda s: (s.game, s.name))
    ]


def ace(game, state, level, rng):
    """The first seat's stand-in is never wrong."""
    return game.parse(good_move(state)[0]) if state.turn == 0 else game.bot(state, level, rng)


async def conceded(home, *people, loser=1):
    async with at(netplay.play(plan(*people), manner(home))) as table:
        await table.leave(loser)
        return table.log_path


def test_copies_count_once_and_the_finished_one_stands_for_them(folder, tmp_path):
    copy("trivia-conceded", folder / "short.jsonl", entries=5)
    whole = copy("trivia-conceded", tmp_path / "theirs" / "whole.jsonl")
    copy("trivia-conceded", folder / "longer.jsonl", entries=9)
    [match] = matches(folder, whole.parent, folder)
    assert (match.log, len(match.copies)) == (whole, 3)
    assert records(folder, whole.parent) == [("trivia", "Ann", 0, 0, 1), ("trivia", "Bo", 1, 0, 0)]
    assert matches(folder)[0].log.name == "longer.jsonl"
    assert records(folder) == []


def test_a_copy_that_has_been_through_windows_is_the_same_match(folder):
    text = copy("trivia-conceded", folder / "a.jsonl").read_text("utf-8")
    (folder / "b.jsonl").write_text(text, "utf-16", newline="\r\n")
    (folder / "c.jsonl").write_text(text, "utf-8-sig", newline="\r\n")
    catalogue = Catalogue([folder])
    catalogue.scan()
    catalogue.skim(inf)
    assert [len(match.copies) for match in catalogue.matches()] == [3]


def test_standings_leave_out_bots_and_judges_and_count_draws(folder):
    for name in "skate-real-judge", "skate-beginner", "soccer-return", "trivia-aloud-leave":
        copy(name, folder / f"{name}.jsonl")
    assert records(folder) == [
        ("skate", "Ann", 1, 0, 1),
        ("skate", "Bo", 0, 0, 1),
        ("soccer", "Ann", 0, 1, 0),
        ("soccer", "Bo", 0, 1, 0),
        ("trivia", "Ann", 1, 0, 0),
        ("trivia", "Bo", 0, 0, 1),
        ("trivia", "山田", 0, 0, 1),
    ]


async def test_standings_go_by_the_lasting_id_and_not_by_the_name(home, folder):
    await conceded(home, ANN, BO)
    await conceded(home, Person("Ann", "other-ann"), BO)
    await conceded(home, Person("Cy", "cy"), Person("Cy again", "cy"), loser=0)
    assert records(folder) == [
        ("trivia", "Ann (ann-)", 1, 0, 0),
        ("trivia", "Ann (othe)", 1, 0, 0),
        ("trivia", "Bo", 0, 0, 2),
        ("trivia", "Cy", 1, 0, 0),
    ]


async def test_whoever_left_has_lost_though_their_bot_wins(home, folder):
    flags = manner(home, bot=ace, autoplay=Level.RANDOM)
    async with at(netplay.play(plan(ANN, BO, Level.RANDOM), flags)) as table:
        await table.leave(0)
        assert await table.until(lambda: table.recording.finished, 30)
        assert table.recording.winners == table.recording.position.left == (0,)
    assert records(folder) == [("trivia", "Ann", 0, 0, 1), ("trivia", "Bo", 0, 0, 1)]


def finish_without(away):
    """The match that `Log` always starts, won by the stand-in or by the one who stayed."""
    return Recording(Log().carry_on(away).witness().play().moments)


def write(path, recording):
    path.write_bytes(b"".join(moment.line + b"\n" for moment in recording.moments))
    return path


def test_a_seat_that_a_stand_in_holds_at_the_end_has_not_won(folder):
    log = Log().carry_on(0).witness()
    log.write("leave", leave=log.leaving_of(1))
    write(folder / "a.jsonl", Recording(log.moments))
    assert netplay.read_log(folder / "a.jsonl").winners == (0,)
    assert matches(folder)[0].summary.result == "Ann's bot wins, as Bo concedes"
    assert records(folder) == [("trivia", "Ann", 0, 0, 1), ("trivia", "Bo", 0, 0, 1)]


async def test_a_demos_bots_and_a_guests_visitors_are_not_ranked(home, folder):
    await conceded(home, Person("Ace", "demo-ace"), Person("Bo", "local-1"))
    await conceded(home, ANN, BO)
    assert [one.name for one in standings([folder])] == ["Ann", "Bo"]
    (home / "party").mkdir()
    store_unranked({BO.player})
    assert [(one.name, one.rating) for one in standings([folder])] == [("Ann", None)]


def test_two_endings_are_both_listed_and_neither_counts(folder):
    for away in 0, 1:
        write(folder / f"{away}.jsonl", finish_without(away))
    (folder / "start.jsonl").write_bytes(Log().data)
    assert [(m.split, m.counts) for m in matches(folder)] == [(True, False)] * 2
    assert sum(len(match.copies) for match in matches(folder)) == 3
    assert records(folder) == []


@pytest.mark.parametrize("first", [0, 1])
def test_the_ending_that_a_party_stored_first_stays_and_counts(folder, tmp_path, first):
    own = write(tmp_path / "own.jsonl", Recording(Log().moments))
    assert find_ending(folder, own) is None
    stored = store_ending(folder, finish_without(first))
    data, before = stored.read_bytes(), records(folder)
    later = store_ending(folder, finish_without(1 - first))
    assert store_ending(folder, finish_without(first)) == find_ending(folder, own) == stored
    assert (stored.read_bytes(), records(folder)) == (data, before)
    assert {m.log: m.counts for m in matches(folder) if m.split} == {stored: True, later: False}


def test_bad_files_hide_nothing_and_a_forged_result_does_not_count(folder):
    copy("soccer-conceded", folder / "good.jsonl")
    forged = copy("trivia-conceded", folder / "forged.jsonl")
    forged.write_bytes(forged.read_bytes().replace(b'"seat":0', b'"seat":1'))
    (folder / "empty.jsonl").touch()
    (folder / os.fsdecode(b"\xff.jsonl")).write_bytes(os.urandom(300))
    (folder / "folder.jsonl").mkdir()
    (folder / "nowhere.jsonl").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.jsonl")
    problems = {match.log.name: match.summary.problem for match in matches(folder)}
    assert len(problems) == 4
    assert (problems["good.jsonl"], problems["empty.jsonl"]) == ("", "the file is empty")
    assert "damaged at line 22" in problems["forged.jsonl"]
    assert {game for game, *_ in records(folder)} == {"soccer"}


def test_the_index_spares_reading_a_log_until_it_changes(folder, monkeypatch):
    log = copy("trivia-conceded", folder / "a.jsonl", entries=5)
    first, read = matches(folder), []
    monkeypatch.setattr(index, "read_log", lambda p: read.append(p) or netplay.read_log(p))
    assert (matches(folder), read) == (first, [])
    copy("trivia-conceded", log)
    assert (matches(folder)[0].summary.entries, read) == (21, [log])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:50],
        lambda text: "[]",
        lambda text: text.replace('"won"', '"triumphed"'),
        lambda text: text.replace('_index":3', '_index":4').replace("Bo", "Ed"),
    ],
)
def test_an_index_that_cannot_be_used_is_built_again(folder, spoil):
    copy("trivia-conceded", folder / "a.jsonl")
    before, path = records(folder), folder / index.NAME
    path.write_text(spoil(path.read_text()))
    assert records(folder) == before
    assert json.loads(path.read_text())["sideline_index"] == 3


def test_a_missing_folder_is_empty_and_is_not_made(tmp_path):
    assert matches(tmp_path / "missing") == []
    assert not (tmp_path / "missing").exists()


async def test_deleting_takes_the_copies_side_files_and_ticket_but_no_seat_in_use(home, folder):
    other = copy("soccer-conceded", folder / "other.jsonl")
    async with at(netplay.play(plan(), manner(home))) as table:
        (folder / "copy [1].jsonl").write_bytes(table.log_path.read_bytes())
        (folder / "copy [1].jsonl.1.abandoned").touch()
        match = next(match for match in matches(folder) if match.log != other)
        with pytest.raises(CannotStore, match="a running Sideline has a seat"):
            delete(match)
        assert all(log.exists() for log in match.copies)
    assert netplay.unfinished(home)
    delete(match)
    assert [path for path in folder.iterdir() if not path.name.startswith(".")] == [other]
    assert not [*(home / "seats").iterdir()]
