"""The board, painted straight onto a canvas."""

from itertools import combinations, pairwise
from random import Random

import pytest
from attrs import evolve
from textual.geometry import Region

from engine.trivia import events
from engine.trivia import state as phases
from engine.trivia.pawns import PAWNS
from engine.trivia.track import BOARDS, Track
from tests.logs.shelf import recording
from tui.games.trivia.board import TriviaBoard, looks, motion, pawns
from tui.games.trivia.board.layout import lay_out
from tui.games.trivia.board.offers import list_offers
from tui.widgets.board import FRAME_S, Onlooker
from tui.widgets.canvas import Canvas
from tui.widgets.colours import Depth
from tui.widgets.keys import press
from tui.widgets.scene import Scene
from tui.widgets.seats import SYMBOLS

SIZES = (80, 17), (80, 19), (100, 25), (140, 35), (164, 53), (200, 52)
TILE = 40, 12
LOGS = "trivia-long-seeded", "trivia-aloud-leave", "trivia-typed-timeout", "trivia-conceded"


def scene_with(kind, log="trivia-long-seeded", **changes):
    """A spectator's view of the first moment with this event or phase, with its state changed."""
    match = recording(log)
    moment = next(
        m for m in match.moments if any(isinstance(it, kind) for it in (m.state.phase, *m.events))
    )
    state = evolve(moment.state, **changes)
    return Scene(match, evolve(moment, position=evolve(moment.position, state=state)))


def paint(shown, size=(80, 19), depth=Depth.FULL, frame=None):
    board = shown if isinstance(shown, TriviaBoard) else TriviaBoard(shown)
    board.frame, canvas = frame, Canvas(*size, depth)
    board.paint(canvas)
    return canvas


def read(canvas, area=None):
    x, y, width, height = area or (0, 0, *canvas.size)
    rows = (row[x : x + width] for row in canvas.rows[y : y + height])
    return "\n".join("".join(character for character, _ in row) for row in rows)


def layout_of(scene, size):
    return lay_out(*size, scene.state.rules.track.finish + 1)


@pytest.mark.parametrize("log", LOGS)
def test_every_moment_and_its_frames_can_be_painted_at_any_size(log):
    match, rng = recording(log), Random(1)
    for moment in match.moments[:60]:
        seat = Scene(match, moment).actor if rng.random() < 0.5 else None
        board = TriviaBoard(Scene(match, moment, () if seat is None else (seat,), seat))
        frames = range(board.frames())
        for frame in None, *rng.sample(frames, min(2, len(frames))):
            size = rng.choice([*SIZES[:4], TILE, (rng.randint(1, 90), rng.randint(1, 26))])
            canvas = paint(board, size, rng.choice([*Depth]), frame)
            assert {len(row) for row in canvas.rows} == {size[0]}


@pytest.mark.parametrize("spaces", [finish + 1 for finish, _ in BOARDS.values()])
def test_the_track_is_a_closed_ring_round_parts_that_never_overlap(spaces):
    for width in 40, 66, 80, 97, 140, 201:
        for height in 12, 17, 19, 24, 29, 35, 44, 53:
            layout = lay_out(width, height, spaces)
            ring = layout.spaces
            assert len(ring) == spaces
            assert all(space.area for space in ring)
            assert all(a.grow((1, 1, 1, 1)).overlaps(b) for a, b in pairwise((*ring, ring[0])))
            inner = [p for p in (layout.piles, layout.players, layout.die, layout.card) if p]
            assert all(Region(0, 0, width, height).contains_region(p) for p in (*ring, *inner))
            assert not any(a.overlaps(b) for a, b in combinations((*ring, *inner), 2))
            assert not layout.is_tile or width < 80 or height < 17


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("depth", Depth)
def test_every_space_has_its_number_on_the_smallest_screen(board, depth):
    scene = scene_with(events.Starts)
    scene = scene_with(events.Starts, rules=evolve(scene.state.rules, track=Track.lay(board, 4)))
    canvas = paint(scene, depth=depth)
    start, *spaces, finish = (read(canvas, space) for space in layout_of(scene, (80, 19)).spaces)
    assert all(str(number) in space for number, space in enumerate(spaces, 1))
    assert "START" in start
    assert "FINISH" in finish


@pytest.mark.parametrize("size", SIZES)
def test_every_category_is_named_in_whole_words(size):
    scene = scene_with(phases.Choosing)
    piles = read(paint(scene, size), layout_of(scene, size).piles)
    assert all(name in piles for name in scene.state.rules.categories)


@pytest.mark.parametrize("size", [TILE, *SIZES])
@pytest.mark.parametrize("space", [0, 7, 21, 47])
def test_pawns_that_share_a_space_all_show(size, space):
    seats = len(scene_with(events.Starts).names)
    crowd = 4 if size == TILE else seats
    scene = scene_with(events.Starts, pawns=(space,) * crowd + (1,) * (seats - crowd))
    shared = read(paint(scene, size), layout_of(scene, size).spaces[space])
    assert set(SYMBOLS[:crowd]) <= set(shared)


def test_a_category_gets_a_fitting_picture_and_no_two_look_alike():
    own = looks.choose_looks(("World Cup", "Golf rules", "golf lore", "歴史", "Chemistry", "?"))
    assert [own[at].picture for at in (0, 1, 4)] == ["soccer", "golf", "flask"]
    for trait in "picture", "colour", "shade", "pattern":
        assert len({getattr(look, trait) for look in own}) == 6


def test_every_picture_and_pawn_has_the_small_sizes():
    names = "tennis", "hockey", "sport", "geography", "music", "history"
    for look in *looks.choose_looks(names), *looks.choose_looks(tuple("abcdef")):
        assert {4, 6, 8} <= {picture.height for picture in look.pictures}
    figures = [pawns.load_figures(shape, 0) for shape in PAWNS]
    assert all({4, 6, 8, 12} <= {figure.height for figure in sizes} for sizes in figures)
    assert len({sizes[0] for sizes in figures}) == len(PAWNS)


@pytest.mark.parametrize("size", SIZES)
def test_everybodys_roll_for_the_start_is_on_the_table(size):
    scene = scene_with(events.Starts)
    rolls = [event for event in scene.events if isinstance(event, events.OpeningRoll)]
    picture = paint(scene, size)
    assert "starts!" in read(picture)
    for at, roll in enumerate(rolls[: len(scene.names)]):
        other = [*scene.events]
        other[other.index(roll)] = evolve(roll, roll=roll.roll % 6 + 1)
        changed = evolve(scene, moment=evolve(scene.moment, events=tuple(other)))
        assert paint(changed, size).rows != picture.rows, f"seat {at}"


@pytest.mark.parametrize("size", SIZES)
def test_every_player_has_a_hand_of_safe_cards(size):
    seats = len(scene_with(phases.Choosing).names)
    scene = scene_with(phases.Choosing, safes=tuple(range(2, seats + 2)))
    hands = read(paint(scene, size), layout_of(scene, size).players)
    assert all(f"{count} SAFE" in hands for count in scene.state.safes)


def test_a_safe_card_is_played_onto_the_table():
    scene = scene_with(events.Judged)
    scene = evolve(scene, moment=evolve(scene.moment, events=(events.SafePlayed(1),)))
    board, table = TriviaBoard(scene), layout_of(scene, (140, 35)).card
    assert "SAFE" not in read(paint(board, (140, 35), frame=0), table)
    assert "SAFE" in read(paint(board, (140, 35), frame=board.frames() - 1), table)
    assert "plays a Safe card" in read(paint(board, (140, 35)), table)


def test_the_question_shows_only_once_its_card_has_come_off_the_pile_and_turned():
    scene = scene_with(events.Asked)
    board, text = TriviaBoard(scene), scene.state.question.text
    assert not any(text in read(paint(board, frame=frame)) for frame in range(board.frames()))
    assert text in read(paint(board))
    actions = [pose.flight.action for pose in motion.make_film(scene) if pose.flight]
    assert [*dict.fromkeys(actions)] == [motion.Action.DRAW, motion.Action.TURN_UP]


def test_a_pawn_hops_over_every_space_in_under_half_a_second():
    match = recording("trivia-long-seeded")
    for moment in match.moments:
        film = motion.make_film(Scene(match, moment))
        for move in (event for event in moment.events if isinstance(event, events.Moved)):
            hops = [at for at, pose in enumerate(film) if pose.hop and pose.hop.seat == move.seat]
            assert len(hops) == abs(move.end - move.start)
            assert (film[hops[0]].hop.start, film[hops[-1]].hop.end) == (move.start, move.end)
            assert (hops[-1] - hops[0] + 2) * FRAME_S < 0.5


def test_a_card_from_the_spare_deck_says_so():
    phase = scene_with(phases.Choosing).state.phase
    spare = evolve(phase.question, drawn=evolve(phase.question.drawn, deck=1))
    assert "spare" not in read(paint(scene_with(phases.Choosing)))
    assert "spare deck" in read(
        paint(scene_with(phases.Choosing, phase=evolve(phase, question=spare)))
    )


def test_a_tile_says_whose_turn_it_is_and_who_leads():
    seats = len(scene_with(phases.Choosing).names)
    scene = scene_with(phases.Choosing, pawns=(3, 9, *[0] * (seats - 2)))
    tile = read(paint(scene, TILE))
    assert f"{scene.names[scene.actor]} to answer" in tile
    assert f"{scene.names[1]} leads on 9" in tile


def test_an_onlooker_may_guess_at_an_open_question_and_at_nothing_else():
    guesses = []
    board = TriviaBoard(scene_with(phases.Choosing))
    assert not press(board.keys(), "b")
    board.onlooker = Onlooker(guesses.append)
    assert press(board.keys(), "b")
    paint(board).spots[0][1]()
    assert guesses == [1, 0]
    board.onlooker = Onlooker(guesses.append, guessed=1)
    assert "your guess" in next(line for line in read(paint(board)).splitlines() if "▸b" in line)
    late = TriviaBoard(scene_with(events.Judged))
    late.onlooker = board.onlooker
    assert not press(late.keys(), "b")


def test_the_choices_of_a_challenge_say_what_is_at_stake():
    scene = scene_with(phases.OnChallenge)
    at_start = tuple(at * (seat == scene.state.turn) for seat, at in enumerate(scene.state.pawns))
    asides = [offer.aside for offer in list_offers(scene_with(phases.OnChallenge, pawns=at_start))]
    assert asides[0] == "cannot fall back from START"
    assert asides[-1] == "6 on if right, 6 back if wrong"


def test_in_sixteen_colours_small_spaces_have_the_patterns_of_their_piles():
    scene = scene_with(phases.OnChallenge)
    text = read(paint(scene, depth=Depth.SIXTEEN))
    for look in looks.choose_looks(scene.state.rules.categories):
        assert f"│{look.pattern * 2}" in text
        assert look.pattern * 8 in text
