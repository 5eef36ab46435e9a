"""Choosing a move by key, by typing and by mouse."""

from collections import Counter
from random import Random

import pytest

from engine import Chance, Level
from engine.soccer import commands, phases
from engine.soccer.pitch import NAMES
from tests.engine.soccer.positions import HIGH_LINE, SOCCER, battle, kicking, new, play, shot
from tests.tui.games.soccer.playing import Picture, centre, facing, keys_for
from tests.tui.screens.piloting import see, shown, until
from tui.games.soccer.board import kit
from tui.games.soccer.board.controls import Controls
from tui.games.soccer.board.hand import Hand
from tui.widgets.keys import press


def hand_for(match):
    return Hand(match.state, match.phase)


def given(hand, keys):
    """The commands that these keys give."""
    orders = []
    for key in keys.split() if isinstance(keys, str) else keys:
        assert press(Controls(hand, orders.append).keys(), key), f"{key} does nothing"
    return [str(order) for order in orders]


def moving(roll=2):
    return play("9:d8 10:f8 8:b7", "9:f9").roll(roll)


def chasing():
    return kicking("9:d7 10:f10", "9:c12").kick(3, "d10").roll(2)


def lining_up():
    return new().dice(1, 2)


def at_a_corner():
    return shot().spin("corner").do("pass")


def key_counts(level, seed):
    """How many keys each decision of a whole match takes, for a player who moves as a bot would."""
    match, rng, counts = new(half_minutes=20), Random(seed), Counter()
    while (actor := match.actor) is not None:
        if isinstance(actor, Chance):
            match.step(SOCCER.resolve(match.state, rng.randrange(actor.outcomes)))
            continue
        order = SOCCER.bot(match.state, level, rng)
        if isinstance(match.phase, phases.Moving | phases.Kicking | phases.Placing):
            hand, keys, orders = hand_for(match), 0, []
            for key in keys_for(hand, order):
                keys, orders = keys + 1, orders + given(hand, [key])
            assert orders == [str(order)] or hand.warned
            counts[keys] += 1
        match.step(SOCCER.apply(match.state, order))
    return counts


def test_a_usual_move_takes_at_most_three_keys():
    counts = key_counts(Level.NORMAL, seed=1)
    assert counts.total() > 200
    assert sum(n for keys, n in counts.items() if keys <= 3) / counts.total() > 0.95


@pytest.mark.parametrize(
    ("position", "keys", "command"),
    [
        (moving, "0 f 6 enter", "move f8 f6"),
        (moving, "h 1 0 enter", "move f8 h10"),
        (moving, "b 9 enter", "move b7 b9"),
        (moving, "b 7 d 6 enter", "move b7 d6"),
        (moving, "8 l l enter", "move b7 b9"),
        (moving, "8 h h enter", "move b7 b5"),
        (moving, "8 down down enter", "move b7 d7"),
        (moving, "8 d 7 0 enter", "move f8 d7"),
        (chasing, "enter", "move f10 d10"),
        (chasing, "up up space enter", "move f10 d10"),
        (lambda: kicking("9:d8 10:d11 8:d5").dice(3), "enter", "ball d11"),
        (lambda: kicking("9:d8 10:d11 8:d5").dice(3), "8 enter", "ball d5"),
        (lambda: kicking("9:d8 10:d11 8:d5").dice(3), "tab enter", "ball d5"),
        (lambda: kicking().dice(1), "right space", "dribble d9"),
        (lambda: kicking().dice(1), "right enter", "ball d9"),
        (lining_up, "enter", "ready"),
        (lining_up, "5 b 7 enter", "place a6 b7"),
        (lining_up, "K e 1 enter", "place d1 e1"),
        (lining_up, "5 c 6 enter", "place a6 c6"),
        (lining_up, "5 space", "ready"),
        (at_a_corner, "enter", "pass"),
        (at_a_corner, "0 d enter", "place h6 d16"),
    ],
)
def test_keys_give_the_command(position, keys, command):
    assert given(hand_for(position()), keys) == [command]


def test_a_pawn_that_the_player_picked_is_never_swapped_for_another():
    assert given(hand_for(moving()), "0 b 9 enter enter") == []


def test_enter_plays_nothing_until_a_square_is_pointed_at():
    assert given(hand_for(moving()), "enter enter tab enter") == []


def test_each_letter_points_at_its_own_square():
    hand = hand_for(moving(4))
    hand.number(10)
    assert len(hand.letters) > 25
    for square, letter in hand.letters.items():
        assert given(hand, [letter, "enter"]) == [f"move f8 {NAMES[square]}"]


def test_the_side_chooses_who_goes_for_the_keepers_red_card():
    match = battle("9:e15", "K:e15").noted(1, booked=(0,)).dice(6, 1)
    assert given(hand_for(match), "enter 5 enter") == ["dismiss h13"]


@pytest.mark.parametrize("position", [moving, chasing, lining_up, at_a_corner])
def test_no_run_of_keys_gives_an_illegal_command(position):
    match, rng, orders = position(), Random(1), []
    hand = hand_for(match)
    for _ in range(300):
        keys = Controls(hand, orders.append).keys()
        rng.choice([key for key in keys if key.run] + keys[:1] * 10).run()
    assert orders
    assert set(map(str, orders)) <= set(match.legal)


async def test_pointing_at_a_forbidden_square_names_its_rule():
    async with facing(moving()) as (pilot, screen):
        await pilot.press("0", "left", "left", "right", "right", "up", "up")
        await see(pilot, "× d8: a pawn cannot end on a team-mate")
    async with facing(play("9:d6 D1:a8").roll(1)) as (pilot, screen):
        await pilot.press("1", "right", "enter")
        await see(pilot, "× a9: a defender or keeper cannot leave its own half")
        assert Picture(screen.board).words("a9") == "×"
        assert screen.given == []


async def test_chips_have_letters_only_when_they_are_asked_for():
    async with facing(moving()) as (pilot, screen):
        await pilot.press("0")
        assert Picture(screen.board).words("f6") == "●"
        await pilot.press("slash")
        letter = Picture(screen.board).words("f6")
        await pilot.press(letter, "enter")
        assert screen.given == ["move f8 f6"]


def test_any_square_is_pointed_at_in_three_keys_by_its_name():
    hand = hand_for(moving())
    for square, name in enumerate(NAMES):
        assert given(hand, list(name)) == []
        assert hand.pointer == square


async def test_pointing_shows_the_path_and_what_follows():
    match = kicking("9:d11 10:c13 8:f11 7:d9", "9:f11").dice(2)
    async with facing(match) as (pilot, screen):
        for square, follows in [
            ("c13", "c13: a shot! 4 spins in 8"),
            ("d9", "d9: a direct pass"),
            ("f11", "f11: a battle, which you win 50%"),
            ("b11", "b11: a chase. Reached by you on"),
        ]:
            await pilot.press(*square)
            await see(pilot, follows)
        assert "by Bo on" in shown(pilot.app)
        assert Picture(screen.board).has("c11", kit.CHOICE)


async def test_an_offside_move_is_warned_of_and_takes_a_second_enter():
    async with facing(kicking("9:d10 10:d12", HIGH_LINE).dice(2)) as (pilot, screen):
        x, y = centre(screen.board, "c11")
        assert screen.board.text.splitlines()[y][x + 2] == "╏"
        await pilot.press("0")
        await see(pilot, "The referee will whistle", "d12: offside")
        await pilot.press("enter")
        await see(pilot, "Press again")
        assert screen.given == []
        await pilot.press("enter")
        assert screen.given == ["ball d12"]


async def test_clicks_pick_a_pawn_show_the_stakes_and_then_play(size):
    async with facing(moving(), size) as (pilot, screen):
        for square in "b7", "b9":
            await pilot.click(screen.board, centre(screen.board, square))
        await see(pilot, "8 to b9")
        assert screen.given == []
        await pilot.hover(screen.board, centre(screen.board, "b5"))
        await see(pilot, "8 to b5")
        await pilot.click(screen.board, centre(screen.board, "b5"))
        assert screen.given == ["move b7 b5"]


async def test_escape_puts_the_pawn_down():
    async with facing(lining_up()) as (pilot, screen):
        await pilot.press("5", "right", "escape", "enter")
        assert screen.given == ["ready"]


async def test_the_roll_is_made_for_the_player():
    async with facing(play()) as (pilot, screen):
        await until(pilot, lambda: screen.given == ["roll"])


@pytest.mark.parametrize(("key", "command"), [("enter", "keeper d2"), ("space", "roll")])
async def test_the_roll_waits_when_the_keeper_could_reach_the_ball(key, command):
    async with facing(kicking("9:d4").kick(2, "d2")) as (pilot, screen):
        await see(pilot, "enter Step", "space Roll", "Keeper to d2")
        assert screen.given == []
        await pilot.press(key)
        assert screen.given == [command]


async def test_the_hint_points_at_the_bots_choice():
    async with facing(moving()) as (pilot, screen):
        await pilot.press("i")
        await see(pilot, "Hint: this is the bot's choice")
        await pilot.press("enter")
        assert screen.given == [str(screen.board.hint)]
        assert isinstance(screen.board.hint, commands.Move)


async def test_a_table_can_forbid_hints():
    async with facing(play(hints="off").roll(2)) as (pilot, screen):
        await pilot.press("i")
        await pilot.app.workers.wait_for_complete()
        assert "Hint" not in shown(pilot.app)
        assert screen.board.hint is None
