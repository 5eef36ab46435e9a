"""The party's tally of guesses."""

import pytest

from tui.reports.guesses import Verdict
from tui.reports.room import format_room
from tui.server.guest_list import Guest
from tui.server.room import Room

ANN, BO, CY = (Guest(f"{n}", name, "word") for n, name in enumerate(("Ann", "Bo", "Cy")))
NAMES = {guest.id: guest.name for guest in (ANN, BO, CY)}


def verdict(said, entry=5):
    return Verdict("match", f"q{entry}", entry, "Two?", ("2", "3"), "2", said, said == "2")


def open_room(folder, night="tonight"):
    return Room(folder / "room.json", night, pytest.fail)


def test_each_guest_counts_once_and_a_late_report_does_not_bring_back_an_old_question(tmp_path):
    room = open_room(tmp_path)
    for guest, said in (ANN, "3"), (ANN, "2"), (BO, "2"), (CY, "2"):
        room.count(guest, verdict(said, entry=9))
    room.count(ANN, verdict("3"))
    assert format_room(room.summarize(NAMES)) == [
        "Two?",
        "The answer is 2. 2 of 3 in the room had it right.",
        "2: 2 picks",
        "3: 1 pick",
        "1. Bo, 1 right of 1",
        "1. Cy, 1 right of 1",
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
