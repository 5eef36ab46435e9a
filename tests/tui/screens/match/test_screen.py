"""The match screen, at a table with other peers."""

import gc
import weakref

import pytest

import netplay
from engine import Holder, Level
from engine.trivia import state as phases
from netplay import CarriedOn, Rewound, Split, Warned
from netplay.storage.store import Store
from tests.tui.screens.match.playing import (
    ANN,
    BO,
    SIX,
    is_in,
    looking_at,
    play_on,
    playing,
    tables_for,
    two_tables,
)
from tests.tui.screens.piloting import HOSTILE, reach, see, shown, until, write
from tests.tui.screens.tables import CODE, at, guest_of, manner, spectator_of
from tests.tui.server.guests import SERVER_STATE


def turn_of(seat):
    return lambda state: is_in(phases.ToRoll)(state) and state.turn == seat


async def test_talk_reaches_the_table_as_plain_text(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), looking_at(ann) as (pilot, screen):
        await play_on([ann, bo], turn_of(0))
        entries = ann.recording.entries
        await pilot.press("t", *"a?q", "enter")
        assert await bo.until(lambda: [chat.text for chat in bo.chat] == ["a?q"], 30)
        assert (pilot.app.screen, ann.recording.entries) == (screen, entries)
        for text in HOSTILE:
            bo.say(text)
            await see(pilot, f"Bo: {text}")


async def test_players_hear_the_spectators_only_at_the_end(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), spectator_of(ann, tmp_path) as cy:
        await cy.until(lambda: cy.recording, 30)
        async with looking_at(cy) as (pilot, _):
            await pilot.press("t")
            await see(pilot, "Say to the other spectators")
            await write(pilot, "psst")
            await see(pilot, "Cy (watching): psst")
        async with looking_at(ann) as (pilot, _):
            await see(pilot, "1 watching", "seeded dice")
            assert "psst" not in shown(pilot.app)
            await play_on([ann, bo], is_in(phases.Over))
            await see(pilot, "Cy (watching): psst")


async def test_a_warning_from_before_the_screen_opened_is_shown(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), spectator_of(ann, tmp_path) as cy:
        await cy.until(lambda: cy.recording, 30)
        cy.say("psst")
        await bo.close()
        watching = netplay.watch(ann.addresses, ann.code, "Bo", manner(bo.log_path.parents[1]), 30)
        async with at(watching) as peeker:
            await peeker.until(lambda: peeker.warnings, 30)
            async with looking_at(peeker) as (pilot, _):
                await see(pilot, "you have a seat in this match")


async def test_a_pause_says_who_made_it_and_anybody_can_end_it(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), looking_at(ann) as (pilot, _):
        bo.pause()
        await see(pilot, "Paused by Bo", "p Play on")
        await pilot.press("p")
        assert await bo.until(lambda: not bo.view.paused_by, 30)
        await see(pilot, "Ann restarts the match")


async def test_carrying_on_and_coming_back(tmp_path):
    async with two_tables(tmp_path) as (ann, bo):
        await play_on([ann, bo], turn_of(1))
        async with looking_at(ann) as (pilot, _):
            await bo.close()
            await see(pilot, "Waiting for Bo", "Bo has left", ann.addresses[0])
            assert "Waiting for Bo" in shown(pilot.app).splitlines()[0]
            await pilot.press("g")
            await see(pilot, "Carry on without Bo?", "A bot will take their seat")
            await pilot.press("y")
            await see(pilot, "Bo (bot)", "your turn")
        resumed = netplay.resume(manner(tmp_path / "guest"))
        async with at(resumed) as bo, looking_at(bo) as (pilot, screen):
            await see(pilot, "The table carried on without you", "Bo's bot rolls")
            await pilot.press("escape")
            await see(pilot, "You are out", "g Take your seat again")
            assert "Since then" not in shown(pilot.app)
            await pilot.press("g")
            await see(pilot, "Bo is back in the match")
            assert screen.scene.position.holders[1] is Holder.PERSON


async def test_carrying_on_without_the_only_dealer_says_first_what_becomes_of_the_cards(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), looking_at(bo) as (pilot, _):
        await ann.close()
        await see(pilot, "Ann has left")
        await pilot.press("g")
        await see(pilot, "Nobody else has these cards", "A bot will take")
        assert shown(pilot.app).index("Nobody else has") < shown(pilot.app).index("A bot will")


async def test_carrying_on_has_another_key_while_the_board_takes_its_letter(tmp_path):
    plan = netplay.Plan("soccer", (ANN, netplay.Free()), seed=1, start_when_full=True)
    opening = netplay.host(plan, manner(tmp_path / "opener"), CODE)
    async with at(opening) as ann, guest_of(ann, tmp_path, BO) as bo:
        for table in (ann, bo):
            assert await table.until(lambda t=table: t.recording and t.recording.entries, 30)
        mover, other = (ann, bo) if ann.recording.position.actor == 0 else (bo, ann)
        async with looking_at(mover) as (pilot, _):
            await other.close()
            await see(pilot, "^g Carry on")
            await pilot.press("ctrl+g")
            await see(pilot, "Carry on without")


async def test_a_remark_that_is_made_twice_running_stands_once():
    async with playing() as (pilot, screen):
        screen.remark("Not yet.")
        screen.remark("Not yet.")
        await see(pilot, "Not yet.")
        assert screen.commentary.text.count("Not yet.") == 1


async def test_the_screen_says_who_has_yet_to_agree(tmp_path):
    async with tables_for(tmp_path, BO, netplay.Person("Cy", "cy-id")) as (ann, bo, cy):
        await play_on([ann, bo, cy], turn_of(1))
        async with looking_at(ann) as (pilot, _):
            await bo.close()
            await see(pilot, "g Carry on")
            await pilot.press("g")
            await reach(pilot, "Confirm")
            await pilot.press("y")
            await see(pilot, "You have agreed", "Yet to agree: Cy")


async def test_consent_to_carry_on_does_not_pass_to_a_player_who_leaves_meanwhile(tmp_path):
    async with tables_for(tmp_path, BO, netplay.Person("Cy", "cy-id")) as (ann, bo, cy):
        await play_on([ann, bo, cy], turn_of(1))
        async with looking_at(ann) as (pilot, screen):
            await bo.close()
            await see(pilot, "g Carry on")
            await pilot.press("g")
            await see(pilot, "Carry on without Bo?")
            await cy.close()
            await until(pilot, lambda: len(ann.view.away) == 2)
            await pilot.press("y")
            await until(pilot, lambda: screen._dialog.is_finished)
            events = [type(event) for moment in ann.recording.moments for event in moment.events]
            assert not ann.view.agreed
            assert CarriedOn not in events
            await see(pilot, "Waiting for Bo and Cy", "g Carry on")


async def test_the_screen_says_who_else_would_carry_on(tmp_path):
    async with tables_for(tmp_path, BO, netplay.Person("Cy", "cy-id")) as (ann, bo, cy):
        await play_on([ann, bo, cy], turn_of(1))
        async with looking_at(ann) as (pilot, _):
            await bo.close()
            assert await cy.until(lambda: cy.view.away, 30)
            cy.carry_on()
            await see(pilot, "Cy would carry on without them, if you agree.")


@pytest.mark.parametrize("guest", [False, True])
async def test_another_address_can_be_tried_but_not_by_a_guest(tmp_path, guest):
    async with two_tables(tmp_path) as (ann, bo):
        await play_on([ann, bo], turn_of(1))
        await bo.close()
        async with looking_at(ann, party=SERVER_STATE if guest else None) as (pilot, screen):
            await see(pilot, "Waiting for Bo")
            await pilot.press("o")
            if guest:
                await pilot.pause()
                assert pilot.app.screen is screen
                assert ann.addresses[0] not in shown(pilot.app)
            else:
                await reach(pilot, "Ask")
                await write(pilot, ann.addresses[0])
                await see(pilot, f"Looking for the table at {ann.addresses[0]}")


@pytest.mark.parametrize(
    ("notice", "words"),
    [(Split(("[/",)), "[/ went on separately"), (Rewound(1, 3, 2, "side.jsonl"), "side.jsonl")],
)
async def test_grave_news_stays_until_it_is_dismissed(notice, words):
    async with playing() as (pilot, screen):
        screen._receive(notice)
        await pilot.press("enter")
        await until(pilot, lambda: words in screen.banner.text)
        await pilot.press("escape")
        assert not screen.banner.display
        assert pilot.app.screen is screen


async def test_a_warning_is_shown_as_plain_text():
    async with playing() as (pilot, screen):
        screen._receive(Warned("[/ sent rubbish"))
        await see(pilot, "[/ sent rubbish.")


async def test_a_failure_is_told_with_how_to_resume(monkeypatch):
    monkeypatch.setattr("tui.system.command_line.invocation", lambda: "sideline")

    def refuse(*_, **__):
        raise netplay.TableError(netplay.Trouble.STORAGE, "the disk is full")

    async with playing() as (pilot, _):
        monkeypatch.setattr(Store, "append", refuse)
        await pilot.press("enter")
        await see(pilot, "The table is closed", "The disk is full", "sideline resume")


async def test_quitting_asks_first_and_says_how_to_resume():
    async with playing() as (pilot, screen):
        await pilot.press("escape")
        await see(pilot, "Quit this match?", " resume")
        await pilot.press("enter", "n")
        assert await reach(pilot, "MatchScreen") is screen
        await pilot.press("q")
        await reach(pilot, "PickKey")
        await pilot.press("y")
        assert await screen.table.until(lambda: screen.table.view.stage.value == "closed", 30)
    assert not screen.recording.finished


async def test_conceding_ends_the_match_on_both_screens(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), looking_at(ann) as (pilot, _):
        await pilot.press("escape")
        await see(pilot, "x Concede")
        await pilot.press("x")
        await see(pilot, "Ann, concede?")
        await pilot.press("y")
        await see(pilot, "Bo wins, as Ann concedes", "r Rematch")
        assert await bo.until(lambda: bo.recording.winners == (1,), 30)


async def test_one_of_several_at_a_keyboard_leaves_and_the_rest_play_on():
    async with playing(*SIX[:3]) as (pilot, screen):
        for key, words in [("escape", "Leave for good"), ("x", "3  [/"), ("3", "[/, leave")]:
            await pilot.press(key)
            await see(pilot, words)
        await pilot.press("y")
        await until(pilot, lambda: screen.scene.position.left == (2,))
        assert pilot.app.screen is screen


async def test_the_end_shows_the_numbers_the_board_and_the_replay():
    async with playing() as (pilot, screen):
        await play_on([screen.table], is_in(phases.Over))
        winner = screen.scene.names[screen.recording.winners[0]]
        await see(pilot, f"{winner} wins by", "Average roll", "basketball")
        await pilot.press("enter", "b")
        await see(pilot, "b Result", "basketball")
        await pilot.press("v")
        assert (await reach(pilot, "ReplayScreen")).recording is screen.recording
        await pilot.press("escape")
        assert await reach(pilot, "MatchScreen") is screen


async def test_one_key_starts_a_rematch_with_the_same_seats():
    async with playing(ANN, BO, Level.EASY) as (pilot, screen):
        await play_on([screen.table], is_in(phases.Over))
        await see(pilot, "r Rematch")
        await pilot.press("r")
        await until(
            pilot, lambda: getattr(pilot.app.screen, "table", screen.table) is not screen.table
        )
        again = await reach(pilot, "MatchScreen")
        assert again.scene.names == screen.scene.names
        assert not again.recording.finished


def is_freed(reference):
    gc.collect()
    return reference() is None


async def test_a_run_of_rematches_keeps_no_earlier_match_in_memory():
    async with playing(ANN, Level.EASY) as (pilot, screen):
        first = weakref.ref(screen.table)
        for _ in range(3):
            table = screen.table
            await play_on([table], is_in(phases.Over))
            await see(pilot, "r Rematch")
            await pilot.press("r")
            await until(pilot, lambda t=table: getattr(pilot.app.screen, "table", t) is not t)
            screen = await reach(pilot, "MatchScreen")
        await until(pilot, lambda: is_freed(first))


@pytest.mark.parametrize("watching", [False, True])
async def test_a_rematch_is_shown_to_players_and_followed_by_spectators(tmp_path, watching):
    async with two_tables(tmp_path) as (ann, bo), spectator_of(ann, tmp_path) as cy:
        await play_on([ann, bo], is_in(phases.Over))
        await cy.until(lambda: cy.recording, 30)
        async with (
            looking_at(cy if watching else bo) as (pilot, screen),
            at(ann.rematch()) as next_,
        ):
            if not watching:
                await see(pilot, "Ann wants a rematch")
                await pilot.press("r")
            await until(pilot, lambda: screen.results)
            [joined] = screen.results
            assert (joined.code, joined.view.spectator) == (next_.code, watching)
            await joined.close()


async def test_conceding_just_after_the_rival_has_shows_the_result(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), looking_at(bo) as (pilot, _):
        await pilot.press("q")
        await see(pilot, "Concede")
        await pilot.press("x")
        await see(pilot, "concede?")
        await ann.leave(0)
        await until(pilot, lambda: bo.recording.finished)
        await pilot.press("y")
        await see(pilot, "r Rematch")
        assert bo.recording.winners == (1,)
