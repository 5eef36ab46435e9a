"""Soccer on the screen: at a real table, or from a position that is set up in a line."""

from contextlib import asynccontextmanager

from attrs import evolve
from textual.geometry import Offset

from engine import Holder, Level, Refused
from engine.soccer import commands
from engine.soccer.pitch import BY_NAME, NAMES
from netplay import Moment, Plan, Recording, read_log
from tests.logs.check import FOLDER
from tests.tui.screens.match.playing import ANN, BO
from tests.tui.screens.piloting import SMALL, reach, running
from tui.games.soccer.board.layout import lay_out
from tui.launch.requests import Play, TableFlags
from tui.screens.board_screen import BoardScreen
from tui.widgets.canvas import Canvas
from tui.widgets.colours import Depth
from tui.widgets.scene import Scene


def request(*seats, seed=1, **options):
    options = {"half_minutes": "5", "move_seconds": "0", **options}
    return Play(
        Plan("soccer", seats or (ANN, BO), options, seed=seed, hints=True), TableFlags(pace=0)
    )


@asynccontextmanager
async def playing(*seats, size=SMALL, **options):
    async with running(request(*seats, **options), size) as pilot:
        yield pilot, await reach(pilot, "MatchScreen")


def against(level=Level.EASY, **options):
    return playing(ANN, level, **options)


def scene_of(match, names=("Ann", "Bo"), seats=(0,)):
    """The position of an engine test, as the people in these seats see it."""
    first = read_log(FOLDER / "soccer-restarts.jsonl").moments[0].position
    named = tuple(
        evolve(seat, name=name) for seat, name in zip(first.header.seats, names, strict=True)
    )
    header = evolve(first.header, seats=named, sideline=2, hints=True)
    position = evolve(first, header=header, state=match.state, actor=match.actor, hinted_at=0)
    position = evolve(position, holders=(Holder.PERSON,) * len(named))
    moment = Moment(b"", None, position, tuple(match.events))
    return Scene(Recording([moment]), moment, seats, match.actor if match.actor in seats else None)


class Still(BoardScreen):
    """The frame round one position. It notes the commands that are given, and stays as it is."""

    def __init__(self, scene):
        super().__init__(scene)
        self.given = []

    def on_board_gave(self, event):
        game = self.scene.game
        try:
            game.apply(self.scene.state, game.parse(event.command))
        except Refused as refusal:
            self.given.append(refusal)
        else:
            self.given.append(event.command)


@asynccontextmanager
async def facing(match, size=SMALL, **seating):
    async with running(None, size) as pilot:
        pilot.app.push_screen(Still(scene_of(match, **seating)))
        yield pilot, await reach(pilot, "Still")


def centre(board, name):
    layout = lay_out(*board.size)
    return layout.pitch.offset + layout.grid.centre(BY_NAME[name])


def step_of(match, play, seats=()):
    """The scene after `play(match)`, with the position before it in its past."""
    first, told = scene_of(match).moment, len(match.events)
    scene = scene_of(play(match), seats=seats)
    position = evolve(scene.position, n=1, commands=1)
    moment = Moment(b"", None, position, tuple(match.events[told:]))
    return Scene(Recording([first, moment]), moment, seats, scene.to_act)


class Picture:
    """A board as it paints itself in this room, with no app."""

    def __init__(self, board, room=(80, 19), depth=Depth.FULL):
        self.canvas, self.layout = Canvas(*room, depth), lay_out(*room)
        board.paint(self.canvas)
        self.text = "\n".join("".join(cell[0] for cell in row) for row in self.canvas.rows)

    def cells(self, name):
        """The cells of a square."""
        area = self.layout.grid.find_pixels(BY_NAME[name])
        x, y = self.layout.pitch.offset + Offset(area.x, 0)
        rows = self.canvas.rows[y + area.y // 2 : y + (area.bottom + 1) // 2]
        return [cell for row in rows for cell in row[x : x + area.width]]

    def words(self, name):
        """What is written on a square."""
        return "".join(text for text, _ in self.cells(name) if text not in " ▀▄█·│─")

    def has(self, name, colour):
        return any(colour in style for _, styles in self.cells(name) for style in styles)


def empty_target(hand):
    """The name of a square with a chip and no pawn."""
    teams = hand.state.teams
    return next(NAMES[s] for s in hand.marks.legal if not any(team.holds(s) for team in teams))


def keys_for(hand, order):
    """The keys of a player who reads the screen. They are worked out as each is pressed."""
    match order:
        case commands.Roll() | commands.Ready() | commands.Skip():
            yield "space"
            return
        case commands.Move(start) | commands.Place(start) | commands.Dismiss(start):
            if hand.start != start:
                number = hand.state.teams[hand.side].pawn_on(start).number
                yield str(number % 10) if number else "K"
    end = getattr(order, "end", hand.pointer)
    if hand.pointer != end:
        yield from hand.letters.get(end, NAMES[end])
    yield "space" if isinstance(order, commands.Dribble) else "enter"
