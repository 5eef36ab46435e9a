"""Turning the seed and the revealed secrets into outcomes, without modulo bias."""

from hashlib import blake2b
from itertools import count
from random import Random

_RANGE = 2**128


def outcome(source: str, counter: int, outcomes: int) -> int:
    """Derive the match's `counter`th outcome, from 0 to `outcomes - 1`."""
    fair = _RANGE - _RANGE % outcomes
    values = (_number(f"{source} {counter} {attempt}") for attempt in count())
    return next(value for value in values if value < fair) % outcomes


def seeded_bot(seed: str, commands: int) -> Random:
    """Make the random source for the bot that gives the next command of a seeded match."""
    return Random(_number(f"{seed} bot {commands}"))


def _number(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=16).digest())
