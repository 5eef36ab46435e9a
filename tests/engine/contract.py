"""The properties that every game has. A game's tests inherit them from `GameContract`."""

import os
import pickle
import re
import subprocess
import sys
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Chance, Holder, IllegalCommand, Level, MalformedCommand
from engine.game import FREE_TEXT

RESERVED_WORDS = {
    *("start", "witness", "deal", "timeout", "back", "leave", "concede", "carry-on"),  # the log's
    *("board", "legal", "say", "pause", "unpause", "help", "rules", "quit"),  # plain mode's
}
MOST_STEPS = 100_000


def walk(game, setup, seed, whims=0.3):
    """Every state of one match, each with the events that led to it.

    Bots push the match along. A share of the steps are `whims`: any legal command, or a timeout.
    """
    rng = Random(seed)
    state, events = game.start(setup), ()
    for _ in range(MOST_STEPS):
        yield state, events
        actor = game.actor(state)
        if actor is None:
            return
        clock = game.clock(state)
        if isinstance(actor, Chance):
            state, events = game.resolve(state, rng.randrange(actor.outcomes))
        elif rng.random() >= whims:
            state, events = game.apply(state, game.bot(state, Level.EASY, rng))
        elif clock and clock.limit_ms is not None and rng.random() < 0.1:
            state, events = game.time_out(state)
        else:
            elapsed_ms = rng.randint(0, min(clock.limit_ms or 0, 9000)) if clock else None
            state, events = game.apply(state, rng.choice(game.legal(state)), elapsed_ms)
    raise AssertionError(f"the match did not end: seed {seed}, {setup.options}")


def is_listed(command, legal):
    if command in legal:
        return True
    templates = [str(listed) for listed in legal if FREE_TEXT in str(listed)]
    return any(str(command).startswith(text.removesuffix(FREE_TEXT)) for text in templates)


class GameContract:
    """Subclass as `TestSomething`, and give `game` and `any_setup`."""

    game = None
    matches = 12
    """How many seeded matches each property walks through."""
    states_per_match = 40
    """How many of a match's states the costly properties look at."""

    def any_setup(self, rng):
        """Any valid `Setup`, drawn from `rng`, for a match that ends soon."""
        raise NotImplementedError

    def walks(self):
        for seed in range(self.matches):
            setup = self.any_setup(Random(seed))
            yield setup, [state for state, _ in walk(self.game, setup, seed)]

    @pytest.fixture(scope="class")
    def samples(self):
        """(setup, state) from all through the matches, with their first and last states."""
        rng = Random(0)
        return [
            (setup, state)
            for setup, states in self.walks()
            for state in [states[0], states[-1], *rng.choices(states, k=self.states_per_match)]
        ]

    @pytest.fixture(scope="class")
    def commands(self, samples):
        """Commands that were legal somewhere, some of each kind."""
        by_kind = {}
        for _, state in samples:
            for command in self.game.legal(state):
                by_kind.setdefault(type(command), {})[command] = None
        rng = Random(0)
        return [c for kind in by_kind.values() for c in rng.sample([*kind], min(len(kind), 25))]

    def test_a_match_ends_and_only_then_has_winners(self):
        for setup, states in self.walks():
            assert self.game.actor(states[-1]) is None
            assert set(self.game.winners(states[-1])) <= set(range(len(setup.seats)))
            assert not any(map(self.game.winners, states[:-1]))

    def test_there_are_legal_commands_exactly_when_a_seat_acts(self, samples):
        for setup, state in samples:
            actor, legal = self.game.actor(state), self.game.legal(state)
            assert bool(legal) == isinstance(actor, int)
            assert len(set(legal)) == len(legal)
            assert not legal or actor in range(len(setup.seats))

    def test_each_listed_command_applies(self, samples):
        rng = Random(0)
        for _, state in samples:
            legal = self.game.legal(state)
            for command in rng.sample(legal, min(len(legal), 30)):
                after, events = self.game.apply(state, command)
                assert after != state or events

    def test_any_other_command_is_refused_and_changes_nothing(self, samples, commands):
        for _, state in samples:
            before, legal = repr(state), set(self.game.legal(state))
            for command in commands:
                if not is_listed(command, legal):
                    with pytest.raises(IllegalCommand, match=r"\w+ \w+"):
                        self.game.apply(state, command)
            assert repr(state) == before

    def test_command_text_round_trips(self, commands):
        for command in commands:
            assert self.game.parse(str(command)) == command
            assert self.game.parse(f"  {command} ".replace(" ", "  ")) == command

    def test_command_text_fits_its_pattern_and_takes_no_reserved_word(self, commands):
        for command in commands:
            assert re.fullmatch(re.sub("<[^>]+>", ".+", command.pattern), str(command))
            assert str(command).split()[0] not in RESERVED_WORDS

    def test_any_text_is_a_command_or_is_malformed(self, commands):
        words = sorted({word for command in commands for word in str(command).split()})

        @given(st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=4).map(" ".join))
        def check(text):
            try:
                command = self.game.parse(text)
            except MalformedCommand:
                return
            assert self.game.parse(str(command)) == command

        check()

    def test_the_same_inputs_give_the_same_states_in_any_process(self):
        setup = self.any_setup(Random(1))
        script = (
            "import itertools, pickle, sys; from tests.engine.contract import walk;"
            "steps = itertools.islice(walk(*pickle.load(sys.stdin.buffer), 1), 300);"
            "print(ascii(list(steps)))"
        )
        there = subprocess.run(
            [sys.executable, "-c", script],
            input=pickle.dumps((self.game, setup)),
            env={**os.environ, "PYTHONHASHSEED": "12345"},
            capture_output=True,
            check=True,
        )
        here = ascii(list(islice(walk(self.game, setup, 1), 300)))
        assert there.stdout.decode().strip() == here

    def test_every_bot_gives_a_legal_command_and_repeats_it(self, samples):
        acting = [state for _, state in samples if self.game.legal(state)]
        for state in Random(0).sample(acting, 15):
            for level in Level:
                command = self.game.bot(state, level, Random(7))
                assert command.for_bots != is_listed(command, self.game.legal(state))
                self.game.apply(state, self.game.parse(str(command)))
                assert command == self.game.bot(state, level, Random(7))

    def test_time_runs_out_exactly_when_a_clock_has_a_limit(self, samples):
        for _, state in samples:
            clock = self.game.clock(state)
            assert clock is None or self.game.legal(state)
            if clock and clock.limit_ms is not None:
                assert self.game.time_out(state)[0] != state
            else:
                with pytest.raises(IllegalCommand):
                    self.game.time_out(state)

    def test_a_seat_can_change_hands_at_any_moment(self, samples):
        rng = Random(0)
        for setup, state in samples:
            if self.game.actor(state) is None:
                continue
            bots = self.game.allows_bots(self.game.settle(setup.options))
            seat = rng.randrange(len(setup.seats))
            state, _ = self.game.reseat(state, seat, Holder.BOT if bots else Holder.NOBODY)
            actor = self.game.actor(state)
            assert bool(self.game.legal(state)) == isinstance(actor, int)
            assert bots or actor != seat

    def test_one_of_two_sides_can_concede_at_any_moment(self, samples):
        duels = [state for _, state in samples if len(self.game.sides(state)) == 2]
        assert duels
        for state in duels:
            if self.game.actor(state) is not None:
                losers, winners = self.game.sides(state)
                state, _ = self.game.concede(state, losers[0])
                assert (self.game.actor(state), self.game.winners(state)) == (None, winners)
