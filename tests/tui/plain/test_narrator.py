"""What plain mode says that a table is waiting for."""

from types import SimpleNamespace

import pytest

from netplay import Changed, Stage, View
from netplay.frontend import Absence, AbsenceReason, Lobby, Place
from netplay.model.view import Loading
from tui.plain.narrator import Narrator
from tui.plain.output import Output
from tui.plain.table_commands import TableCommands

LOBBY = Lobby("trivia", 1, {}, (Place("Ann", "ann"), Place()), "Ann")


def narrate(*views):
    table = SimpleNamespace(recording=None)
    narrator = Narrator(table, Output())
    for table.view in views:
        narrator.on_notice(Changed())
    return table


@pytest.mark.parametrize("stage", [Stage.LOBBY, Stage.CLOSED])
def test_no_carry_on_is_offered_before_there_is_a_match(capsys, stage):
    away = (Absence("Ann", (), AbsenceReason.SILENT, 0),)
    table = narrate(View(stage=stage, lobby=LOBBY, away=away))
    TableCommands(table, Output(), None).run("help")
    said = capsys.readouterr().out
    assert "quit" in said
    assert "carry-on" not in said


def test_progress_is_printed_once_for_each_tenth(capsys):
    narrate(*(View(stage=Stage.CONNECTING, progress=percent) for percent in (3, 8, 12, 19, 47)))
    lines = capsys.readouterr().out.splitlines()
    assert lines == [f"- Loading the match: {percent}%" for percent in (0, 10, 40)]


def test_the_others_are_told_who_is_loading(capsys):
    narrate(View(stage=Stage.MATCH, loading=(Loading("Bo", 37),)))
    assert capsys.readouterr().out == "- Bo is loading: 30%\n"
