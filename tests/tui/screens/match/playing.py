"""Seeded matches with a small deck, on real tables, played by key or at the table itself."""

from contextlib import AsyncExitStack, asynccontextmanager

import netplay
from engine.trivia import Card
from engine.trivia import state as phases
from engine.trivia.commands import LETTERS
from netplay import Free, Person, Plan
from tests.tui.screens.piloting import SMALL, reach, running, until
from tests.tui.screens.tables import CODE, at, guest_of, manner
from tui.launch import planning
from tui.launch.requests import Play, TableFlags
from tui.screens.match import MatchScreen

ANN, BO = Person("Ann", "ann-id"), Person("Bo", "bo-id")
SIX = (ANN, BO, *(Person(name, name) for name in ("[/", "山田", "[@click=app.quit]x", "Flo")))
ANSWER, NOTE = "Nineteen", "Nobody has ever checked."
DECK = tuple(
    Card(
        f"How many spare balls does a {sport} club keep in its cupboard?",
        ANSWER,
        sport,
        wrong=("Seven", "Twelve", "Forty"),
        accept=("19 balls",),
        level="pro",
        note=NOTE,
    )
    for sport in ("baseball", "basketball", "football", "golf")
)


def plan(*seats, cards=DECK, seed=5, **options):
    """With this seed Ann starts, and the first two rolls bring questions."""
    options = {"board": "short", **options}
    return Plan(
        "trivia", seats or (ANN, BO), options, cards, seed=seed, start_when_full=True, hints=True
    )


def request(*seats, **options):
    return Play(plan(*seats, **options), TableFlags(pace=0))


@asynccontextmanager
async def playing(*seats, size=SMALL, **options):
    """The pilot and the screen of a match at one keyboard."""
    async with running(request(*seats, **options), size) as pilot:
        yield pilot, await reach(pilot, "MatchScreen")


@asynccontextmanager
async def tables_for(folder, *guests, **options):
    """Ann's table and each guest's, once their match has started."""
    seats = ANN, *(Free() for _ in guests)
    opening = netplay.host(plan(*seats, **options), manner(folder / "opener"), CODE)
    async with AsyncExitStack() as exits:
        tables = [await exits.enter_async_context(at(opening))]
        for guest in guests:
            tables.append(await exits.enter_async_context(guest_of(tables[0], folder, guest)))
        for table in tables:
            assert await table.until(lambda t=table: t.recording and t.recording.entries, 30)
        yield tables


def two_tables(folder, **options):
    return tables_for(folder, BO, **options)


@asynccontextmanager
async def looking_at(table, size=SMALL, **options):
    async with running(None, size, **options) as pilot:
        results = []
        pilot.app.push_screen(MatchScreen(table), results.append)
        screen = await reach(pilot, "MatchScreen")
        screen.results = results
        yield pilot, screen


def good_move(state):
    """The command and its key, for a player who is always right and collects Safe cards."""
    match phase := state.phase:
        case phases.Choosing(question=question):
            cards = planning.shared_decks("trivia")[0].cards if question.spare else DECK
            keys = {ANSWER, *(card.answer for card in cards if card.question == question.text)}
            letter = LETTERS[next((n for n, c in enumerate(question.choices) if c in keys), 0)]
            return f"answer {letter}", letter
        case phases.Trumping(occupants=(seat, *_)):
            return f"trump {seat + 1}", str(seat + 1)
        case phases.OnChallenge():
            return "take safe", "s"
        case phases.Defending():
            return "play safe", "s"
        case phases.Listening():
            return "verdict right", "y"
    assert isinstance(phase, phases.ToRoll), phase
    return "roll", "enter"


def guess(state):
    """Wrong answers too, which is how pawns come to share a space."""
    return ("answer a", "a") if isinstance(state.phase, phases.Choosing) else good_move(state)


def is_in(kind):
    return lambda state: isinstance(state.phase, kind)


async def press_on(pilot, reached):
    """Play by key until the state is `reached`."""
    screen = pilot.app.screen
    while not reached(screen.scene.state):
        await answer(pilot, good_move(screen.scene.state)[1])


async def answer(pilot, *keys):
    """Press keys that give a command, and wait for the screen to show it."""
    screen = pilot.app.screen
    before = screen.scene.n
    await pilot.press(*keys)
    await until(pilot, lambda: screen.scene.n > before)


async def play_on(tables, reached, move=good_move):
    """Play at the tables themselves, until the state is `reached` at all of them."""
    first = tables[0]
    while True:
        n = max(table.recording.entries for table in tables)
        for table in tables:
            assert await table.until(lambda table=table, n=n: table.recording.entries >= n, 30)
        position = first.recording.position
        if reached(position.state):
            return
        if acting := [table for table in tables if table.view.to_act is not None]:
            acting[0].play(move(position.state)[0])
        else:
            assert await first.until(lambda n=n: first.recording.entries > n, 30)


async def recorded(folder, *seats, **options):
    """The recording of a whole match, and where its log is."""
    async with at(netplay.play(plan(*seats, **options), manner(folder))) as table:
        await play_on([table], is_in(phases.Over))
        return table.recording, table.log_path


def last_command(screen):
    commands = (moment.entry.cmd for moment in reversed(screen.recording.moments))
    return next(command for command in commands if command != "deal")
