"""A few of the simulator's seeds, and proof that it can fail. `make soak` runs many more."""

from collections import Counter

import pytest

from netplay.log import entries
from netplay.log.position import Position
from netplay.protocol.match.branch import Branch
from tests.netplay.simulator.schedule import check_coverage, simulate


@pytest.mark.parametrize("seed", range(12))
def test_the_promises_hold_under_faults_and_the_match_ends(seed):
    assert simulate(seed)


def test_a_seed_repeats():
    assert simulate(3) == simulate(3)


def test_a_run_whose_schedules_were_too_gentle_fails():
    with pytest.raises(AssertionError, match="no rival proposals, no return, no split, no crash"):
        check_coverage(Counter({"carry-on": 300}))


def first_failure():
    with pytest.raises(AssertionError, match=r"seed \d+") as caught:
        any(not simulate(seed) for seed in range(100))
    return str(caught.value)


def test_it_fails_without_the_signature_check(monkeypatch):
    monkeypatch.setattr(entries, "is_signed", lambda *_: True)
    assert "promise 1: two entries for one position" in first_failure()


def test_it_fails_without_the_sync_before_sending(monkeypatch):
    append = Branch.append
    monkeypatch.setattr(Branch, "append", lambda line, moment, own: append(line, moment, own=False))
    assert "sent before synced" in first_failure()


def test_it_fails_without_the_rule_that_everyone_present_signs(monkeypatch):
    signers = Position.signers
    monkeypatch.setattr(Position, "signers", lambda position, away: signers(position, away)[:1])
    assert "promise 2: a signature is missing" in first_failure()
