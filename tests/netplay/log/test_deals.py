"""A dealer signs its own entries, so only the header's root stands between it and the cards."""

from base64 import b64encode

import pytest
from attrs import evolve

from engine import GAMES, Dealer
from engine.trivia.parts import KEY
from netplay.errors import BadEntry, Unreadable
from netplay.keys import Digest
from netplay.log import chain, deals, hash_tree
from netplay.log.deals import CommittedDeck, DeckCopy
from netplay.log.entries import OpenPart
from netplay.log.recording import read_recording
from tests.engine.trivia.positions import deck
from tests.netplay.logs import Log, signed

DECK = CommittedDeck(GAMES["trivia"], DeckCopy(deck(), Digest("ab" * 32)))
RECORD = evolve(DECK.record(()), dealers=(0,))


def dealt_log(answers="choice", **changes):
    options = GAMES["trivia"].settle({"answers": answers})
    return Log(**{"rules": 2, "cards": (), "decks": (RECORD,), "options": options} | changes)


def owing(key=False, answers="choice"):
    log = dealt_log(answers)
    while not (isinstance(due := log.position.actor, Dealer) and (due.part == KEY) == key):
        if isinstance(due, Dealer):
            log.write("deal", deal=DECK.make_deal(log.position, log.writer))
        else:
            log.write(str(log.position.game.legal(log.position.state)[0])).witness()
    return log


def refusal(log, change):
    """What `verify` says of the log once its dealer has signed a changed deal."""
    honest = log.draft("deal", deal=DECK.make_deal(log.position, log.writer))
    assert read_recording(log.data + signed(honest, log.writer).line).damage is None
    line = signed(evolve(honest, deal=change(honest.deal)), log.writer).line
    damage = read_recording(log.data + line + b"\n").damage
    assert damage.line == len(log.moments) + 1
    return damage.reason


def with_field(index, **fields):
    def change(deal):
        parts = list(deal.parts)
        parts[index] = evolve(parts[index], part=parts[index].part | fields)
        return evolve(deal, parts=tuple(parts))

    return change


@pytest.mark.parametrize(
    ("key", "change"),
    [
        (False, with_field(0, question="An easier one?")),
        (False, with_field(1, shuffled=["p", "q"])),
        (True, with_field(0, answer="x")),
        (True, with_field(0, accept=["anything"])),
        (True, lambda deal: evolve(deal, parts=(evolve(deal.parts[0], salt=""),))),
    ],
)
def test_a_changed_card_or_key_is_refused(key, change):
    assert refusal(owing(key), change).startswith("the card was changed")


def test_another_card_of_the_deck_is_refused():
    log = owing()
    state, position = log.position.state, log.position
    drawn = evolve(state.phase.drawn, number=state.phase.drawn.number ^ 1)
    state = state.then(evolve(state.phase, drawn=drawn))
    elsewhere = evolve(position, state=state, actor=position.game.actor(state))
    other = DECK.make_deal(elsewhere, log.writer)
    assert "not the one that was drawn" in refusal(log, lambda _: other)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda deal: evolve(deal, parts=deal.parts[:1]), "lacks a part"),
        (lambda deal: evolve(deal, parts=deal.parts * 2), "more of the card"),
        (lambda deal: evolve(deal, sealed="AAAA"), "more of the card"),
        (lambda deal: evolve(deal, path=deal.path[1:]), "not the one that was drawn"),
        (lambda deal: evolve(deal, leaves=(), path=()), "not the one that was drawn"),
        (lambda deal: evolve(deal, parts=(OpenPart([1]),)), "cannot be read"),
        (lambda _: None, "only a deal carries a card"),
    ],
)
def test_a_deal_has_exactly_what_is_owed(change, reason):
    assert reason in refusal(owing(), change)


def test_nothing_else_is_played_while_a_card_is_owed_and_none_is_dealt_unasked():
    log = owing()
    deal = DECK.make_deal(log.position, log.writer)
    with pytest.raises(BadEntry, match="not that peer's turn"):
        chain.write(log.position, log.keys[1], "deal", deal=deal)
    with pytest.raises(BadEntry, match="no card is owed"):
        log.write("deal", deal=deal).write("deal", deal=deal)


def test_the_reader_finds_out_a_sealed_key_that_is_not_the_cards():
    log = owing(answers="aloud")
    deal = DECK.make_deal(log.position, log.writer)
    reader = 1 - log.position.state.phase.stake.seat
    false = log.writer.seal(b'{"part":{"answer":"x"}}', log.keys[reader].key, log.position.head)
    for sealed, fault in [(b64encode(false).decode(), "was changed"), ("AAAA", "does not open")]:
        moment = chain.write(log.position, log.writer, "deal", deal=evolve(deal, sealed=sealed))
        with pytest.raises(BadEntry, match=fault):
            deals.read_sealed(moment.position, reader, log.keys[reader])


@pytest.mark.parametrize(
    "changes",
    [
        {"sideline": 1},
        {"rules": 1},
        {"cards": deck()},
        {"decks": (RECORD,) * 3},
        {"decks": (evolve(RECORD, dealers=()),)},
        {"decks": (evolve(RECORD, dealers=(0, 7)),)},
        {"decks": (evolve(RECORD, met="-1"),)},
        {"decks": (evolve(RECORD, piles=(("a", 2**50), ("b", 1 - 2**50))),)},
    ],
)
def test_a_header_with_unusable_decks_is_refused(changes):
    with pytest.raises(Unreadable):
        dealt_log(**changes)


@pytest.mark.parametrize("count", [1, 2, 3, 8, 9])
def test_a_path_proves_its_own_hash_at_its_own_place_alone(count):
    hashes = [Digest(f"{n + 1:064x}") for n in range(count)]
    tree = hash_tree.HashTree(hashes)
    for n, one in enumerate(hashes):
        proved = [
            at for at in range(count) if hash_tree.root_from(one, at, tree.path(n)) == tree.root
        ]
        assert proved == [n]
