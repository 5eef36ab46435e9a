"""The board, by key and by mouse."""

import pytest
from attrs import evolve
from rich.cells import cell_len

from engine.skate import phases
from engine.skate.events import Rolled
from netplay import Free, host
from tests.tui.games.skate.playing import (
    HOW,
    JAZZ,
    JUDGED,
    KICKFLIP,
    REAL,
    STAIRS,
    SWITCH,
    TRUSTED,
    commands,
    people,
    plan,
    play,
    playing,
)
from tests.tui.screens.match.playing import looking_at
from tests.tui.screens.piloting import see, shown, until
from tests.tui.screens.tables import CODE, at, guest_of, manner
from tui.games.skate.board.sign import sign


def row_of(screen, name):
    return next(row for row in reversed(screen.board.text.splitlines()) if name in row)


async def test_the_odds_now_and_after_another_card_come_before_the_draw(size):
    async with playing(size=size) as (pilot, _):
        await play(pilot, "enter")
        await see(pilot, "Roll 6 or more", "odds 72%", "1 attempt left", "odds 66%")
        await play(pilot, "2")
        await see(pilot, "Roll 8 or more", "odds 66%", "●● 2 attempts left")


async def test_space_rolls_and_the_roll_says_what_came_of_it():
    async with playing() as (pilot, screen):
        await play(pilot, "enter")
        await until(pilot, lambda: "space Roll" in shown(pilot.app).splitlines()[-1])
        await play(pilot, "space")
        roll = screen.scene.latest(Rolled)
        landed = sum(roll.dice) >= 6
        await see(pilot, f"Ann: {sum(roll.dice)} {'≥' if landed else '<'} 6")
        await see(pilot, "LANDED" if landed else "BAILED")


async def test_a_choice_that_is_not_on_offer_names_the_rule():
    async with playing() as (pilot, screen):
        await play(pilot, "1")
        await pilot.press("1")
        await see(pilot, "You have drawn all that you may from the TRICK pile")
        assert commands(screen) == ["draw trick"]


async def test_a_forced_claim_needs_no_key_and_says_why():
    cards = (KICKFLIP, evolve(SWITCH, never_with=("air",)))
    async with playing(2, cards) as (pilot, screen):
        await play(pilot, "1")
        await see(pilot, "all clash", "clash: that share of the pile can't")
        await play(pilot, "2")
        await until(pilot, lambda: commands(screen)[-1] == "impossible")
        await see(pilot, "CAN'T BE DONE  Kickflip does not go with Switch")


async def test_arrows_and_the_mouse_choose_too():
    async with playing() as (pilot, screen):
        await play(pilot, "enter left+enter")
        await pilot.click(screen.board, (1, 5))
        await see(pilot, "down the stairs")
        assert commands(screen) == ["draw trick", "draw weird", "draw obstacle"]


async def test_a_hint_is_the_best_bots_choice():
    async with playing(2, (evolve(KICKFLIP, target=3), evolve(SWITCH, adds=0))) as (pilot, _):
        await play(pilot, "1")
        await pilot.press("i")
        await see(pilot, "Hint: Draw STANCE", "enter Draw STANCE")


async def test_for_real_the_trick_is_large_and_says_how_it_is_done():
    async with playing(9, size=(140, 40), **JUDGED) as (pilot, screen):
        await play(pilot, "1 2 3")
        large = sign("switch kickflip down the stairs", 88, 6)
        assert len(large) == 6
        await see(pilot, *map(str.strip, large), HOW[:14], "y Landed", "n Missed", "Ida")
        assert "odds" not in screen.board.text
        await play(pilot, "n")
        await see(pilot, "●●○ 2 attempts left")


async def test_no_key_for_an_attempt_can_also_cast_the_vote():
    async with playing(3, **JUDGED) as (pilot, screen):
        await play(pilot, "1")
        await pilot.press("enter")
        await play(pilot, "y")
        await pilot.press("y", "n", "enter", "space")
        await see(pilot, "your turn to judge", "Ann claims a landing")
        await play(pilot, "d")
        assert commands(screen) == ["draw trick", "landed", "vote no"]


@pytest.mark.parametrize(("key", "votes", "score"), [("a", 3, 1), ("d", 3, 0)])
async def test_one_key_votes_for_all_at_the_screen_and_only_on_that_claim(key, votes, score):
    async with playing(6, **REAL) as (pilot, screen):
        await play(pilot, f"1 y {key}")
        await until(pilot, lambda: screen.scene.state.turn.seat == 1)
        assert sum(command.startswith("vote") for command in commands(screen)) == votes
        assert screen.scene.state.score(0) == score
        await play(pilot, "1 y")
        await see(pilot, "Bo claims a landing")
        assert commands(screen)[-1] == "landed"


async def test_refusing_asks_which_card_pays_and_can_be_backed_out_of():
    async with playing(**TRUSTED) as (pilot, screen):
        await play(pilot, "1 2 y 1 n 1")
        await pilot.press("r")
        await see(pilot, "Pay with which card of your hand?", "TRICK card, worth 1.")
        await pilot.press("escape")
        await see(pilot, "y Landed")
        await play(pilot, "r+right+enter")
        assert screen.scene.state.hand(0) == [KICKFLIP]


async def test_the_hand_is_read_card_by_card_and_pays_with_the_one_that_is_pointed_at():
    async with playing(**TRUSTED) as (pilot, screen):
        await play(pilot, "1 2 y 1 n 1")
        await pilot.press("v", "right")
        await see(pilot, "STANCE card, worth 1.", "Combo: you may draw another STANCE.")
        await pilot.press("escape")
        await until(pilot, lambda: "STANCE card" not in screen.board.text)
        await play(pilot, "v+left+enter+enter")
        assert screen.scene.state.hand(0) == [KICKFLIP]


async def test_the_mouse_reads_a_card_then_offers_it_then_pays_it():
    async with playing(**TRUSTED) as (pilot, screen):
        await play(pilot, "1 2 y 1 n 1")
        for awaited in "TRICK card, worth 1.", "Pay with which card", "pays with Kickflip":
            await until(pilot, lambda: screen.board.ready)
            await pilot.click(screen.board, (3, 17))
            await see(pilot, awaited)
        assert screen.scene.state.hand(0) == [SWITCH]


async def test_stopping_asks_twice():
    async with playing(**TRUSTED) as (pilot, screen):
        await play(pilot, "1 y")
        await pilot.press("s")
        await see(pilot, "End the match here")
        assert not screen.recording.finished
        await play(pilot, "enter")
        await see(pilot, "Ann wins, 1 card to 0")


async def test_eight_hands_and_the_final_round_fit_the_smallest_screen():
    async with playing(8, **TRUSTED) as (pilot, screen):
        await play(pilot, "1 4 y " * 8 + "1 4 y 1 n")
        await see(pilot, "FINAL ROUND")
        assert screen.board.text.count("×2") >= 7
        assert "done" in screen.board.text
        assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}


async def test_a_locked_trick_is_marked_by_its_player_and_when_it_comes_back():
    async with playing(size=(140, 40), **TRUSTED, locked_down="on") as (pilot, screen):
        await play(pilot, "1 n")
        assert "LOCKED kickflip" in row_of(screen, "Ann")
        await play(pilot, "1 y")
        assert "LOCKED" in screen.board.headline().plain


async def test_letters_are_spelled_beside_each_player():
    async with playing(8, **TRUSTED, letters="on") as (pilot, screen):
        await play(pilot, "1 n")
        assert "missed" in screen.board.text
        await play(pilot, "y " * 7 + "1 " + "y " * 7 + "n")
        assert "SKate" in screen.board.text.replace(" ", "")
        await see(pilot, "Ann has S.K.")


async def test_notes_that_do_not_fit_scroll():
    wordy = [evolve(c, rule=f"{'Blah ' * 18}{c.name}!") for c in (KICKFLIP, SWITCH, STAIRS, JAZZ)]
    async with playing(8, tuple(wordy), **REAL) as (pilot, screen):
        await play(pilot, "1 2 3 4")
        await see(pilot, "More", "▼")
        seen = ""
        while "▼" in screen.board.text:
            await pilot.press("down")
            seen += screen.board.text
        assert "hands!" in seen


async def test_a_deserted_match_is_never_stopped_unasked(tmp_path):
    ann, bo, judge = people(3)
    opening = host(plan((Free(), Free(), judge), **JUDGED), manner(tmp_path / "judge"), CODE)
    async with (
        at(opening) as table,
        guest_of(table, tmp_path, ann) as one,
        guest_of(table, tmp_path, bo) as other,
    ):
        for each in (table, one, other):
            assert await each.until(lambda t=each: t.recording and t.recording.entries, 30)
        await one.close()
        await other.close()
        assert await table.until(lambda: len(table.view.away) == 2, 30)
        table.carry_on()
        async with looking_at(table) as (pilot, screen):
            await see(pilot, "Nobody is here to skate")
            await pilot.press("enter")
            assert isinstance(table.recording.position.state.phase, phases.Deserted)
            await play(pilot, "s+enter")
            assert screen.recording.finished


async def test_the_longest_trick_and_the_longest_names_fit_and_any_card_can_pay():
    greedy = evolve(KICKFLIP, combo=True, limit=6)
    cards = tuple(evolve(greedy, name=f"{n} {'板' * 27}") for n in range(40))
    async with playing(2, cards, **TRUSTED) as (pilot, screen):
        await play(pilot, "1 1 1 1 1 1 y 1 n 1 1 1 1 1 1")
        assert screen.board.text.count("★ com") == 6
        await play(pilot, "y 1 n 1")
        await pilot.press("r", "left")
        await see(pilot, screen.scene.state.hand(0)[-1].name)
        assert screen.board.prompt.reading == 11
        assert {cell_len(line) for line in shown(pilot.app).splitlines()} == {80}
