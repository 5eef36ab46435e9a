"""Whole trivia matches between bots, thousands a second, with no evaluator.

Each position's turn is played out once by the rules and the bots, in every way that it can go. A
match is then a walk from position to position.
"""

from bisect import bisect
from itertools import accumulate
from random import Random

from attrs import evolve

from engine import GAMES, Level
from engine.trivia import state as phases
from engine.trivia.bots import CHANCE_OF_RIGHT
from engine.trivia.evaluator import answer

TRIVIA = GAMES["trivia"]
BLIND = 0.25
MOST_SAFES = 2
"""A bot's further Safe cards are dropped, or there would be too many positions."""


class TriviaChain:
    def __init__(self, *levels):
        self.levels, self.turns = levels, {}

    def compare(self, mistake, rollouts):
        """Return, for each rollout, how many more wins the best command brought: -1, 0 or 1."""
        best, played = (
            self._tabulate(TRIVIA.apply(mistake.state, command)[0])
            for command in (mistake.best, mistake.played)
        )
        seat, state = mistake.seat, mistake.state
        return [
            (self._walk(state, best, Random(n)) == seat)
            - (self._walk(state, played, Random(n)) == seat)
            for n in range(rollouts)
        ]

    def _walk(self, like, turn, rng):
        """Play from a tabulated turn to the end, and return the winner."""
        while not isinstance(position := turn[1][bisect(turn[0], rng.random())], int):
            if position not in self.turns:
                seat, pawns, safes = position
                start = evolve(like, phase=phases.Rolling(), turn=seat, pawns=pawns, safes=safes)
                self.turns[position] = self._tabulate(start)
            turn = self.turns[position]
        return position

    def _tabulate(self, state):
        chances, ends = zip(*self._list_ends(state, 1), strict=True)
        return [*accumulate(chances[:-1])], ends

    def _list_ends(self, state, chance):
        """Yield each way that the turn can end, with its chance: a winner, or the next position."""
        match phase := state.phase:
            case phases.Over():
                yield chance, phase.winner
            case phases.ToRoll():
                safes = tuple(min(held, MOST_SAFES) for held in state.safes)
                yield chance, (state.turn, state.pawns, safes)
            case phases.Drawing(stake):
                skill = CHANCE_OF_RIGHT.get(self.levels[stake.seat], BLIND)
                yield from self._list_ends(answer(state, stake, True), chance * skill)
                yield from self._list_ends(answer(state, stake, False), chance * (1 - skill))
            case _:
                for after in (ways := self._list_ways_on(state)):
                    yield from self._list_ends(after, chance / len(ways))

    def _list_ways_on(self, state):
        if isinstance(state.phase, phases.Rolling):
            return [TRIVIA.resolve(state, die)[0] for die in range(6)]
        level = self.levels[TRIVIA.actor(state)]
        moves = (
            TRIVIA.legal(state) if level is Level.RANDOM else [TRIVIA.bot(state, level, Random(0))]
        )
        return [TRIVIA.apply(state, move)[0] for move in moves]
