"""What a table's listing says, and who counts as watching."""

import netplay
from netplay import Listing, Score
from netplay.discovery.mdns import from_text, to_text
from netplay.limits import MAX_NAME_LENGTH, MAX_SEATS
from tests.netplay.tables import ANN, BO, CODE, finished, plan, until


def count_entries(recording):
    return Score(("Ann",), (recording.entries,), over=recording.finished)


async def test_every_peer_knows_the_spectators_by_name_but_not_those_in_the_background(party):
    ann, bo = await party.match(BO)
    await party.watch(ann, "Cy")
    di = await party.watch(bo, "Di", background=True)
    await until(di, lambda: di.view.watchers == ("Cy",))
    assert (bo.view.watching, di.log_path) == (1, None)
    di.set_background(False)
    await until(ann, lambda: ann.view.watchers == ("Cy", "Di"))
    assert (ann.listing.players, ann.listing.watching) == (("Ann", "Bo"), 2)
    assert [*party.folder.glob("Di/matches/*")] == []


async def test_a_match_at_one_peer_can_be_watched_and_its_result_stays_listed(party):
    manner = party.manner("Ann", score=count_entries)
    table = party.keep(await netplay.play(plan(ANN, BO), manner, CODE))
    fan = await party.watch(table)
    await until(table, lambda: table.view.watchers)
    assert table.listing.score == count_entries(table.recording)
    await table.leave(1)
    await finished(table, fan)
    assert table.listing.score.over


def announce(listing):
    record = {key.encode(): value.encode() for key, value in to_text(listing).items()}
    assert max(len(key) + 1 + len(value) for key, value in record.items()) <= 255
    return from_text(record)


def test_the_lans_record_carries_the_score_and_has_room_for_any_names():
    score = Score(("Ann", "山田"), (2, 1), "41'", "Goal for Ann's 7: 2-1", 90)
    about = "id", "soccer", "Ann", 0, True, False, ("192.0.2.1:7447",)
    listing = Listing(*about, ("Ann", "山田"), score, 3, ("Cy", "Di"))
    assert announce(listing) == listing
    names = ("山" * MAX_NAME_LENGTH,) * MAX_SEATS
    crowded = announce(Listing(*about, names, Score(names, (1,) * MAX_SEATS), 99, names))
    assert (crowded.players[0], crowded.score.sides[0], crowded.watching) == (
        names[0],
        names[0],
        99,
    )


async def test_a_spectator_follows_a_rematch_that_starts_at_once(party):
    table = party.keep(await netplay.play(plan(ANN, BO), party.manner("Ann"), CODE))
    fan = await party.watch(table)
    await table.leave(1)
    await finished(table, fan)
    again = party.keep(await table.rematch())
    assert party.keep(await fan.rematch()).make_listing().id == again.listing.id
