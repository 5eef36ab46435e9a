"""The TV's screen and its plain mode, on real tables."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest
from attrs import evolve

import netplay
from engine.trivia import state as phases
from netplay import Listing, Score
from tests.e2e.process import Sideline
from tests.tui.screens.match import playing
from tests.tui.screens.match.playing import ANSWER, NOTE, is_in, play_on
from tests.tui.screens.piloting import HOSTILE, LARGE, SMALL, running, see, shown, until
from tests.tui.screens.tables import CODE, at, manner, spectator_of
from tests.tui.watching.room import QUICK_GOAL, has_goal, play_until
from tui.launch.requests import TableFlags, Tv
from tui.screens.tv import match
from tui.watching import director, station


@asynccontextmanager
async def tv_of(*addresses, size=SMALL):
    async with running(Tv(addresses, CODE), size) as pilot:
        await see(pilot, "SIDELINE TV")
        pilot.station = pilot.app.screen.station
        yield pilot


def count_caught_up(pilot):
    return sum(feed.outline is not None for feed in pilot.station.feeds)


async def test_it_goes_from_how_to_join_to_a_match_and_on_to_its_result(room, home):
    async with tv_of(room.address) as pilot:
        await see(pilot, "ssh -p 2222 192.168.1.20", f"party code {CODE}")
        table = await room.play("skate", "Ann", HOSTILE[1])
        await see(pilot, "LIVE", f"Ann 0-0 {HOSTILE[1]}")
        await until(pilot, lambda: table.view.watchers == ("TV",))
        await table.leave(1)
        await see(pilot, "RESULT", "Ann wins")
    assert [*home.glob("matches/*")] == []


async def test_it_watches_as_the_tv_whoever_has_turned_it_on(room):
    table = await room.play("skate", "Ann", "Bo")
    async with running(Tv((room.address,), CODE, TableFlags(name="Host"))) as pilot:
        await until(pilot, lambda: table.view.watchers == ("TV",))


async def test_a_goal_elsewhere_is_in_the_ticker_and_then_shown_from_its_build_up(room):
    await room.play("skate", "Flo", "Gus")
    async with tv_of(room.address) as pilot:
        await see(pilot, "Flo 0-0 Gus")
        await pilot.press("space")
        soccer = await room.play("soccer", "Ann", "Bo", seed=QUICK_GOAL)
        await until(pilot, lambda: count_caught_up(pilot) == 2)
        assert soccer.view.watching == 0
        await play_until(soccer, has_goal)
        await see(pilot, "PINNED", "Flo 0-0 Gus", "ELSEWHERE", "Goal! Ann")
        await pilot.press("space")
        await see(pilot, "REPLAY", "Ann 0-0 Bo")
        clip = pilot.station.find_clip(pilot.station.segment)
        assert clip.start < clip.end == soccer.recording.entries


async def test_the_picture_goes_on_when_its_table_is_linked_afresh(room, tmp_path):
    table = await room.play("skate", "Flo", "Gus")
    async with tv_of(room.address) as pilot, spectator_of(table, tmp_path) as link:
        await see(pilot, "Flo 0-0 Gus")
        await link.until(lambda: not link.view.catching_up)
        pilot.station.feeds.follow([evolve(pilot.station.feed.listed, table=link)])
        await play_until(table, lambda recording: any(recording.position.state.scores))
        flo, gus = table.recording.position.state.scores
        await see(pilot, f"Flo {flo}-{gus} Gus")


async def test_it_stays_on_a_question_and_shows_no_answer_card_or_chat_early(room, tmp_path):
    trivia = await room.open(playing.plan(answers="aloud"))
    async with tv_of(room.address, size=(200, 55)) as pilot, spectator_of(trivia, tmp_path) as fan:
        await see(pilot, "LIVE")
        other = await room.play("skate", "Flo", "Gus")
        fan.say("psst")
        await play_on([trivia], is_in(phases.Listening))
        await see(pilot, "spare balls")
        await until(pilot, lambda: count_caught_up(pilot) == 2 and pilot.station.feed.table.chat)
        await other.leave(1)
        await see(pilot, "ELSEWHERE", "Flo wins")
        assert pilot.station.segment.kind == director.LIVE
        assert not any(secret in shown(pilot.app) for secret in (ANSWER, NOTE, "psst"))
        trivia.play("verdict right")
        await see(pilot, "RESULT")


@pytest.mark.slow
async def test_a_player_gets_no_chances_from_a_tv_of_their_own(room, home, monkeypatch):
    monkeypatch.setattr(match, "estimate_chances", lambda _: (0.25, 0.75))
    await room.play("skate", "Flo", "Gus")
    room.folder = home
    await room.play("soccer", "Cy", "Bo")
    async with tv_of(room.address) as pilot:
        await until(pilot, lambda: count_caught_up(pilot) == 2)
        for feed, allowed in zip(pilot.station.feeds, (True, False), strict=True):
            pilot.station.pin(director.Segment(director.LIVE, feed.id))
            await see(pilot, "Flo 0-0 Gus" if allowed else "Cy 0-0 Bo")
            assert ("75%" in shown(pilot.app)) == allowed


@pytest.mark.slow
async def test_it_outlasts_its_table_and_a_restart_of_the_party(room, monkeypatch):
    monkeypatch.setattr(station, "UNLISTED_S", 0.2)
    first = await room.play("skate", "Flo", "Gus")
    request = Tv((room.address,), CODE, evolve(Tv().flags, wait=1))
    async with running(request) as pilot:
        await see(pilot, "Flo 0-0 Gus")
        room.directory.close()
        await first.close()
        await see(pilot, "How to join", "has stopped answering")
        await room.start(room.address)
        await room.play("soccer", "Ann", "Bo")
        await see(pilot, "LIVE", "Ann 0-0 Bo")


@pytest.mark.slow
async def test_a_table_that_is_dead_mute_or_nonsense_spoils_only_its_own_tile(room):
    def list_at(name, address, **more):
        return Listing(name, "soccer", name, 0, True, False, (address,), (name,), **more)

    async def babble(_, writer):
        writer.write(bytes(range(256)) * 64)
        writer.close()

    good, dying = await room.play("skate", "Flo", "Gus"), await room.play("soccer", "Ann", "Bo")
    async with await asyncio.start_server(babble, "127.0.0.1") as noisy:
        with socket.create_server(("127.0.0.1", 0)) as mute:
            ports = mute.getsockname()[1], noisy.sockets[0].getsockname()[1]
            lies = Score(HOSTILE, (-1, 10**15), "\x1b[2J" * 99, "x" * 999)
            room.extra += [
                dying.make_listing(),
                list_at("Mute", f"127.0.0.1:{ports[0]}"),
                evolve(list_at("Noisy", f"127.0.0.1:{ports[1]}", score=lies), game="[/chess"),
            ]
            async with tv_of(room.address, size=LARGE) as pilot:
                await until(pilot, lambda: count_caught_up(pilot) == 2)
                await pilot.press("z")
                await dying.close()
                await see(pilot, "Mute", "Tuning in…", "[/ 0-9999", "Waiting")
                await play_until(good, lambda recording: any(recording.position.state.scores))
                flo, gus = good.recording.position.state.scores
                await see(pilot, f"Flo {flo}-{gus} Gus")


@pytest.mark.slow
async def test_given_a_tables_address_it_follows_the_rematch_and_a_later_table_there(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(station, "RESULT_S", 1)
    opening = netplay.play(playing.plan(), manner(tmp_path), CODE)
    async with at(opening) as table, tv_of(address := table.addresses[0]) as pilot:
        await see(pilot, "LIVE", "Ann 0-0 Bo")
        first = pilot.station.segment
        await play_on([table], is_in(phases.Over))
        await see(pilot, "RESULT")
        async with at(table.rematch()):
            await until(pilot, lambda: pilot.station.segment.table not in ("", first.table))
        again = evolve(manner(tmp_path), listen=address)
        async with at(netplay.play(playing.plan(*playing.SIX[:3]), again, CODE)):
            await see(pilot, "Ann 0, Bo 0, [/ 0")


@pytest.fixture
def plain_tv(tmp_path):
    started = []

    def start(*arguments):
        started.append(Sideline("tv", *arguments, home=tmp_path / "tv"))
        return started[-1]

    yield start
    for process in started:
        process.dispose()


@pytest.mark.slow
async def test_plain_mode_tells_each_cut_and_outlasts_its_input(room, plain_tv):
    table = await room.play("skate", "Ann", "Bo")
    tv = plain_tv(room.address, "--code", CODE)
    assert await asyncio.to_thread(tv.expect, "live:") == "Ann & Bo's skate: Ann 0-0 Bo; Turn 1"
    tv.end_input()
    await table.leave(1)
    assert "Ann wins" in await asyncio.to_thread(tv.expect, "result:")
    assert any("Bo leaves the match" in line for line in tv.said("-"))


@pytest.mark.slow
async def test_a_wrong_code_is_an_error(room, plain_tv):
    tv = plain_tv(room.address, "--code", "WRONGCODE")
    assert "does not open" in await asyncio.to_thread(tv.finish, 1)
