"""Dealing on real sockets and files."""

import asyncio
import stat

from attrs import evolve

import decks
from engine import Level
from netplay import Free, SharedDeck, Trouble, read_log
from tests.engine.trivia.positions import deck
from tests.netplay.tables import ANN, BO, finished, plan, started, trouble_of, until

OWN = deck(("darts", "polo"), each=40)


def own_plan(*seats, **more):
    return evolve(plan(*seats, **more), cards=OWN, deck="Ann's quiz")


def files_under(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


async def test_a_default_header_is_under_4_kb_with_six_players_and_every_card_met(party):
    cards = decks.load("trivia").cards
    people = [evolve(ANN, name=f"Player number {n}", player=f"{n:016}") for n in range(6)]
    manner = {"decks": lambda game: [SharedDeck(game, cards)]}
    whole = evolve(plan(people[0], *[Free()] * 5), cards=cards, met=frozenset(range(len(cards))))
    host = await party.host(whole, **manner)
    await started(host, *[await party.join(host, person, **manner) for person in people[1:]])
    assert [deck.dealers for deck in host.recording.header.decks] == [(0, 1, 2, 3, 4, 5)]
    assert len(host.log_path.read_bytes().splitlines()[0]) < 4000


async def test_only_the_dealers_private_files_hold_the_cards_that_were_not_asked(party):
    host = await party.host(own_plan(ANN, Free()), autoplay=Level.HARD)
    viewer, bo = await party.watch(host), await party.join(host)
    await started(host, bo, viewer)
    await until(bo, lambda: bo.view.to_act is not None)
    holders = [
        path for path in files_under(party.folder) if path.read_bytes().count(b"key polo") > 39
    ]
    assert [path.relative_to(party.folder).parts[:2] for path in holders] == [("Ann", "seats")]
    assert stat.S_IMODE(holders[0].stat().st_mode) == 0o600


async def test_a_dealer_resumes_with_no_deck_at_hand_and_forgets_the_cards_at_the_end(party):
    table = await party.play(own_plan(ANN, Level.HARD))
    await table.close()
    table = await party.resume("Ann", autoplay=Level.HARD, decks=lambda _: ())
    await finished(table)
    await table.close()
    assert read_log(table.log_path).damage is None
    assert not [*party.folder.rglob("*.cards")]


async def played(party, *guests, **more):
    """Ann, who brought the deck, and her guests, after a match between bots in their seats."""
    more |= {"autoplay": Level.HARD}
    host = await party.host(own_plan(ANN, *[Free()] * len(guests), seed=2), **more)
    tables = [host, *[await party.join(host, guest, **more) for guest in guests]]
    await finished(*tables)
    return tables


async def test_only_a_dealer_opens_the_rematch_and_with_fresh_salts(party):
    ann, bo = await played(party, BO)
    asking = asyncio.create_task(bo.rematch())
    await until(ann, lambda: ann.view.rematch == ("Bo",))
    again = [party.keep(await ann.rematch()), party.keep(await asking)]
    await started(*again)
    before, after = (table.recording.header for table in (ann, again[1]))
    assert (after.name_of(0), after.decks[0].piles) == ("Ann", before.decks[0].piles)
    assert after.decks[0].root != before.decks[0].root


async def test_with_no_dealer_left_the_rematch_offers_the_spare(party):
    ann, bo = await played(party, BO)
    await ann.close()
    again = party.keep(await bo.rematch())
    lobby = again.view.lobby
    assert (lobby.deck, lobby.brought_by, len(lobby.decks[0].piles)) == ("trivia", "", 4)


async def test_with_no_cards_at_all_there_is_no_rematch(party):
    ann, bo = await played(party, BO, decks=lambda _: ())
    await ann.close()
    assert await trouble_of(bo.rematch()) is Trouble.CLOSED
