"""Play, at real tables, each match below that has no log yet, and add it to the manifest.

    python -m tests.logs.record

It never writes over a log, or over what the manifest says of one.
"""

import asyncio
import json
import os
import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import decks
from engine import Level
from engine.trivia.state import Choosing
from netplay import Free, Person, Plan
from tests.engine.trivia.positions import deck
from tests.logs.check import FOLDER, MANIFEST, facts, manifest
from tests.netplay.tables import ANN, BO, CY, DEADLINE_S, party_in, started, until

ZOE, YAMADA = Person("Zoë", "zoe-id"), Person("山田", "yamada-id")
SHORT = {"board": "short"}
BRIEF = {"half_minutes": "1", "tiebreak": "off"}
REAL = {"skating": "real"}
OWN_DECK = {"cards": deck(("darts", "polo"), each=8), "deck": "Ann's quiz"}


class Evening:
    """The tables of one match. Its people choose as a bot would."""

    def __init__(self, party, tables, seed=None):
        self.party, self.tables, self._rng = party, tables, Random(seed)

    @property
    def recording(self):
        return self.tables[0].recording

    async def play(self, commands=100_000, stop=lambda position: False):
        goal = self.recording.position.commands + commands
        while table := await self.find_next_to_act():
            position = table.recording.position
            if position.commands >= goal or stop(position):
                return
            table.play(self._choice(position))

    async def find_next_to_act(self):
        async with asyncio.timeout(DEADLINE_S):
            while not self.recording.finished:
                level = len({table.recording.head for table in self.tables}) == 1
                if level and (acting := [t for t in self.tables if t.view.to_act is not None]):
                    return acting[0]
                await asyncio.sleep(0.001)
        return None

    def _choice(self, position):
        """Left to themselves, real skaters would vote everything down and stop."""
        game, state = position.game, position.state
        while True:
            choice = str(game.bot(state, Level.NORMAL, self._rng))
            if choice.startswith("guess"):  # That is a bot's way to answer.
                return self._answer(state)
            if self._rng.random() < {"stop": 0.02, "vote no": 0.2}.get(choice, 1):
                return choice

    def _answer(self, state):
        if isinstance(state.phase, Choosing):
            return f"answer {self._rng.choice('abcd')}"
        return self._rng.choice(["answer no idea", "answer key golf 1"])


async def with_a_return(evening, after=8):
    await evening.play(after)
    lost = evening.tables.pop()
    name = lost.recording.header.names[lost.view.seats[0]]
    await lost.close()
    for table in evening.tables:
        await until(table, lambda table=table: table.view.away)
        table.carry_on()
    await until(evening.tables[0], lambda: evening.recording.carry_ons)
    await evening.play(8)
    back = await evening.party.resume(name, come_back=True)
    await until(back, lambda: back.recording.carry_ons)
    evening.tables.append(back)


async def with_a_leave(evening):
    await evening.play(12)
    table = evening.tables[-1]
    await table.leave(seat := table.view.seats[-1])
    await until(evening.tables[0], lambda: evening.recording.position.left == (seat,))
    if len(evening.tables) > 1:
        await evening.tables.pop().close()


async def with_a_concession(evening):
    await evening.play(12)
    table = evening.tables[0]
    await table.leave(table.view.seats[0])


async def with_a_timeout(evening):
    await evening.play(6)
    await evening.play(stop=lambda position: position.game.clock(position.state))
    moments = evening.recording.moments
    await until(evening.tables[0], lambda: any(b'"cmd":"timeout"' in m.line for m in moments))


async def with_pawns(evening):
    (await evening.find_next_to_act()).play("pawn ghost")


async def with_hints(evening):
    for _ in range(3):
        (await evening.find_next_to_act()).take_hint()
        await evening.play(3)


async def with_the_dealer_away(evening):
    """The opener goes in the middle of a question, so that the spare deck stands in."""
    await evening.play(6)
    await evening.play(stop=lambda position: isinstance(position.state.phase, Choosing))
    evening.tables.reverse()
    await with_a_return(evening, after=0)
    await with_a_concession(evening)


def match(game, here, guests=(), options=(), then=(), **more):
    seats = (*here, *(Free() for _ in guests))
    return Plan(game, seats, dict(options), **{"cards": _cards(game)} | more), guests, then


def _cards(game):
    if game != "skate":
        return deck() if game == "trivia" else ()
    cards = decks.load_all(game, (), Path()).cards
    return tuple(card for n, card in enumerate(cards) if n % 3 == 0)


def on(*keys):
    return dict.fromkeys(keys, "on")


MATCHES = {
    "trivia-return": match("trivia", [ANN], [BO, CY], SHORT, [with_a_return]),
    "trivia-typed-timeout": match(
        "trivia",
        [ANN],
        [ZOE],
        SHORT | {"answers": "typed", "answer_seconds": "2"},
        [with_a_timeout],
    ),
    "trivia-aloud-leave": match(
        "trivia", [ANN, BO, YAMADA], (), {"answers": "aloud", "trumping": "off"}, [with_a_leave]
    ),
    "trivia-long-seeded": match("trivia", [ANN, *Level], (), {"board": "long"}, seed=7),
    "trivia-conceded": match("trivia", [ANN], [BO], SHORT, [with_a_concession]),
    "soccer-return": match("soccer", [ANN], [BO], BRIEF, [with_a_return]),
    "soccer-strict-timeout": match(
        "soccer",
        [ANN, Level.HARD],
        (),
        {"half_minutes": "4", "referee": "strict", "defender_bonus": "2", "move_seconds": "10"},
        [with_a_timeout],
    ),
    "soccer-conceded": match(
        "soccer", [ANN], [BO], BRIEF | {"move_seconds": "0", "hints": "off"}, [with_a_concession]
    ),
    "soccer-even-clock": match("soccer", [ANN, Level.EASY], (), BRIEF | on("even_clock"), seed=7),
    "skate-equal-turns": match("skate", [ANN, BO], (), on("equal_turns", "beginner"), seed=7),
    "skate-return-leave": match("skate", [ANN], [BO, CY], {}, [with_a_return, with_a_leave]),
    "skate-beginner": match("skate", [ANN, Level.EASY], (), on("beginner") | {"order": "seats"}),
    "skate-full-tilt": match("skate", [ANN, BO], (), on("full_tilt") | {"weird": "off"}),
    "skate-first-to-10": match("skate", [ANN, Level.HARD], (), on("first_to_10"), seed=7),
    "skate-locked-down": match("skate", [ANN, BO], (), on("locked_down")),
    "skate-letters": match("skate", [ANN, BO, Level.NORMAL], (), on("letters")),
    "skate-real-return": match("skate", [ANN, YAMADA], [BO], REAL, [with_a_return]),
    "skate-real-judge": match(
        "skate", [ANN, BO, CY], (), REAL | on("letters") | {"confirm": "judge"}
    ),
    "skate-real-unconfirmed": match("skate", [ANN, BO], (), REAL | {"confirm": "none"}),
    "trivia-dealt-bots": match("trivia", [ANN, Level.EXPERT], (), SHORT, seed=7),
    "trivia-dealt-spare": match("trivia", [ANN], [BO], SHORT, [with_the_dealer_away], **OWN_DECK),
    "trivia-dealt-aloud": match(
        "trivia", [ANN], [ZOE], SHORT | {"answers": "aloud"}, [with_a_concession], **OWN_DECK
    ),
    "trivia-dealt-typed": match(
        "trivia",
        [ANN],
        [BO],
        SHORT | {"answers": "typed", "answer_seconds": "2"},
        [with_pawns, with_a_timeout, with_a_concession],
    ),
    "soccer-hints": match(
        "soccer", [ANN], [BO], BRIEF, [with_hints, with_a_concession], hints=True
    ),
    "skate-hints": match("skate", [ANN, Level.EXPERT], (), on("beginner"), [with_hints], seed=7),
}


async def record(log, plan, guests, incidents):
    with TemporaryDirectory() as folder:
        async with party_in(Path(folder)) as party:
            first = await (party.host if guests else party.play)(plan)
            tables = [first, *[await party.join(first, guest) for guest in guests]]
            if guests:
                first.start()
            await started(*tables)
            evening = Evening(party, tables)
            for incident in incidents:
                await incident(evening)
            await evening.play()
            shutil.copyfile(first.log_path, log)


def main():
    os.environ["SIDELINE_DISCOVERY"] = "off"
    for name, how in MATCHES.items():
        if not (log := FOLDER / f"{name}.jsonl").exists():
            asyncio.run(record(log, *how))
            print(f"recorded {log.name}")
    known = manifest()
    every = {log.name: facts(log) for log in sorted(FOLDER.glob("*.jsonl"))} | known
    rows = (f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in every.items())
    (FOLDER / MANIFEST).write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
