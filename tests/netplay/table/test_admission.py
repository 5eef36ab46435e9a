"""A party's table after the party's code has changed, and the passes that still open it."""

import pytest
from attrs import evolve

import netplay
from netplay import Free, Trouble
from netplay.frontend import PartyAccess, Pass
from tests.netplay.tables import ANN, CODE, CY, plan, started, trouble_of, until

PASS_CODE, NEW_CODE = "PASS0123456789", "NEW12345"


class Venue:
    """The part of a party that netplay sees: its directory for passes, and one guest's table."""

    async def open(self, party):
        self.directory = await netplay.Directory.open("127.0.0.1:0", PASS_CODE, self.list_tables)
        self.directory.party_pass = Pass(PASS_CODE, (), self.directory.addresses)
        self.directory.codes = lambda: {self.ann.listing.id: CODE}
        self.access = PartyAccess("party", "TESTC0DE", 1, self.directory.party_pass)
        self.ann = await party.host(plan(ANN, Free()), party=self.access)

    def list_tables(self):
        return [self.ann.listing]

    async def change_code(self, *others):
        self.access = evolve(self.access, code=NEW_CODE, issued=2)
        self.ann.follow_party(self.access)
        self.ann.say("sent after the news")
        for table in others:
            await until(table, lambda t=table: t.chat)


@pytest.fixture
async def venue(party):
    venue = Venue()
    await venue.open(party)
    yield venue
    venue.directory.close()


async def test_the_old_code_alone_opens_no_peer_of_the_table(party, venue):
    bo = await party.join(venue.ann)
    await started(venue.ann, bo)
    await venue.change_code(bo)
    assert bo.party_id == "party"
    for peer in (venue.ann, bo):
        assert await trouble_of(party.watch(peer, "Removed")) is Trouble.CODE
    assert not (party.folder / "Removed" / "passes.json").exists()


async def test_a_lobby_gives_no_seat_for_the_old_code(party, venue):
    await venue.change_code()
    assert await trouble_of(party.join(venue.ann, CY)) is Trouble.CODE
    assert (await party.join(venue.ann, party=venue.access)).view.seats == (1,)


async def test_a_ticket_still_works_and_its_peer_still_refuses_the_old_code(party, venue):
    bo = await party.join(venue.ann)
    await started(venue.ann, bo)
    await venue.change_code(bo)
    await bo.close()
    bo = await party.resume("Bo")
    assert await trouble_of(party.watch(bo, "Removed")) is Trouble.CODE
    await bo.reach(30)


async def test_whoever_was_let_in_keeps_a_pass(party, venue):
    await (await party.watch(venue.ann, "TV")).close()
    assert (party.folder / "TV" / "passes.json").stat().st_mode & 0o777 == 0o600
    await venue.change_code()
    assert (await party.watch(venue.ann, "TV")).view.lobby.opener == "Ann"


async def test_a_rematch_is_the_partys_too_and_admits_its_players(party, venue):
    bo = await party.join(venue.ann)
    await started(venue.ann, bo)
    await venue.change_code(bo)
    (party.folder / "Bo" / "passes.json").unlink()
    await venue.ann.leave(0)
    await until(bo, lambda: bo.recording.finished)
    again = party.keep(await bo.rematch())
    assert await trouble_of(party.watch(again, "Removed")) is Trouble.CODE
    await started(again, party.keep(await venue.ann.rematch()))


async def test_a_guest_who_resumes_after_the_code_has_changed_refuses_the_old_one(party, venue):
    bo = await party.join(venue.ann)
    await started(venue.ann, bo)
    await venue.ann.close()
    ann = await party.resume("Ann", party=evolve(venue.access, code=NEW_CODE, issued=2))
    assert await trouble_of(party.watch(ann, "Removed")) is Trouble.CODE
    assert not (party.folder / "Removed" / "passes.json").exists()
