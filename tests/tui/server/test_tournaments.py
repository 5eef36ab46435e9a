"""A party's tournament, with the server and the installed players in this process."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from attrs import evolve

import netplay
from engine import Level, Refused
from netplay import Manner, Person, read_log
from netplay.frontend import ask_party, codec
from tui.launch import planning
from tui.launch.requests import Serve
from tui.library.endings import store_ending
from tui.server import tournaments
from tui.server.host_tables import find_person, find_tables_home
from tui.server.offered_decks import load_deck
from tui.server.serving import open_party
from tui.storage.paths import CannotStore, party_folder, party_matches
from tui.tournament import changes, files
from tui.tournament import planning as tournament_planning
from tui.tournament.overview import Phase, Status
from tui.tournament.questions import Answer, LogPage, Question, SignUp
from tui.tournament.record import Format, Settings, Void

pytestmark = pytest.mark.slow

CODE = "PARTY234"
ANN, BO = Person("Ann", "ann-id"), Person("Bo", "bo-id")
QUICK = Settings("skate", Format.KNOCKOUT, {"beginner": "on"})


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(tournaments, "TICK_S", 0.05)
    monkeypatch.setattr(tournament_planning, "CALL_SECONDS", range(1, 3601))


@asynccontextmanager
async def serve(*entrants, settings=QUICK, **flags):
    async with open_party(Serve(listen="127.0.0.1:0", code=CODE, pace=0, **flags)) as server:
        if entrants:
            await server.tournaments.open(settings)
            for entrant in entrants:
                server.tournaments.require().enter(entrant)
            await server.tournaments.require().begin()
        yield server


async def until(condition):
    async with asyncio.timeout(60):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


async def sit(server, person, folder, **manner):
    def find_table():
        for one in server.host_tables:
            if person.name in one.awaited:
                return one.table
        return None

    table = await until(find_table)
    manner = Manner(home=folder / person.name, decks=planning.shared_decks, **manner)
    return await netplay.join(table.addresses, CODE, person, manner)


async def finish(server):
    await until(lambda: server.tournaments.overview.phase is Phase.OVER)
    return server.tournaments.overview


async def begin_match(server, folder):
    table = await sit(server, ANN, folder)
    await until(lambda: server.tournaments.overview.fixtures[0].status is Status.PLAYING)
    return table


async def ask(server, home, **question):
    text = codec.encode(Question(**question)).decode()
    answer = await ask_party(server.address.addresses[0], CODE, text, home)
    return codec.decode(answer.encode(), Answer)


async def test_tables_run_at_once_and_each_result_is_its_logs(tmp_path):
    async with serve(ANN, BO, Level.EASY, Level.EASY) as server:
        await until(
            lambda: sorted(n for one in server.host_tables for n in one.awaited) == ["Ann", "Bo"]
        )
        server.tournaments.sign_up(BO, entering=False)
        table = await sit(server, ANN, tmp_path, autoplay=Level.NORMAL)
        await table.until(lambda: table.recording and table.recording.finished)
        server.tournaments.sign_up(ANN, entering=False)
        overview = await finish(server)
        await table.close()
    first = overview.fixtures[0]
    recording = read_log(files.find_log(party_folder(), first.log))
    assert recording.header.names == ("Ann", "Easy bot 2")
    assert (recording.header.options["equal_turns"], recording.header.hints) == ("on", False)
    assert first.scores == recording.position.state.scores
    stored = files.load(files.list_files(party_folder())[0])
    assert stored == server.tournaments.organiser.tournament


async def test_a_heat_goes_ahead_without_whoever_does_not_turn_up():
    settings = evolve(QUICK, format=Format.LEAGUE, heats=True, call_s=1)
    async with serve(ANN, Level.EASY, Level.HARD, settings=settings) as server:
        (heat,) = (await finish(server)).fixtures
    assert (heat.note, heat.scores.count(None)) == ("Ann did not turn up", 1)
    assert sorted(read_log(party_matches() / heat.log).header.names) == ["Easy bot", "Hard bot"]


async def test_somebody_who_goes_home_in_a_match_is_stood_in_for_and_forfeits(tmp_path):
    async with serve(ANN, Level.RANDOM, settings=evolve(QUICK, call_s=1)) as server:
        await (await begin_match(server, tmp_path)).close()
        overview = await finish(server)
    assert overview.name_entrants(overview.champions) == ["Random bot"]
    assert overview.fixtures[0].note == "Ann left, and forfeited"


async def test_a_ruling_closes_the_table_for_good(tmp_path):
    async with serve(ANN, Level.EASY) as server:
        table = await begin_match(server, tmp_path)
        server.tournaments.require().apply(changes.award, 0, 0)
        await until(
            lambda: not [*server.host_tables] and not netplay.unfinished(find_tables_home())
        )
        await table.close()
    async with serve() as server:
        assert (server.tournaments.overview.champions, server.tables()) == ((0,), ())


def edit_file(change):
    (path,) = files.list_files(party_folder())
    fields = json.loads(path.read_text())
    change(fields)
    path.write_text(json.dumps(fields))


@pytest.mark.parametrize("noted", [True, False])
async def test_a_match_goes_on_after_a_restart_even_if_its_start_was_not_noted(tmp_path, noted):
    async with serve(ANN, Level.EASY) as server:
        table = await begin_match(server, tmp_path)
    await table.close()
    if not noted:
        edit_file(lambda fields: fields["pairings"][0].pop("match"))
    async with serve() as server:
        manner = Manner(home=tmp_path / "Ann", autoplay=Level.NORMAL)
        (one,) = server.host_tables
        table = await netplay.resume(manner, peers=one.table.addresses)
        await until(lambda: server.tournaments.overview.played)
        await table.close()
    assert server.tournaments.overview.fixtures[0].match == table.recording.id


@pytest.mark.parametrize("stored", [True, False])
async def test_a_match_that_ended_as_the_server_was_killed_still_counts(stored):
    async with serve(
        Level.EASY, Level.HARD, settings=evolve(QUICK, format=Format.LEAGUE)
    ) as server:
        before = await finish(server)

    def forget_ending(fields):
        del fields["ended"], fields["pairings"][0]["ended"], fields["pairings"][0]["log"]

    edit_file(forget_ending)
    if not stored:
        (party_matches() / before.fixtures[0].log).unlink()
    async with serve() as server:
        after = await finish(server)
    assert (after.rows, [one.match for one in after.fixtures]) == (
        before.rows,
        [before.fixtures[0].match],
    )


async def test_a_call_is_made_again_after_a_restart_and_a_lost_match_is_replayed(tmp_path):
    async with serve(ANN, Level.EASY) as server:
        await until(server.tables)
    async with serve() as server:
        table = await begin_match(server, tmp_path)
        assert len([*server.host_tables]) == 1
    await table.close()
    for ticket in find_tables_home().glob("seats/*.json"):
        ticket.unlink()
    async with serve() as server:
        await until(server.tables)
        assert [p.void for p in server.tournaments.organiser.tournament.pairings] == [
            Void.LOST,
            None,
        ]


async def test_a_tournament_keeps_its_deck_though_a_restart_offers_none():
    deck = load_deck(str(Path(__file__).parents[2] / "e2e/sums.deck"))
    settings = Settings("trivia", Format.KNOCKOUT, decks=("sums",))
    async with serve(ANN, BO, settings=settings, decks=(deck,)) as server:
        before = (await until(lambda: [*server.host_tables]))[0].table.view.lobby
    async with serve() as server:
        after = (await until(lambda: [*server.host_tables]))[0].table.view.lobby
    assert (after.deck, after.decks[0].piles) == ("sums", before.decks[0].piles)


async def test_a_change_that_cannot_be_saved_is_not_made(monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    async with serve(ANN, BO) as server:
        monkeypatch.setattr(files, "replace_file", fail)
        with pytest.raises(CannotStore, match="no space left"):
            server.tournaments.require().apply(changes.award, 0, 0)
        assert server.tournaments.overview.phase is Phase.RUNNING
        with pytest.raises(Refused, match="a tournament already"):
            await server.tournaments.open(QUICK)


async def test_an_installed_player_signs_up_only_as_themselves(tmp_path):
    async with serve() as server:
        assert (
            await ask(server, tmp_path, sign_up=SignUp(ANN, True))
        ).refusal == "there is no tournament"
        await server.tournaments.open(QUICK)
        server.guests.put(guest := server.guests.new_guest("Cy", None))
        for question, refusal in [
            ({"sign_up": SignUp(ANN, True)}, ""),
            ({"sign_up": SignUp(find_person(guest), True)}, "only that guest"),
            ({"sign_up": SignUp(Person("x" * 25, "id"), True)}, "1 to 24"),
            ({"sign_up": SignUp(Person("Di", ""), True)}, "not a player's id"),
            ({"page": LogPage(-1, 0)}, "no log"),
            ({}, "asks for nothing"),
        ]:
            assert refusal in (await ask(server, tmp_path, **question)).refusal
        assert [row.name for row in server.tournaments.overview.rows] == ["Ann"]


async def test_a_match_that_one_player_finished_while_the_server_was_down_is_replayed(tmp_path):
    async with serve(ANN, BO) as server:
        bo = await sit(server, BO, tmp_path)
        ann = await begin_match(server, tmp_path)
    await asyncio.gather(ann.close(), bo.close())
    ann = await netplay.resume(Manner(home=tmp_path / "Ann", autoplay=Level.NORMAL))
    await ann.until(lambda: len(ann.view.away) == 2)
    ann.carry_on()
    await ann.until(lambda: ann.recording.finished)
    await ann.close()
    store_ending(party_matches(), ann.recording)
    async with serve() as server:
        await until(lambda: len(server.tournaments.overview.fixtures) == 2)
        split, again = server.tournaments.overview.fixtures
    assert (split.note, again.status) == ("the table split: to be replayed", Status.CALLED)


async def test_sixty_four_entrants_have_all_their_tables_at_once():
    people = [Person(f"Player {n}", f"id-{n}") for n in range(64)]
    async with serve(*people) as server:
        await until(lambda: all(one.table for one in server.tournaments.overview.fixtures))
        assert len(server.tables()) == 32
