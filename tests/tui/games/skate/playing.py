"""Seeded skate matches on real tables, with decks so small that every draw is known."""

from contextlib import asynccontextmanager

from decks import load
from engine.skate import Card, Kind
from netplay import Person, Plan
from tests.tui.screens.match.playing import answer
from tests.tui.screens.piloting import HOSTILE, SMALL, reach, running, until
from tui.launch.requests import Play, TableFlags
from tui.widgets.canvas import Canvas
from tui.widgets.colours import Depth

BUILT_IN = load("skate").cards
NAMES = ("Ann", "Bo", *HOSTILE, "Flo", "Maximiliana Featherstone", "Hal", "Ida")
HOW = "Pop, flick off the heel side of the nose, and catch it after one flip."
KICKFLIP = Card(Kind.TRICK, "Kickflip", HOW, target=6, adds=2, beginner=True, tags=("air",))
SWITCH = Card(Kind.STANCE, "Switch", "Wrong foot forward.", adds=2, beginner=True, combo=True)
STAIRS = Card(Kind.OBSTACLE, "Stairs", adds=3, words="down the stairs", rule="Clear every step.")
JAZZ = Card(Kind.WEIRD, "Jazz hands", adds=1, words="with jazz hands", double=True)
DECK = (KICKFLIP, SWITCH, STAIRS, JAZZ) * 20
REAL = {"skating": "real"}
JUDGED = {"skating": "real", "confirm": "judge"}
TRUSTED = {"skating": "real", "confirm": "none"}


def people(count):
    return tuple(Person(name, f"id-{n}") for n, name in enumerate(NAMES[:count]))


def plan(seats=2, cards=DECK, seed=1, **options):
    seats = people(seats) if isinstance(seats, int) else seats
    options = {"order": "seats", **options}
    return Plan("skate", seats, options, cards, seed=seed, start_when_full=True, hints=True)


def request(*arguments, **options):
    return Play(plan(*arguments, **options), TableFlags(pace=0))


@asynccontextmanager
async def playing(*arguments, size=SMALL, **options):
    async with running(request(*arguments, **options), size) as pilot:
        await until(pilot, lambda: type(pilot.app.screen).__name__ in ("Tick", "MatchScreen"))
        if type(pilot.app.screen).__name__ == "Tick":
            await pilot.press("enter")
        yield pilot, await reach(pilot, "MatchScreen")


async def play(pilot, keys):
    """Each group of keys, such as `r+enter`, gives one command."""
    for group in keys.split():
        await answer(pilot, *group.split("+"))


def paint(board, size=(80, 19), frame=None, depth=Depth.FULL):
    """Paint a board with no app, and return its text."""
    board.frame, canvas = frame, Canvas(*size, depth)
    board.paint(canvas)
    return "\n".join("".join(cell[0] for cell in row) for row in canvas.rows)


def commands(screen):
    given = (getattr(moment.entry, "cmd", None) for moment in screen.recording.moments[2:])
    return [command for command in given if command]
