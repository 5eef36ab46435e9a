"""Dealing at a simulated table: what the others can learn, and dealers who go at any point."""

import re
from base64 import b64decode

import pytest
from attrs import evolve

from engine import Dealer
from engine.trivia import Card
from engine.trivia.events import Asked, DeckChanged, Judged
from engine.trivia.state import Judging, Listening
from netplay import Free, Person, Plan, SharedDeck, codec
from netplay.keys import digest
from netplay.limits import MAX_ENTRY_BYTES
from netplay.log.recording import read_recording
from netplay.model.view import AbsenceReason
from netplay.protocol.core import effects
from netplay.protocol.core.dealer import DealerDecks, Offer
from tests.netplay.scenes import Scene, away, warnings
from tests.netplay.simulator.node import Node
from tests.netplay.simulator.promises import Promises
from tests.netplay.simulator.tables import OWN_CARDS, Player, built_in, seat, spectator
from tests.netplay.simulator.world import World

SECRETS = tuple(
    Card(
        f"<Q{n}?>",
        f"<R{n}>",
        f"pile {n % 3}",
        (f"<A{n}>", f"<Z{n}>"),
        (f"<S{n}>",),
        None,
        f"<N{n}>",
    )
    for n in range(150)
)
"""Each text is unique, and in brackets, so that a search can find them all."""


class Eavesdropper:
    """Searches every byte that the opener sends, and all that any other peer stores or is told."""

    def __init__(self, world, cards):
        self.world, self.cards, self.shown = world, cards, set()
        world.watchers.append(self.check)

    def check(self, node, effect):
        opener = self.world.nodes[0]
        if node is opener and not isinstance(effect, effects.Send):
            return
        if isinstance(effect, effects.SaveCards):
            seen = "".join(codec.encode(deck).decode() for deck in effect.decks)
        else:
            seen = repr((effect, getattr(effect, "moment", None) and effect.moment.state))
        found = set(re.findall(r"<[QRAZSN]\d+\??>", seen)) - self.shown
        if found:
            self.shown = self.allowed(opener.recording)
        assert found <= self.shown, f"{node.name} has {sorted(found - self.shown)[:3]} too early"

    def allowed(self, recording):
        """A question once drawn, its choices if they are played, and its key once answered."""
        texts = set()
        for moment in recording.moments if recording else ():
            if question := moment.state.question:
                card = next(card for card in self.cards if card.question == question.text)
                texts |= {card.question, *question.choices}
                if isinstance(moment.position.actor, Dealer):
                    texts |= {card.answer, *card.accept, card.note}
        return texts


def own_match(world, answers, cards=SECRETS, players=2):
    return seat(world, players, options={"board": "short", "answers": answers}, cards=cards)


@pytest.mark.parametrize("answers", ["choice", "typed", "aloud"])
def test_no_joiner_or_spectator_gets_an_unasked_card_or_an_answer_early(answers):
    world = World(1)
    spy = Eavesdropper(world, SECRETS)
    ann, bo = own_match(world, answers)
    viewer = spectator(world, bo)
    Player(ann), Player(bo)
    assert world.run(100_000, lambda: viewer.recording and viewer.recording.finished)
    asked = [e for m in viewer.recording.moments for e in m.events if isinstance(e, Asked)]
    assert 5 < len(asked) == sum("?" in text for text in spy.shown) < len(SECRETS)


def test_the_search_finds_a_deck_that_is_given_away(monkeypatch):
    monkeypatch.setattr(DealerDecks, "offer", lambda *_: Offer())
    world = World(1)
    Eavesdropper(world, SECRETS)
    own_match(world, "choice")
    with pytest.raises(AssertionError, match="too early"):
        world.run(1000)


def open_question(cards, answers="choice", **manner):
    scene = Scene(options={"answers": answers, "answer_seconds": "60"}, cards=cards, **manner)
    scene.until_a_clock_runs()
    return scene


def test_nothing_but_hashes_depends_on_which_choice_is_right():
    def overheard(right):
        texts = ("Ajax", "Porto", "Celtic")
        scene = open_question((Card("Who?", right, "x", tuple(t for t in texts if t != right)),))
        deal = scene.nodes[1].recording.moments[-1].entry.deal
        return [part.part for part in deal.parts], deal.sealed, len(codec.encode(deal))

    assert overheard("Ajax") == overheard("Porto") == overheard("Celtic")


def test_a_key_cannot_be_found_by_hashing_each_choice_with_the_salts_that_are_known():
    cards = (Card("Who?", "Ajax", "x", ("Porto",)),)

    def guessed(**manner):
        deal = open_question(cards, **manner).nodes[1].recording.moments[-1].entry.deal
        salts = {"", *(part.salt for part in deal.parts)}
        keys = (f'{{"answer":"{text}"}}' for text in deal.parts[1].part["shuffled"])
        return any(digest(f"{s}{key}".encode()) in deal.leaves for key in keys for s in salts)

    assert not guessed()
    assert guessed(shared_decks=lambda _: [SharedDeck("public, and so unsalted", cards)])


def test_only_the_reader_can_read_a_spoken_questions_key_and_its_length_tells_nothing():
    scene = open_question(SECRETS, "aloud")
    phase = scene.position.state.phase
    assert isinstance(phase, Listening)
    assert phase.readers_key is None
    views = [node.peer.view().private_state for node in scene.nodes]
    assert [view is not None for view in views] == [n == phase.reader for n in range(3)]
    answer = next(card.answer for card in SECRETS if card.question == phase.question.text)
    assert views[phase.reader].phase.readers_key.answer == answer
    assert len(b64decode(scene.nodes[0].recording.moments[-1].entry.deal.sealed)) == 2048 + 16
    reader = scene.nodes[phase.reader]
    reader.crash()
    reader.resume()
    scene.run(4000)
    assert reader.peer.view().private_state == views[phase.reader]


def test_a_typed_answer_that_is_the_cards_gets_its_verdict_as_an_entry_with_no_key_press():
    scene = open_question(SECRETS, "typed")
    card = next(card for card in SECRETS if card.question == scene.position.state.question.text)
    scene.writer_first()[0].do(lambda peer: peer.match.play(f"answer {card.answer}", None))
    scene.run(100)
    last = scene.nodes[0].recording.moments[-3:]
    assert [m.entry.cmd for m in last] == [f"answer {card.answer}", "deal", "verdict right"]
    assert isinstance(last[1].state.phase, Judging)


def test_the_largest_card_fits_an_entry():
    wide = [chr(0x1F300 + n) for n in range(60)]
    answers = [letter * 200 for letter in wide]
    card = Card(wide[0] * 1000, answers[0], "x", (), tuple(answers[1:51]), note=wide[1] * 1000)
    scene = open_question(
        (card, *(evolve(card, question=f"{n}{card.question[3:]}") for n in range(3))), "aloud"
    )
    assert scene.writer_first()[0].peer.view().private_state.phase.readers_key.note == card.note
    assert len({node.recording.head for node in scene.nodes}) == 1
    assert len(scene.nodes[0].recording.moments[-1].line) + 10 * 67 < MAX_ENTRY_BYTES


def test_everybody_deals_a_public_deck_and_only_the_opener_their_own():
    assert [deck.dealers for deck in Scene().position.header.decks] == [(0, 1, 2)]
    assert [d.dealers for d in Scene(cards=OWN_CARDS).position.header.decks] == [(0,), (0, 1, 2)]


def test_a_secret_deck_is_dealt_by_those_who_hold_it_with_fresh_salts_and_never_sent():
    def offered(game):
        return [*built_in(game), SharedDeck("quiz", SECRETS, b"the party's secret", "The host")]

    def table(seed):
        world, cards = World(seed), (*SECRETS[40::3], *SECRETS[:9], *built_in("trivia")[0].cards)
        cards = tuple(c for c in cards if c.category not in ("golf", "baseball"))
        server, guest, installed = (
            Node(world, name, shared_decks=decks)
            for name, decks in [("Server", offered), ("Guest", offered), ("Bo", built_in)]
        )
        server.do(lambda peer: peer.open(Plan("trivia", (Free(), Free()), {}, cards)))
        for node in (guest, installed):
            node.do(lambda peer, n=node.name: peer.join([server.address], [Person(n, n)]))
            world.run(500)
        assert installed.peer.view().lobby.brought_by == "The host"
        server.do(lambda peer: peer.opener.start())
        world.run(2000)
        assert guest.disk.cards[0].cards == cards
        assert "<" not in repr([deck.cards for deck in installed.disk.cards])
        return installed.recording.header.decks

    first, second = table(0), table(1)
    assert [deck.dealers for deck in first] == [(0, 1), (0, 1, 2)]
    assert first[0].root != second[0].root


def test_a_joiner_follows_a_change_of_deck_in_the_lobby():
    world = World(0)
    ann, bo = (Node(world, name, shared_decks=built_in) for name in ("Ann", "Bo"))
    ann.do(lambda peer: peer.open(Plan("trivia", (Person("Ann", "a"), Free()), {}, OWN_CARDS)))
    bo.do(lambda peer: peer.join([ann.address], [Person("Bo", "b")]))
    world.run(500)
    assert bo.peer.view().lobby.brought_by == "Ann"
    ann.do(lambda peer: peer.opener.set_cards(built_in("trivia")[0].cards[3:], frozenset({1}), ""))
    world.run(50)
    assert bo.peer.view().lobby.brought_by == ""
    ann.do(lambda peer: peer.opener.start())
    (deck,) = ann.recording.header.decks
    assert (deck.dealers, deck.met_numbers) == ((0, 1), {1})


def withhold(scene):
    """The opener stops dealing, and play goes on until it owes a card."""
    scene.nodes[0].peer.ctx.decks.restore("trivia", ())
    while not isinstance(scene.position.actor, Dealer):
        scene.move(scene.writer_first()[0])


def test_a_dealer_who_owes_a_card_for_five_seconds_is_away_and_no_clock_runs():
    scene = Scene(options={"answer_seconds": "1"}, cards=OWN_CARDS)
    _, bo, cy = scene.nodes
    withhold(scene)
    head = bo.recording.head
    assert not scene.run(4500, lambda: away(bo))
    scene.run(1500)
    view = bo.peer.view()
    assert (away(bo), bo.recording.head) == ({"Ann": AbsenceReason.OWES}, head)
    assert (view.loses_deck, view.has_spare) == (True, True)
    scene.agree(bo, cy)
    assert bo.recording.position.state.question.spare


def test_with_no_dealer_the_table_waits_and_lets_one_back_in():
    scene = Scene(cards=OWN_CARDS, shared_decks=lambda _: ())
    ann, bo, cy = scene.nodes
    ann.quit()
    scene.run(500)
    assert (bo.peer.view().loses_deck, bo.peer.view().has_spare) == (True, False)
    scene.agree(bo, cy)
    Player(bo), Player(cy)
    scene.run(90_000)
    assert isinstance(bo.recording.position.actor, Dealer)
    assert not away(bo)
    assert not away(cy)
    ann.resume()
    scene.play_to_the_end()


def test_a_dealer_that_has_lost_its_cards_says_so():
    scene = Scene(cards=OWN_CARDS)
    ann = scene.nodes[0]
    ann.crash()
    ann.disk.cards = ()
    ann.resume()
    assert warnings(ann) == ["this match's kept cards are lost or damaged, so you cannot deal them"]


def lose_the_dealer(answers, how, entry):
    """The dealer goes as another log reaches this entry. Return the phase that it went in."""
    world = World(0)
    ann, bo, cy = nodes = own_match(world, answers, OWN_CARDS, players=3)
    players = [Player(node, agrees=lambda _: True) for node in nodes]
    Promises(world, players)
    assert world.run(5000, lambda: bo.recording and bo.recording.entries >= entry)
    position = bo.recording.position
    if how == "dies":
        ann.crash()
    else:
        ann.do(lambda peer: peer.match.writer.request_leave(0))

    def judged_from_spare():
        events = (event for moment in bo.recording.moments for event in moment.events)
        return any(isinstance(event, Judged) and event.question.spare for event in events)

    assert world.run(30_000, judged_from_spare), (answers, how, entry)
    assert read_recording(bo.disk.log).damage is None
    assert sum(DeckChanged(1) in moment.events for moment in cy.recording.moments) == 1
    return type(position.state.phase).__name__


@pytest.mark.parametrize("how", ["dies", "leaves"])
@pytest.mark.parametrize(
    ("answers", "phases"),
    [
        ("choice", {"Choosing"}),
        pytest.param("typed", {"Typing"}, marks=pytest.mark.slow),
        pytest.param("aloud", {"Listening"}, marks=pytest.mark.slow),
    ],
)
def test_play_goes_on_whenever_the_only_dealer_goes(answers, phases, how):
    seen = {lose_the_dealer(answers, how, entry) for entry in range(2, 20)}
    assert seen >= {"ToRoll", "Dealing", "Revealing", *phases}
