"""Neither peer can know a roll beforehand or steer it, and anyone can check it."""

from collections import Counter
from hashlib import blake2b

from attrs import evolve

from netplay.log import chain, dice
from netplay.log.recording import read_recording
from tests.netplay.logs import Log, signed


def test_the_derivation_is_the_one_in_the_manual():
    log = Log().write("roll").witness()
    caller, witness = (moment.entry for moment in log.moments[-2:])
    text = f"seed {caller.reveal} {witness.reveal} {log.moments[-2].position.outcomes} 0"
    assert witness.chance[0] == int(blake2b(text.encode(), digest_size=16).hexdigest(), 16) % 6


def test_the_faces_are_equally_likely():
    counts = Counter(dice.outcome("source", counter, 6) for counter in range(12_000))
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(6)) < 15.1  # p = 0.01


def test_there_is_no_modulo_bias():
    outcomes = 3 * 2**126  # Plain modulo would put half of all draws in the lowest third.
    low = sum(dice.outcome("source", n, outcomes) < outcomes // 3 for n in range(3000))
    assert 900 < low < 1100


def test_a_command_holds_no_outcome_and_the_next_peer_is_its_witness():
    log = Log(3)
    author = log.position.writer
    log.write("roll")
    assert (log.moments[-1].entry.chance, log.position.writer) == ((), (author + 1) % 3)


def test_nothing_that_either_peer_may_choose_changes_the_roll():
    rolls = set()
    for digit in "0123456789":
        log = Log()
        log.add(signed(evolve(log.draft("roll"), commit=digit * 64), log.writer))
        witness = evolve(log.draft("witness"), commit=digit * 64)
        rolls.add(chain.advance(log.position, signed(witness, log.writer)).entry.chance)
    assert len(rolls) == 1


def test_each_peers_secret_has_a_hand_in_the_roll():
    base = ("seed", "caller", "witness")
    sources = [" ".join(base), "seed other witness", "seed caller other", "other caller witness"]
    assert len({dice.outcome(source, 0, 2**40) for source in sources}) == 4


def test_a_lone_peer_needs_no_witness_and_its_rolls_count_as_unwitnessed():
    recording = read_recording(Log(1, bots=1).play().data)
    assert "witness" not in {moment.entry.cmd for moment in recording.moments[1:]}
    assert recording.unwitnessed_rolls == recording.rolls > 0


def test_a_seeded_match_follows_from_the_seed_alone():
    def rolls(**more):
        return [moment.entry.chance for moment in Log(seeded=True, **more).play().moments[1:]]

    assert rolls(salt=1) == rolls(salt=2) != rolls(salt=1, seed="other")


def test_a_pending_roll_passes_to_the_next_witness():
    log = Log(3)
    author = log.position.writer
    log.write("roll").carry_on((author + 1) % 3)
    assert log.position.writer == (author + 2) % 3
    assert not log.witness().moments[-1].unwitnessed


def test_a_pending_roll_with_no_witness_left_is_counted_as_unwitnessed():
    log = Log()
    log.write("roll").carry_on(log.position.writer).witness()
    recording = read_recording(log.data)
    assert (recording.carry_ons, recording.unwitnessed_rolls) == (1, 1)
