from random import Random

import pytest

from engine import Level, Refused
from netplay import read_log
from tests.logs.check import FOLDER
from tui.practice.match import PracticeMatch


@pytest.fixture
def recording():
    return read_log(FOLDER / "soccer-restarts.jsonl")


def go_on_from(recording, n):
    rng = Random(1)
    return PracticeMatch(
        recording.moments[: n + 1],
        dice=lambda position: rng.randrange(position.actor.outcomes),
        bot=lambda position: str(position.game.bot(position.state, Level.EASY, rng)),
    )


def first_decision(recording):
    return next(m.n for m in recording.moments[20:] if isinstance(m.position.actor, int))


def test_a_practice_goes_on_from_a_real_moment_and_leaves_its_recording_alone(recording):
    n, entries = first_decision(recording), recording.entries
    match = go_on_from(recording, n)
    for _ in range(30):
        match.play_bot()
    assert [moment.n for moment in match.recording.moments] == [*range(n + 31)]
    assert match.position.commands == recording.moments[n].position.commands + 30
    assert match.position.outcomes > recording.moments[n].position.outcomes
    assert recording.entries == entries


def test_a_refused_command_changes_nothing(recording):
    match = go_on_from(recording, first_decision(recording))
    before = match.position
    with pytest.raises(Refused):
        match.play("dismiss a1")
    assert match.position is before
