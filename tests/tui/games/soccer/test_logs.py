"""The signed logs in tests/logs. They were written by `sideline`, and are never edited."""

from engine.soccer import events
from engine.soccer.phases import Ending
from engine.soccer.state import Kick
from netplay import read_log
from tests.logs.check import FOLDER


def happened(name, kind):
    recording = read_log(FOLDER / f"soccer-{name}.jsonl")
    assert recording.finished
    assert recording.damage is None
    return [e for moment in recording.moments for e in moment.events if isinstance(e, kind)]


def test_a_recorded_match_has_every_restart():
    assert {event.kick for event in happened("restarts", events.Awarded)} == set(Kick)


def test_a_recorded_match_has_a_penalty_kick_and_a_red_card():
    assert happened("red-card", events.PenaltyAwarded)
    assert happened("red-card", events.SentOff)


def test_a_recorded_match_of_two_pairs_at_two_peers_ends_in_a_shoot_out():
    [ended] = happened("shoot-out", events.Ended)
    assert ended.ending is Ending.SHOOT_OUT
    header = read_log(FOLDER / "soccer-shoot-out.jsonl").header
    assert (len(header.seats), len(header.peers), header.seeded) == (4, 2, False)
