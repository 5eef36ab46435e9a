"""What plain mode says that a table is waiting for, and of what came before it listened."""

from types import SimpleNamespace

import pytest
from attrs import evolve

from engine import Level
from netplay import Changed, Stage, View
from netplay.frontend import Absence, AbsenceReason, Lobby, Place
from netplay.model.view import Loading
from tests.engine.trivia.positions import deck
from tests.netplay.tables import ANN, BO, party_in, plan, started, until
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


async def test_a_seats_holder_who_watches_is_told_why_earlier_chat_is_hidden(tmp_path, capsys):
    async with party_in(tmp_path) as party:
        ann, bo = await party.match(BO)
        viewer = await party.watch(ann)
        await started(viewer)
        ann.say("good luck")
        await until(viewer, lambda: viewer.chat)
        viewer.say("it is b")
        await bo.close()
        peeker = await party.watch(ann, "Bo")
        await until(peeker, lambda: peeker.chat and peeker.warnings)
        Narrator(peeker, Output()).begin(resumed=False)
    said = capsys.readouterr().out
    assert said.count("warning: you have a seat in this match") == 1
    assert said.count("chat: Ann: good luck") == 1
    assert "it is b" not in said


async def test_a_dealer_who_resumes_is_told_that_the_kept_cards_are_lost(tmp_path, capsys):
    async with party_in(tmp_path) as party:
        own_deck = deck(("darts", "polo"), each=40)
        await (await party.play(evolve(plan(ANN, Level.HARD), cards=own_deck))).close()
        (kept,) = tmp_path.rglob("*.cards")
        kept.unlink()
        Narrator(await party.resume("Ann"), Output()).begin(resumed=True)
    assert "warning: this match's kept cards are lost" in capsys.readouterr().out


async def test_a_player_is_told_the_spectators_chat_once_when_the_match_ends(tmp_path, capsys):
    async with party_in(tmp_path) as party:
        ann, bo = await party.match(BO)
        viewer = await party.watch(ann)
        await started(viewer)
        narrator = Narrator(ann, Output())
        narrator.begin(resumed=False)
        ann.subscribe(narrator.on_notice)
        viewer.say("it is b")
        await bo.leave(1)
        await until(ann, lambda: ann.recording.finished and ann.chat)
        narrator.on_notice(Changed())
    assert capsys.readouterr().out.count("(watching): it is b") == 1
