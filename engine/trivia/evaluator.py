"""Trivia's evaluator, whose value is the chance of winning.

It follows the rules exactly to the end of the turn, and takes the rest from `race.py`. A bot
answers at its level's odds. A person is taken to answer as a `normal` bot does at first, and then
more and more as they have in this match. No card is ever looked at.
"""

from collections.abc import Sequence
from copy import copy
from random import Random
from statistics import fmean
from typing import Self

from attrs import evolve, frozen

from engine.evaluator import Evaluator, Unit, Values
from engine.game import FACES, Event, Game
from engine.seats import Level, Seat
from engine.trivia import state as phases
from engine.trivia.commands import Ask, Dare, Move
from engine.trivia.events import Judged
from engine.trivia.questions import SHARES, SHARES_RIGHT
from engine.trivia.race import DARES_FROM, estimate_race
from engine.trivia.state import Stake, State
from engine.trivia.trumping import land

ASSUMED_ANSWERS = 8
"""A person's own answers weigh as much as the first guess at their skill once there are so many."""
TURNS_ROLLED_OUT = 8
_BLIND = 0.25
_SKILL_STEPS = 20

_STAKED = phases.Drawing | phases.Shuffling | phases.Dealing | phases.Asking
_CHOICES = phases.OnChallenge | phases.Defending | phases.Trumping


@frozen
class Record:
    """What is known of a seat's answers: its bot's level, or else how a person has done."""

    bot: Level | None = None
    right: int = 0
    asked: int = 0

    @property
    def skill(self) -> float:
        """The chance that the next answer is right."""
        if self.bot is Level.RANDOM:
            return _BLIND
        odds = SHARES_RIGHT[self.bot or Level.NORMAL] / SHARES
        if self.bot:
            return odds
        share = (self.right + odds * ASSUMED_ANSWERS) / (self.asked + ASSUMED_ANSWERS)
        return min(max(round(share * _SKILL_STEPS) / _SKILL_STEPS, _BLIND), 0.95)

    def plus(self, judged: Judged) -> "Record":
        if judged.bot:
            return evolve(self, bot=judged.bot)
        return Record(None, self.right + judged.right, self.asked + 1)


class TriviaEvaluator(Evaluator[State, Move]):
    version = 2
    unit = Unit.CHANCE
    marks = 0.02, 0.05, 0.10
    most_marked = 6
    has_knowledge = True

    def __init__(self, game: Game[State, Move], first: State, seats: Sequence[Seat]) -> None:
        super().__init__(game, first, seats)
        self.seats = seats
        self.rollouts = 240 if len(seats) == 2 else 120
        self._races: dict[object, Values] = {}
        self.records = [Record(seat.bot) for seat in seats]
        self.skills = [record.skill for record in self.records]

    def learn(self, events: Sequence[Event]) -> Self:
        answers = [e for e in events if isinstance(e, Judged) and not self.seats[e.seat].bot]
        if not answers:
            return self
        later = copy(self)
        later.records = [*self.records]
        for judged in answers:
            later.records[judged.seat] = later.records[judged.seat].plus(judged)
        later.skills = [record.skill for record in later.records]
        return later

    def shows_knowledge(self, events: Sequence[Event]) -> bool:
        return any(isinstance(event, Judged) for event in events)

    def evaluate(self, state: State) -> Values:
        phase = state.phase
        if isinstance(phase, _STAKED):
            skill = self.skills[phase.stake.seat]
            right, wrong = (self.evaluate(answer(state, phase.stake, r)) for r in (True, False))
            return [skill * a + (1 - skill) * b for a, b in zip(right, wrong, strict=True)]
        if isinstance(phase, _CHOICES | phases.Naming):
            return self.evaluate(self.game.apply(state, self.choose(state))[0])
        if isinstance(phase, phases.Opening):
            starts = (evolve(state, turn=seat) for seat in phase.contenders)
            races = (estimate_race(start, self.skills) for start in starts)
            return [*map(fmean, zip(*races, strict=True))]
        if isinstance(phase, phases.Over):
            return [float(seat == phase.winner) for seat in range(len(state.pawns))]
        position = state.turn, state.pawns, state.safes, *self.skills
        if position not in self._races:
            self._races[position] = estimate_race(state, self.skills)
        return self._races[position]

    def average_outcomes(self, state: State) -> Values:
        """Skip the outcomes of a draw, a shuffle and a bot's hidden guess, which are all alike."""
        if isinstance(state.phase, _STAKED):
            return self.evaluate(state)
        return super().average_outcomes(state)

    def list_candidates(self, state: State) -> Sequence[Move]:
        """List the choices of tactics, with one dare for them all. An answer is not a decision."""
        legal = self.game.legal(state) if isinstance(state.phase, _CHOICES) else ()
        return [move for move in legal if not (isinstance(move, Dare) and move.category)]

    def choose(self, state: State) -> Move:
        """Return the best command of one who must challenge, defend, trump or name a category."""
        candidates = self.list_candidates(state)
        return max(candidates, key=lambda move: self.weigh(state, move)) if candidates else Ask(0)

    def roll_out(self, state: State, rng: Random) -> Values:
        """Finish the turn and play some more. A turn's luck is fixed beforehand."""
        seeds = [rng.getrandbits(64) for _ in range(1 + TURNS_ROLLED_OUT)]
        if isinstance(state.phase, phases.ToRoll):  # The command itself ended the turn.
            del seeds[0]
        for seed in seeds:
            state = self._play_turn(state, *divmod(seed, len(FACES)))
        return self.evaluate(state)

    def _play_turn(self, state: State, knack: int, die: int) -> State:
        if isinstance(state.phase, phases.ToRoll):
            state = self.game.resolve(state.then(phases.Rolling()), die)[0]
        while not isinstance(phase := state.phase, phases.ToRoll | phases.Over):
            if isinstance(phase, _STAKED):
                right = knack % 1000 < 1000 * self.skills[phase.stake.seat]
                state = answer(state, phase.stake, right)
            else:
                state = self.game.apply(state, self._choose_quickly(state, knack))[0]
        return state

    def _choose_quickly(self, state: State, seed: int) -> Move:
        """Choose in a rollout. Among several rivals the best is slow to find, so a bot chooses."""
        if len(self.skills) == 2:
            return self.choose(state)
        seat = self.game.actor(state)
        assert isinstance(seat, int)
        level = Level.HARD if self.skills[seat] >= DARES_FROM else Level.EASY
        return self.game.bot(state, level, Random(seed))


def answer(state: State, stake: Stake, right: bool) -> State:
    """Return the state after a right or a wrong answer, with no card drawn."""
    start, end = state.pawns[stake.seat], state.outlook(stake)[not right]
    moved = state.with_pawn(stake.seat, end)
    return land(moved, stake.gain)[0] if end > start else moved.next_turn()
