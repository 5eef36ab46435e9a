"""What may follow what in a log."""

import pytest
from attrs import evolve

from engine import Holder
from netplay.errors import BadEntry
from netplay.keys import Identity
from netplay.log.entries import Leaving
from tests.netplay.logs import Log, signed

STRANGER = Identity(b"s" * 32)


def refused(log, sealed, reason):
    with pytest.raises(BadEntry, match=reason) as caught:
        log.add(sealed)
    return caught.value.signers


def test_entry_one_is_the_openers_start():
    log = Log(started=False)
    start = log.draft("start")
    refused(log, signed(evolve(start, cmd="roll"), log.keys[0]), "had to be 'start'")
    refused(log, signed(evolve(start, by=1), log.keys[1]), "not that peer's turn")
    refused(log, signed(log.proposal(1), log.keys[0]), "begins with the opener's start")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cmd": "take safe"}, "a turn starts with a roll"),
        ({"cmd": "fly"}, "no trivia command"),
        ({"cmd": "ROLL"}, "not spelled as the log spells it"),
        ({"cmd": "timeout"}, "no clock is running"),
        ({"cmd": "witness"}, "no trivia command"),
        ({"cmd": "back"}, "carry a request"),
        ({"ms": 5}, "does not fit the clock"),
        ({"chance": (5,)}, "dice are not those"),
        ({"reveal": "0" * 64}, "not the one that its author committed to"),
    ],
)
def test_a_signed_entry_that_breaks_a_rule_is_refused_and_its_author_named(change, reason):
    log = Log()
    sealed = signed(evolve(log.draft("roll"), **change), log.writer)
    assert refused(log, sealed, reason) == (log.position.writer,)


def test_only_the_peer_that_holds_the_acting_seat_may_write():
    log = Log()
    other = 1 - log.position.writer
    sealed = signed(evolve(log.draft("roll"), by=other), log.keys[other])
    assert refused(log, sealed, "not that peer's turn") == (other,)


@pytest.mark.parametrize(
    ("change", "reason"), [({}, "forged"), ({"by": 2}, "no seat"), ({"by": -1}, "no seat")]
)
def test_a_strangers_entry_blames_no_player(change, reason):
    log = Log()
    assert refused(log, signed(evolve(log.draft("roll"), **change), STRANGER), reason) == ()


def test_an_entry_cannot_be_replayed():
    log = Log()
    roll = signed(log.draft("roll"), log.writer)
    refused(log.add(roll).witness(), roll, "does not follow")


def test_the_time_taken_is_within_the_clock():
    log = Log()
    while not log.position.game.clock(log.position.state):
        log.play(1)
    for ms in (-1, 30_001):
        refused(log, signed(evolve(log.draft("answer a"), ms=ms), log.writer), "fit the clock")
    assert log.write("answer a", 30_000).moments[-1].entry.ms == 30_000


def test_nothing_follows_the_end():
    log = Log().play()
    refused(log, signed(log.proposal(1), log.keys[0]), "the match is over")


def test_a_carry_on_needs_every_peer_that_it_does_not_name():
    log = Log(3)
    for signers in ([0], [1, 0], [0, 0], [0, 2], [0, 1, 2]):
        refused(log, signed(log.proposal(2), *(log.keys[n] for n in signers)), "signature")
    assert log.carry_on(2).position.present == (0, 1)


def test_a_carry_on_names_only_peers_in_the_match_and_raises_the_round():
    log = Log(3).carry_on(2, round_=5)
    refused(log, signed(log.proposal(1, 2), log.keys[0]), "in the match, in order")
    refused(log, signed(log.proposal(1, round_=5), log.keys[0]), "round must be above")


def test_bots_take_an_absent_peers_seats_and_the_first_signer_runs_them():
    log = Log(3, bots=1).carry_on(0)
    assert log.position.holders == (Holder.BOT, Holder.PERSON, Holder.PERSON, Holder.BOT)
    writers = {m.position.writer for m in log.play().moments[3:] if m.position.actor in (0, 3)}
    assert writers == {1}


def test_a_peer_comes_back_only_by_its_own_request_which_serves_once():
    log = Log(3).carry_on(2)
    request = log.return_of(2)
    with pytest.raises(BadEntry, match="did not ask"):
        log.write("back", back=evolve(request, commit="0" * 64))
    assert log.write("back", back=request).position.present == (0, 1, 2)
    with pytest.raises(BadEntry, match="did not ask"):
        log.carry_on(2).write("back", back=request)
    assert log.write("back", back=log.return_of(2)).play().position.finished


def test_nobody_comes_back_while_chance_is_pending():
    log = Log(3).carry_on(2).write("roll")
    with pytest.raises(BadEntry, match="had to be 'witness'"):
        log.write("back", back=log.return_of(2))


def test_a_seat_is_left_only_by_its_own_request_and_only_once():
    log = Log(3)
    with pytest.raises(BadEntry, match="did not ask"):
        log.write("leave", leave=Leaving(1, log.keys[0].sign(Leaving.statement(1))))
    assert log.write("leave", leave=log.leaving_of(1)).position.present == (0, 2)
    with pytest.raises(BadEntry, match="cannot be left"):
        log.write("leave", leave=log.leaving_of(1))


def test_the_last_person_among_bots_cannot_hand_over_but_can_concede_to_one():
    log = Log(1, bots=2)
    with pytest.raises(BadEntry, match="cannot be left"):
        log.write("leave", leave=log.leaving_of(0))
    log = Log(1, bots=1)
    position = log.write("leave", leave=log.leaving_of(0)).position
    assert position.game.winners(position.state) == (1,)
