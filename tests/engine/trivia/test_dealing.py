"""A match that holds no cards: what it asks of a dealer, and how it goes on without one."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from attrs import evolve

from engine import BadSetup, Chance, Dealer, Holder, IllegalCommand, Level, Setup
from engine.game import HiddenDeck
from engine.trivia import Card
from engine.trivia.events import Asked, DeckChanged, Judged, Withdrawn
from engine.trivia.parts import CHOICES, FRONT, KEY, Choices, Front, HasChoices, Key
from engine.trivia.state import Drawing, Stake, ToRoll
from tests.engine.trivia.positions import TRIVIA, Match, deck, seats

OWN, SPARE = deck(("darts", "polo", "judo", "luge", "sumo")), deck()


def hide(cards, dealers=()):
    return HiddenDeck(tuple(Counter(card.category for card in cards).items()), dealers=dealers)


class Hidden(Match):
    """Seat 0 deals the match's own deck. Nothing is dealt until the test says so."""

    def __init__(self, turn=1, **options):
        setup = Setup(seats("ppp"), options, hidden=(hide(OWN, (0,)), hide(SPARE, (0, 1, 2))))
        self.state = evolve(TRIVIA.start(setup), phase=ToRoll(), pawns=(12, 12, 0), turn=turn)
        self.events, self.asked_for = [], []

    def deal(self):
        while isinstance(due := self.actor, Dealer):
            self.asked_for.append((due.part, due.sealed_for))
            part = TRIVIA.split((OWN, SPARE)[due.deck], due.card)[due.part]
            self.step(TRIVIA.deal(self.state, part if due.sealed_for is None else None))
        return self

    def dealt(self, *decks):
        return self.step(TRIVIA.set_dealt(self.state, tuple(n in decks for n in range(2))))


@pytest.mark.parametrize(
    ("answers", "parts"),
    [
        ("choice", [(FRONT, None), (CHOICES, None)]),
        ("typed", [(FRONT, None)]),
        ("aloud", [(FRONT, None), (KEY, 2)]),
    ],
)
def test_only_what_is_played_is_dealt_and_the_key_after_the_answer(answers, parts):
    match = Hidden(answers=answers, answer_seconds="10").roll(1)
    assert TRIVIA.clock(match.state) is None
    assert (match.deal().asked_for, match.state.question.key) == (parts, None)
    match.do(match.legal[0])
    assert (match.actor.part, match.actor.sealed_for, TRIVIA.clock(match.state)) == (
        KEY,
        None,
        None,
    )


@pytest.mark.parametrize("answers", ["choice", "typed", "aloud"])
def test_a_match_with_cards_deals_to_itself_by_the_same_rules(answers):
    def events(setup):
        rng, state = Random(1), TRIVIA.start(setup)
        while (actor := TRIVIA.actor(state)) is not None:
            if isinstance(actor, Dealer):
                assert setup.hidden
                state, more = TRIVIA.deal(state, TRIVIA.split(OWN, actor.card)[actor.part])
            elif isinstance(actor, Chance):
                state, more = TRIVIA.resolve(state, rng.randrange(actor.outcomes))
            else:
                state, more = TRIVIA.apply(state, TRIVIA.bot(state, Level.NORMAL, rng))
            yield from more

    setup = Setup(seats("ppb"), {"answers": answers})
    assert [*events(evolve(setup, cards=OWN))] == [*events(evolve(setup, hidden=(hide(OWN),)))]


@pytest.mark.parametrize("last", ["Di", "All of the above", "A and B"])
def test_neither_the_front_nor_the_choices_tell_which_choice_is_right(last):
    texts = ("Ann", "Bo", "Cy", last)
    cards = [Card("Who?", text, "golf", tuple(t for t in texts if t != text)) for text in texts]
    shown = [TRIVIA.split([card], 0)[:KEY] for card in cards]
    assert len({(f, c.shuffled, frozenset(c.last), c.last[-1:]) for f, c in shown}) == 1


def test_where_letters_are_pinned_the_answer_has_no_fixed_place():
    cards = [Card(f"{n}?", "Ann", "golf", ("Bo", "Cy", "A and B")) for n in range(30)]
    assert {TRIVIA.split(cards, n)[CHOICES].last.index("Ann") for n in range(30)} == {0, 1, 2}


@pytest.mark.parametrize(
    "parts",
    [
        [Front("\x1b[2J", HasChoices.NONE)],
        [Front("Who?", HasChoices.NEEDED), Choices(("Ann",))],
        [Front("Who?", HasChoices.NEEDED), Choices(("Ann",), ("Ann",))],
        [Front("Who?", HasChoices.NEEDED), Choices(tuple("abcdefg"))],
    ],
)
def test_a_part_that_cannot_be_played_is_refused(parts):
    match = Hidden().roll(1)
    for part in parts[:-1]:
        match.step(TRIVIA.deal(match.state, part))
    with pytest.raises(IllegalCommand, match="cannot be played"):
        TRIVIA.deal(match.state, parts[-1])


def test_a_key_must_be_one_of_the_choices():
    with pytest.raises(IllegalCommand, match="none of its choices"):
        TRIVIA.deal(Hidden().roll(1).deal().do("answer a").state, Key("something else"))


@pytest.mark.parametrize("piles", [(), (("a", 0),), (("a", 1), ("a", 1)), (("\n", 1),)])
def test_a_hidden_deck_needs_playable_piles(piles):
    with pytest.raises(BadSetup):
        TRIVIA.start(Setup(seats("pp"), hidden=(HiddenDeck(piles),)))


def test_if_the_reader_changes_the_question_becomes_typed():
    match = Hidden(answers="aloud").roll(1).deal()
    match.step(TRIVIA.reseat(match.state, 2, Holder.BOT))
    assert (match.actor, match.legal) == (1, ["answer <text>"])


@pytest.mark.parametrize(("category", "subject"), [(1, "football"), (4, "basketball")])
def test_with_no_dealer_a_category_draws_from_its_spare_pile(category, subject):
    match = Hidden().dealt(1)
    question = (
        match.step((match.state.then(Drawing(Stake(1, 1, 1), category)), ())).deal().state.question
    )
    assert (question.subject, question.spare, question.category) == (subject, True, category)
    assert match.dealt(0, 1).seen(DeckChanged) == [DeckChanged(1), DeckChanged(0)]
    assert match.state.question == question


@pytest.mark.parametrize("answers", ["choice", "typed", "aloud"])
def test_an_unanswered_question_that_loses_its_dealer_is_asked_afresh(answers):
    match = Hidden(answers=answers).roll(1).deal().dealt(1).deal()
    first, second = match.seen(Asked)
    assert (first.stake, first.question.spare, second.question.spare) == (second.stake, False, True)
    assert match.seen(Withdrawn) == [Withdrawn(1)]


@pytest.mark.parametrize("answers", ["choice", "typed"])
@pytest.mark.parametrize(("seat", "space"), [(1, 13), (0, 11)])
def test_an_answer_that_nobody_can_check_is_right_but_for_the_missing_dealer(answers, seat, space):
    match = Hidden(seat, answers=answers).roll(1).deal().do("answer a").dealt(1)
    assert (match.pawns[seat], match.seen(Judged)[0].question.key) == (space, None)


def test_a_verdict_that_needs_no_key_stands_without_one():
    match = Hidden(answer_seconds="10").roll(1).deal()
    assert match.step(TRIVIA.time_out(match.state)).dealt(1).pawns[1] == 11


def test_with_no_dealer_of_either_deck_the_table_waits():
    match = Hidden().roll(1).deal().dealt().do("answer a")
    assert (match.actor.part, match.seen(DeckChanged)) == (KEY, [DeckChanged(None)])
    assert match.dealt(0).deal().seen(Judged)[0].question.key


def asked(cards, categories, **more):
    match = Match(0, 0, cards=cards, **more)
    for category in categories:
        match.step((match.state.then(Drawing(Stake(0, 1, 1), category)), ()))
    return [event.question for event in match.seen(Asked)]


def test_no_card_comes_up_again_until_the_whole_deck_has():
    cards = deck(["tiny"], each=1) + deck(["large"], each=11)
    questions = asked(cards, [0] * 40)
    assert len({question.text for question in questions[:12]}) == 12
    assert [(q.subject, q.borrowed) for q in questions[:2]] == [("tiny", False), ("large", True)]
    assert all(one.text != other.text for one, other in pairwise(questions))


def test_a_deck_of_one_card_is_still_played():
    assert len(asked(deck(["tiny"], each=1), [0] * 3)) == 3


def test_in_revision_1_a_small_pile_repeats():
    cards = deck(["tiny"], each=1) + deck(["large"])
    assert {question.subject for question in asked(cards, [0] * 5, rules=1)} == {"tiny"}
