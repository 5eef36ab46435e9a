"""What the board shows, painted on a canvas with no app."""

from itertools import combinations, cycle

import pytest

from engine.soccer import events
from engine.soccer.pitch import BY_NAME, NAMES, SQUARES
from netplay import read_log
from tests.engine.soccer.positions import battle, kicking, new, play, shot
from tests.logs.check import FOLDER
from tests.tui.games.soccer.playing import Picture, scene_of, step_of
from tui.games.soccer.board import BOARD, kit, motion
from tui.games.soccer.board.layout import Point, lay_out
from tui.games.soccer.presenter import SoccerPresenter
from tui.widgets.big_text import make_lettering
from tui.widgets.board import FRAME_S, MAX_ANIMATION_S
from tui.widgets.colours import WHITE, Depth
from tui.widgets.scene import Scene

ROOMS = [(80, 19), (100, 25), (140, 35), (164, 53)]
OTHER_ROOMS = [(40, 12), (52, 15), (66, 26), (80, 17), (80, 45), (120, 23), (200, 52)]
LOGS = sorted(FOLDER.glob("soccer-*.jsonl"))
every_room = pytest.mark.parametrize("room", ROOMS, ids=str)


def watching(match):
    return BOARD(scene_of(match, seats=()))


def pointing(match, start, end):
    board = BOARD(scene_of(match))
    board.hand.pick(BY_NAME[start])
    board.hand.point(BY_NAME[end])
    return board


def test_parts_of_the_board_never_overlap_or_leave_it():
    for width in range(40, 220, 3):
        for height in range(12, 60):
            made = lay_out(width, height)
            parts = {made.pitch, made.score, made.die, made.incident, made.legend, made.advice}
            parts = [part for part in parts if part.area]
            assert all(p.x >= 0 <= p.y and p.right <= width and p.bottom <= height for p in parts)
            assert not any(a.overlaps(b) for a, b in combinations(parts, 2))


@pytest.mark.parametrize("room", ROOMS + OTHER_ROOMS, ids=str)
def test_each_square_is_found_where_it_is_drawn(room):
    grid = lay_out(*room).grid
    assert [grid.square_at(grid.centre(square)) for square in SQUARES] == list(SQUARES)


@pytest.mark.parametrize("room", [(1, 1), (10, 40), (30, 6), (300, 3), (400, 120)], ids=str)
def test_no_size_is_too_odd_to_paint(room):
    picture = Picture(BOARD(scene_of(battle("9:e9", "D1:e9").dice(4, 2).roll(2))), room)
    assert {len(row) for row in picture.canvas.rows} == {room[0]}


@every_room
def test_figures_wear_their_kit_and_number_and_two_can_share_a_square(room):
    picture = Picture(watching(play("9:d8 7:e11 10:g6", "D2:e11")), room)
    names = "d1", "a2", "g6", "d8", "e16"
    assert [picture.words(name) for name in names] == ["K", "D", "10", "9", "K"]
    kits = {name: [picture.has(name, one) for one in kit.SHIRTS] for name in ("d1", "e16", "e11")}
    assert kits == {"d1": [True, False], "e16": [False, True], "e11": [True, True]}


@every_room
def test_with_no_colours_each_shirt_shows_the_way_that_it_attacks(room):
    picture = Picture(watching(play()), room, Depth.NONE)
    assert [picture.words(name) for name in ("d1", "e16")] == ["K►", "◄K"]


@every_room
def test_a_loose_ball_is_the_only_white_on_the_grass(room):
    picture = Picture(watching(kicking("9:d7").kick(3, "d10")), room)
    white = {name for name in NAMES if picture.has(name, WHITE) and name[0] != "h"}
    assert "d10" in white
    assert white <= {"c10", "d10", "e10"}


def test_a_carried_ball_keeps_off_the_pawn_on_the_next_diagonal():
    picture = Picture(watching(play("9:d8", "9:e9")))
    assert picture.has("d8", WHITE)
    assert not any(WHITE in str(style) for _, style in picture.cells("e9")[3:])


@every_room
def test_chips_lie_on_the_legal_squares(room):
    board = pointing(play("9:d8 10:f8", "9:f9").roll(1), "f8", "f8")
    picture = Picture(board, room)
    assert BY_NAME["f9"] in board.hand.marks.legal
    assert all(picture.has(NAMES[square], kit.CHOICE) for square in board.hand.marks.legal)
    assert not picture.has("f11", kit.CHOICE)


@pytest.mark.parametrize(
    ("home", "start", "end", "line", "rule"),
    [
        ("9:f6 5:d7 6:d8 7:d10 8:e9", "e9", "d9", "d7 d8 d10", "along the pitch"),
        ("9:f6 5:a9 6:b9 7:c9 8:e9 10:d8", "d8", "d9", "a9 b9 c9 e9", "across the pitch"),
        ("9:f6 5:c14 6:c16 7:f14 8:f16 10:d13", "d13", "d14", "c14 c16 f14 f16", "penalty area"),
    ],
)
def test_the_team_mates_in_the_way_light_up(home, start, end, line, rule):
    board = pointing(play(home).roll(1), start, end)
    picture, team = Picture(board, (140, 35)), board.scene.state.teams[0]
    lit = {NAMES[square] for square in team.squares if picture.has(NAMES[square], kit.IN_THE_WAY)}
    assert lit == set(line.split())
    assert rule in picture.text


@every_room
@pytest.mark.parametrize("depth", Depth)
def test_the_offside_line_leaves_the_edge_of_the_area_whole(room, depth):
    def boundary(away):
        picture = Picture(watching(play("9:d8", away)), room, depth)
        pitch, grid = picture.layout.pitch, picture.layout.grid
        x = pitch.x + grid.find_pixels(BY_NAME["c14"]).x - 1
        return {n: picture.canvas.rows[pitch.y + grid.centre(BY_NAME[n]).y][x] for n in names}

    names = "b14", "c14", "d14", "e14", "f14"
    on_the_edge, elsewhere = boundary("D1:h12 D2:g12 D3:b12 D4:a12"), boundary("")
    assert on_the_edge.pop("b14")[0] == "╏" != elsewhere.pop("b14")[0]
    assert on_the_edge == elsewhere


@every_room
@pytest.mark.parametrize(
    ("position", "texts"),
    [
        (lambda: shot().spin("goal"), ("GOAL!", "Ann's 9")),
        (lambda: shot().spin("corner"), ("Corner", "to Ann")),
        (lambda: shot().spin("goal kick"), ("Saved",)),
        (lambda: battle("9:e9", "D1:e9").dice(6, 1), ("Yellow", "Bo's", " Y")),
        (lambda: battle("9:e9", "5:e9").noted(1, booked=(5,)).dice(6, 1), ("Red card", "YR")),
        (lambda: battle("9:e9", "D1:e9").dice(4, 2), ("Battle", "+1")),
        (lambda: kicking("K:d1").dice(2, 5), ("2 + 5", "move the ball 7 squares")),
    ],
)
def test_at_rest_the_panels_say_what_happened_and_nothing_covers_the_pitch(position, texts, room):
    match = position()
    picture = Picture(watching(match), room)
    assert [text for text in ("1st half", "/45:00", *texts) if text not in picture.text] == []
    for team in match.state.teams:
        assert all(picture.has(NAMES[team.squares[n]], kit.SHIRTS[team.side]) for n in team.numbers)


def test_a_tile_has_the_score_and_whose_turn_it_is():
    text = Picture(watching(shot().spin("goal")), (40, 12)).text
    assert "Ann ►  1-0  ◄ Bo" in text
    assert "Bo is to line up" in text


@pytest.mark.parametrize("room", [(40, 12), (45, 12), (52, 15)], ids=str)
def test_the_word_goal_is_whole_on_a_small_pitch(room):
    board = BOARD(step_of(shot(), lambda match: match.spin("goal")))
    board.frame = board.climax_frame()
    picture = Picture(board, room)
    pitch = picture.layout.pitch
    lettered = {
        x
        for row in picture.canvas.rows[pitch.y : pitch.bottom]
        for x, (_, styles) in enumerate(row)
        if kit.SHIRTS[0] in str(styles) and kit.PLATE in str(styles)
    }
    assert max(lettered) - min(lettered) + 1 == make_lettering("GOAL", WHITE).width


@every_room
def test_at_the_first_kick_the_toss_has_made_way_for_the_legend(room):
    match = new().dice(1, 2)
    assert "The toss" in Picture(watching(match), room).text
    text = Picture(BOARD(scene_of(match.do("ready").do("ready").dice(5))), room).text
    assert "The toss" not in text
    assert [mark for mark in ("can go", "× forbidden", "◇ long shot") if mark not in text] == []


@pytest.mark.parametrize(("depth", "mark"), [(Depth.FULL, "●"), (Depth.NONE, "o")])
def test_the_advice_shows_what_a_chip_is(depth, mark):
    board = pointing(play().roll(3), "h6", "h6")
    assert f"Point at a chip {mark}," in Picture(board, depth=depth).text


def test_a_battle_is_named_between_its_dice_and_the_moves():
    picture = Picture(watching(battle("9:e9", "D1:e9").dice(4, 2).roll(2)))
    assert "Battle" in picture.text.split("\n")[picture.layout.incident.y]


def test_a_pawn_runs_along_its_path():
    scene = step_of(play().roll(3), lambda match: match.do("move h6 h9"))
    film = motion.make_film(scene.before.state, scene.events, scene.state)
    pawn = scene.latest(events.Moved).pawn
    assert [pose.pawns[pawn] for pose in film] == [Point.of(BY_NAME[n]) for n in ("h7", "h8", "h9")]


@pytest.mark.parametrize(
    ("sector", "end"),
    [("goal", (16.3, 4.5)), ("corner", (15.5, 0.5)), ("goal kick", (15.5, 4.5))],
)
def test_a_shot_waits_for_the_spinner_and_travels_to_the_net_the_corner_or_the_keeper(sector, end):
    scene = step_of(shot(), lambda match: match.spin(sector))
    film = motion.make_film(scene.before.state, scene.events, scene.state)
    spun, outcome = scene.latest(events.Spun), motion.find_outcome(film)
    turning = [pose for pose in film[:outcome] if pose.needle != spun.index]
    assert {pose.ball for pose in turning} == {Point.of(BY_NAME["c14"])}
    assert len({pose.ball for pose in film[:outcome]}) > motion.FLIGHT
    assert film[outcome].ball == pytest.approx(end)


@every_room
def test_the_pitch_the_score_and_the_words_wait_for_the_ball_to_reach_the_net(room):
    board = BOARD(step_of(shot(), lambda match: match.spin("goal"), seats=(1,)))
    for frame in range(board.outcome_frame()):
        board.frame = frame
        picture = Picture(board, room)
        assert "GOAL!" not in picture.text
        assert "0 - 0" in board.headline().plain
        assert (board.told.n, board.keys()) == (0, [])
        assert picture.words("g13") == "6", "nobody has left for the kick-off"
        assert [picture.text.count(word) for word in ("GOAL", "CORNER", "SAVE")] == [4, 2, 2]
    board.frame = board.outcome_frame()
    assert "GOAL!" in Picture(board, room).text
    assert "1 - 0" in board.headline().plain


def test_the_match_clock_counts_the_time_that_a_person_has_thought():
    board = watching(play().timed(played_ms=60_000).do("roll", ms=4_000).dice(2))
    board.waited_ms = 7_000
    assert "1:11/45:00" in Picture(board).text


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_a_bot_waits_until_the_last_step_has_been_shown(log):
    recording = read_log(log)
    for moment in recording.moments[1:-1]:
        scene = Scene(recording, moment)
        film = motion.make_film(scene.before.state, scene.events, scene.state)
        shown_s = min(len(film) * FRAME_S, MAX_ANIMATION_S)
        assert shown_s <= SoccerPresenter().pace(scene.state, scene.events) + FRAME_S / 2


@pytest.mark.slow
@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_the_board_paints_every_moment_and_frame_of_a_recorded_match(log):
    recording = read_log(log)
    seats = tuple(range(len(recording.header.seats)))
    rooms, depths = cycle(ROOMS + OTHER_ROOMS), cycle(Depth)
    for moment in recording.moments:
        board = BOARD(Scene(recording, moment, seats, Scene(recording, moment).actor))
        for frame in [*range(board.frames()), None]:
            board.frame, room = frame, next(rooms)
            picture = Picture(board, room, next(depths))
            assert {len(row) for row in picture.canvas.rows} == {room[0]}
        picture = Picture(board, (140, 35))
        for team in moment.state.teams:
            squares = (NAMES[team.squares[number]] for number in team.numbers)
            assert all(picture.has(name, kit.SHIRTS[team.side]) for name in squares)
