"""The party's tally of guesses."""

import pytest
from attrs import evolve

from netplay import Person
from tui.reports.guesses import GuessNote, Verdict
from tui.reports.room import format_room
from tui.server.room import Room

NAMES = {"a": "Ann", "b": "Bo", "c": "Cy"}
ANN, BO, CY = NAMES


def verdict(said, entry=5):
    return Verdict("match", f"q{entry}", entry, "Two?", ("2", "3"), "2", said, said == "2")


def open_room(folder, night="tonight"):
    return Room(folder / "room.json", night, pytest.fail)


def test_each_guest_counts_once_and_a_late_report_does_not_bring_back_an_old_question(tmp_path):
    room = open_room(tmp_path)
    room.count(CY, verdict("3"))
    for guest, said in (ANN, "3"), (ANN, "2"), (BO, "2"), (CY, "2"):
        room.count(guest, verdict(said, entry=9))
    room.count(ANN, verdict("3"))
    assert format_room(room.summarize(NAMES)) == [
        "Two?",
        "The answer is 2. 2 of 3 in the room had it right.",
        "2: 2 picks",
        "3: 1 pick",
        "1. Bo, 1 right of 1",
        "2. Cy, 1 right of 2",
        "3. Ann, 0 right of 2",
    ]


def test_the_scores_outlast_a_restart_but_not_the_night(tmp_path):
    room = open_room(tmp_path)
    room.count(ANN, verdict("2"))
    room.save()
    assert open_room(tmp_path).summarize(NAMES).leaders == room.summarize(NAMES).leaders != ()
    assert open_room(tmp_path, "tomorrow").summarize(NAMES).leaders == ()


@pytest.mark.parametrize("text", ["{", '{"sideline_room": 2}', '{"sideline_room": 1, "scores": 3}'])
def test_a_file_that_cannot_be_used_is_named_and_kept(tmp_path, text):
    (tmp_path / "room.json").write_text(text)
    room = open_room(tmp_path)
    room.count(ANN, verdict("2"))
    room.save()
    assert "room.json" in room.problems[0]
    assert (tmp_path / "room.json").read_text() == text


def test_an_installed_player_poses_as_no_guest_and_rewrites_no_question(tmp_path):
    room, lie = open_room(tmp_path), evolve(verdict("3"), text="Lie?", right=True)
    room.count_installed(GuessNote(Person("ann", ANN), lie))
    room.count_installed(GuessNote(Person("x" * 25, "long"), lie))
    room.count_installed(GuessNote(Person("Di", "large"), evolve(lie, text="x" * 9000)))
    room.count(ANN, verdict("3"))
    summary = room.summarize(NAMES)
    assert [one.name for one in summary.leaders] == ["ann (installed)", "Ann"]
    assert [(one.text, one.guesses) for one in summary.answers] == [("Two?", 2)]


def test_a_guess_in_ones_own_match_against_bots_is_tallied_but_ranks_nobody(tmp_path):
    room = open_room(tmp_path)
    room.count(ANN, evolve(verdict("2"), alone=True))
    room.count(BO, verdict("3"))
    summary = room.summarize(NAMES)
    assert ([one.name for one in summary.leaders], summary.answers[0].guesses) == (["Bo"], 2)
