"""The board's pictures, painted straight onto a canvas from stored matches."""

from functools import cache
from itertools import cycle, product
from pathlib import Path

import pytest
from attrs import evolve
from rich.cells import cell_len
from textual.geometry import Region

import netplay
from engine import Level
from engine.skate import events, phases
from engine.skate.cards import KINDS
from netplay import Manner, Plan
from netplay.log.recording import read_recording
from tests.tui.games.skate.playing import BUILT_IN, KICKFLIP, STAIRS, SWITCH, paint
from tui.games.skate import PRESENTER
from tui.games.skate.board import BOARD
from tui.games.skate.board.faces import COLOURS, PACKAGE, draw_card, explain, find_family
from tui.games.skate.board.hands import place_hand, place_seats
from tui.games.skate.board.layout import lay_out
from tui.games.skate.board.park import RIDE_FRAMES, TOUCHDOWN_FRAME, draw_attempt
from tui.widgets import seats
from tui.widgets.board import FRAME_S
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_pile
from tui.widgets.colours import PAPER, Depth
from tui.widgets.keys import press
from tui.widgets.scene import Scene
from tui.widgets.sprites import list_sprites, load_sprite

LOGS = Path(__file__).parents[3] / "logs"
SIZES = (80, 17), (80, 19), (100, 25), (140, 35), (164, 53), (200, 52)


@cache
def scenes(name, at_screen=(0,)):
    recording = read_recording((LOGS / f"skate-{name}.jsonl").read_bytes())
    return [Scene(recording, moment, at_screen) for moment in recording.moments]


def having(kind, name="first-to-10"):
    found = [scene for scene in scenes(name) if any(isinstance(e, kind) for e in scene.events)]
    assert found
    return found


def test_every_moment_and_frame_of_a_match_keeps_its_rows_straight():
    ways = cycle(product([*SIZES[:4], (40, 12), (66, 17), (60, 29), (40, 22), (9, 3)], Depth))
    for scene in scenes("beginner"):
        board = BOARD(scene)
        for frame in None, *range(board.frames()):
            size, depth = next(ways)
            assert {*map(cell_len, paint(board, size, frame, depth).split("\n"))} == {size[0]}


@pytest.mark.parametrize("name", ["first-to-10", "letters"])
def test_no_size_breaks_the_board(name):
    board = BOARD(having(events.Landed, name)[-2])
    for size in product((1, 7, 20, 40, 76, 99), (1, 2, 5, 12, 17, 41)):
        for frame in None, board.frames() - 1:
            assert len(paint(board, size, frame).split("\n")) == size[1]


def test_every_built_in_card_has_one_of_at_least_twenty_pictures_in_two_sizes():
    families = {find_family(card) for card in BUILT_IN}
    drawn = {f"{family}-{size}" for family in families for size in ("small", "large")}
    assert drawn == set(list_sprites(PACKAGE, "pictures.toml"))
    assert len({load_sprite(PACKAGE, "pictures.toml", name) for name in drawn}) == len(drawn) >= 40


def test_a_players_own_card_has_its_piles_picture():
    assert find_family(KICKFLIP) == "flip"
    assert [find_family(evolve(KICKFLIP, pile=kind, name="Ours")) for kind in KINDS] == [*KINDS]


@pytest.mark.parametrize("size", SIZES)
def test_every_built_in_card_is_upright_with_its_name_and_a_picture(size):
    place = lay_out(*size, 8, real=False).place_cards(4)[0].reset_offset
    assert place.width < 2 * place.height
    for card in BUILT_IN:
        canvas = Canvas(*place.size)
        draw_card(canvas, place, card, real=False, leads=True)
        inside = "".join(cell[0] for row in canvas.rows[1:-1] for cell in row[1:-1])
        painted = {cell[1] for row in canvas.rows[2:-1] for cell in row[1:-1]}
        assert any(len(styles) == 1 and PAPER not in styles[0] for styles in painted), card.name
        assert card.name.replace(" ", "") in inside.replace(" ", "")


def test_no_pile_has_a_seats_colour():
    assert not {colour.split("/")[0] for colour in COLOURS.values()} & {*seats.COLOURS}


@pytest.mark.parametrize(("size", "thicknesses"), [((5, 4), 3), ((15, 9), 7)])
def test_a_pile_thins_out(size, thicknesses):
    def drawn(left):
        canvas = Canvas(*size)
        draw_pile(canvas, COLOURS[KINDS[0]], "", left, 60)
        return str(canvas.rows)

    assert len({drawn(left) for left in range(1, 61)}) == thicknesses


def test_marks_are_explained_and_dice_have_no_instructions_for_skating():
    assert explain(SWITCH, real=False) == ["Combo: you may draw another STANCE."]
    assert explain(SWITCH, real=True)[-1] == SWITCH.how
    assert explain(STAIRS, real=False) == []
    assert explain(STAIRS, real=True) == ["★ Special rule: Clear every step."]
    assert explain(evolve(STAIRS, double=True), real=False) == ["★ Special rule: Counts double."]


@pytest.mark.parametrize("size", [(80, 19), (140, 35)])
def test_a_combo_is_explained_where_it_shows(size):
    scene = next(
        scene
        for scene in having(events.Drew)
        if len(scene.state.trick.cards) == 1 and scene.state.trick.cards[0].combo
    )
    text = paint(BOARD(scene), size)
    assert " combo " in text
    assert "Combo: you may" in text


def test_the_last_trick_is_gone_when_the_next_turn_begins():
    for scene in having(events.Landed)[:-1]:
        text = paint(BOARD(scene))
        assert isinstance(scene.state.phase, phases.ToDraw)
        assert "LANDED" in text
        above_the_hands = "".join(text.split("\n")[:13]).lower()
        assert scene.latest(events.Landed).trick.cards[0].name.lower() not in above_the_hands


def test_a_card_is_not_given_away_before_it_turns_over():
    board = BOARD(having(events.Drew)[0])
    word = board.scene.state.trick.cards[0].name.split()[0]
    frames = [paint(board, frame=frame) for frame in range(board.frames())]
    assert len({*frames}) == len(frames)
    assert not any(word in frame for frame in frames[:-1])
    assert word in paint(board)


def test_the_outcome_is_kept_back_until_the_skater_comes_down():
    scene = having(events.Landed)[0]
    board = BOARD(evolve(scene, to_act=scene.actor))
    early = paint(board, frame=board.outcome_frame() - 1) + board.headline().plain
    assert "needs" in early
    assert not any(word in early for word in ("≥", " wins "))
    assert not board.keys()
    assert "≥" in paint(board, frame=board.outcome_frame())
    assert board.keys()


@pytest.mark.parametrize("size", [(26, 5), (48, 9)])
def test_a_landing_and_a_bail_look_alike_until_touchdown(size):
    landed = having(events.Landed)[0].latest(events.Landed)

    def drawn(attempt, frame):
        canvas = Canvas(*size)
        draw_attempt(canvas, attempt, frame)
        return canvas.rows

    missed = events.Missed(landed.seat, landed.trick, 1, 0)
    alike = [drawn(landed, frame) == drawn(missed, frame) for frame in range(RIDE_FRAMES)]
    assert alike == [frame < TOUCHDOWN_FRAME for frame in range(RIDE_FRAMES)]


def test_won_cards_travel_to_the_hand_and_lost_ones_under_their_piles():
    for kind, won in (events.Landed, True), (events.Bailed, False):
        scene = having(kind)[0]
        board, event = BOARD(scene), scene.latest(kind)
        rows = paint(board, (140, 35), board.frames() - 1).split("\n")
        word, hands = event.trick.cards[-1].name.split()[0], lay_out(140, 35, 2, real=False).hands
        assert word not in "".join(rows[:14])
        assert (word in "".join(rows[hands.y :])) == won


def test_a_card_stays_pointed_at_while_the_others_play():
    first, *rest = (s for s in scenes("first-to-10") if s.state.hand(0) and s.state.skater == 1)
    board = BOARD(first)
    assert press(board.keys(), "v")
    board.scene = rest[0]
    board.reset()
    assert f"{first.state.hand(0)[0].pile.name} card, worth" in paint(board)


def test_the_board_leaves_every_key_to_the_finale():
    last = scenes("first-to-10")[-1]
    assert last.state.hand(0)
    assert not BOARD(last).keys()


def holding(count):
    """A spectator's view of a trick of so many cards."""
    every = scenes("full-tilt", ()) + scenes("first-to-10", ())
    building = (one for one in every if isinstance(one.state.phase, phases.Building))
    return next(one for one in building if len(one.state.trick.cards) == count)


def test_the_words_in_the_free_room_never_lie_under_a_card():
    for width, height, count in product(range(52, 130), (19, 30), range(6)):
        layout = lay_out(width, height, 2, real=False)
        room = layout.place_free_room(count)
        assert not any(room.overlaps(card) for card in layout.place_cards(count) if room)


def test_cards_keep_their_shape_and_the_park_keeps_clear_of_them():
    for width, height, count in product(range(40, 76, 5), range(12, 60), range(1, 6)):
        layout = lay_out(width, height, 2, real=False)
        park = layout.place_park(count)
        for card in layout.place_cards(count):
            assert card.height < card.width
            assert not (park and park.overlaps(card))


@pytest.mark.parametrize("size", [(40, 12), (52, 15), (40, 22)], ids=str)
def test_a_tile_shows_three_whole_cards_and_leaves_the_headline_to_the_screen(size):
    scene = holding(3)
    board = BOARD(scene)
    text = paint(board, size)
    assert text.split("\n")[3].count("▐") == 3, "each card shows its right edge"
    assert f"{scene.names[scene.state.skater]}: " in text.split("\n")[0]
    assert board.headline().plain not in text


@pytest.mark.parametrize("size", [(52, 25), (60, 29), (69, 30)], ids=str)
def test_a_tall_narrow_board_has_the_piles_and_the_dice(size):
    scene = having(events.Missed)[0]
    roll, text = scene.latest(events.Rolled), paint(BOARD(scene), size)
    assert text.count(" left") >= len(KINDS)
    assert f"{sum(roll.dice)} < {roll.target}" in text


def test_a_bot_waits_for_the_animation():
    for scene in scenes("full-tilt"):
        assert BOARD(scene).frames() * FRAME_S <= PRESENTER.pace(scene.state, scene.events)


@pytest.mark.parametrize("size", [*SIZES, (40, 12), (60, 29)])
@pytest.mark.parametrize("at_screen", [(), (0,)])
def test_eight_hands_have_room_for_their_cards_at_every_size(size, at_screen):
    scene = scenes("beginner", at_screen)[5]
    state = evolve(scene.state, order=tuple(range(8)))
    moment = evolve(scene.moment, position=evolve(scene.position, state=state))
    places = place_seats(lay_out(*size, 8, real=False).hands, evolve(scene, moment=moment))
    assert sorted(places) == [*range(8)]
    for seat, place in places.items():
        assert Region(0, 0, *size).contains_region(place)
        assert not any(place.overlaps(places[other]) for other in range(seat))
        assert len({card.x for card in place_hand(place, 4) if card.overlaps(place)}) == 4


def test_the_free_room_says_that_another_card_may_clash_and_not_that_these_do():
    scene = scenes("first-to-10")[11]
    assert len(scene.state.trick.cards) == 3
    assert not scene.state.trick.contradiction
    small, middling = (paint(BOARD(scene), size) for size in ((80, 19), (110, 27)))
    assert "card may" in small
    assert "clash: can" not in small + middling


async def test_tags_stay_beside_their_names_with_four_skaters(home):
    plan = Plan("skate", (Level.NORMAL,) * 4, {}, BUILT_IN, seed=3)
    table = await netplay.play(plan, Manner(home=home))
    assert await table.until(lambda: table.recording.finished, 60)
    await table.close()
    board = BOARD(Scene(table.recording, table.recording.moments[-3], (0,)))
    (row,) = [row for row in paint(board, (110, 27)).splitlines() if "  done" in row]
    assert (row.count("done"), "leads" in row, "(you)" in row) == (3, True, True)
