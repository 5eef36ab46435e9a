"""A party's tournament with real processes: guests on `ssh`, installed players, bots and a TV."""

import time
from random import Random

import pytest

from engine import Level
from netplay import read_log, unfinished
from tests.e2e.process import DEADLINE_S, SIDELINE, wait_until
from tests.tui.games.soccer.playing import keys_for
from tests.tui.games.soccer.test_hands import given
from tests.tui.server.test_plain_guests import MENU, plain_guest
from tui.games.soccer.board.hand import Hand
from tui.tournament import files
from tui.tournament.overview import Status, make_overview

pytestmark = pytest.mark.slow

CALL = "Your table is ready"


def load(party):
    (path,) = files.list_files(party.home / "party")
    return files.load(path)


def find_keys(party, name):
    """The keys of an easy bot's move, in the guest's own copy of their match."""
    for folder in party.home.glob("party/guests/*"):
        for seat in (one for one in unfinished(folder) if one.you == (name,) and one.has_log):
            position = read_log(seat.log).position
            if position.actor == seat.names.index(name):
                hand, keys = Hand(position.state, position.state.phase), []
                for key in keys_for(hand, position.game.bot(position.state, Level.EASY, Random(1))):
                    given(hand, [key])
                    keys.append({"enter": "\r", "space": " "}.get(key, key))
                return "".join(keys)
    return ""


def play_on(party, players, until, tv):
    """Each guest sits down when called, and moves on their turn. A key may come too soon."""
    next_at, deadline = dict.fromkeys(players, 0), time.monotonic() + 8 * DEADLINE_S
    while not until():
        assert time.monotonic() < deadline, "\n".join(one.text for one in players.values())
        tv.read(0.02)
        for name, guest in players.items():
            guest.read(0.02)
            if CALL in guest.text:
                guest.send("y")
                guest.until(lambda: CALL not in guest.text)  # noqa: B023
            elif f"{name} to play" not in guest.line(0):
                next_at[name] = time.monotonic() + 0.4
            elif time.monotonic() > next_at[name]:
                guest.send(find_keys(party, name))
                next_at[name] = time.monotonic() + 1


def test_eleven_finish_a_soccer_knockout_on_the_tv_with_a_no_show_and_a_kill(party, sideline):
    party.serve("--pace", 0.1)
    door = party.address, "--code", party.code
    home = str(party.folder / "tv")
    tv = party.terminal([*SIDELINE, "tv", *door], size=(120, 36), SIDELINE_HOME=home)
    party.server.type("cup soccer knockout half_minutes=1 move_seconds=15 call=45")
    guests = [party.guest(name, key=name.lower()) for name in ("Ann", "Bo", "Cy")]
    for guest in guests:
        guest.press("u", "Press s to sign up").press("s", "You are in")
    di = sideline("enter", *door, "--name", "Di", "--autoplay", "normal", "--pace", 0.1)
    assert di.expect("entered:") == "Di"
    party.server.type("cup bots easy,easy,easy,normal,normal,random,random", "cup start")
    assert party.server.expect("tournament: Soccer knock-out: under way") == ", with 11 entrants"

    # From here on the host only starts the server again. Cy never answers a call.
    ann, bo, _ = guests
    players = {"Ann": ann, "Bo": bo}
    play_on(party, players, lambda: "Ann to play" in ann.line(0) or "Bo to play" in bo.line(0), tv)
    cut_short = {pairing.match for _, pairing in load(party).list_open()} - {""}
    party.server.kill()
    party.serve("--pace", 0.1, listen=party.address)
    players = {name: party.back(name, then="") for name in players}
    play_on(party, players, lambda: party.server.said("champion:"), tv)
    (champion,) = party.server.said("champion:")
    tv.see(f"{champion} wins the ")

    overview = make_overview(load(party))
    assert overview.name_entrants(overview.champions) == [champion]
    assert [fixture.status for fixture in overview.fixtures] == [Status.DONE] * 10
    assert [one.note for one in overview.fixtures if one.note] == ["Cy did not turn up"]
    played = {one.match: one for one in overview.fixtures if one.log}
    assert (len(played), bool(cut_short), cut_short - played.keys()) == (9, True, set())
    for fixture in played.values():
        recording = read_log(party.home / "party/matches" / fixture.log)
        winners = [recording.header.names[seat] for seat in recording.winners]
        assert (winners, recording.carry_ons) == (overview.name_entrants(fixture.winners), 0)
    di.finish()
    assert di.said("champion:") == [champion]


def test_plain_guests_sign_up_and_a_ruling_takes_them_from_their_table(party):
    ann, bo = plain_guest(party.serve(), "Ann"), plain_guest(party, "Bo")
    ann.press("enter\r", "there is no tournament")
    party.server.type("cup skate league")
    for guest in ann, bo:
        guest.see("open for signing up").press("enter\r", "entered: Ann")
    ann.see("entered: Bo")
    party.server.type("cup start")
    for guest in ann, bo:
        guest.see("Type sit").press("sit\r", "seated:")
    ann.press("cup\r", "match 1, Ann v Bo")
    while "playing" not in party.ask("cup")[-1]:
        ann.read()
    party.server.type("cup award 1 bo")
    assert party.server.expect("ruling:") == "match 1, Ann v Bo: ruling: awarded to Bo"
    ann.see("champion: Bo").until(lambda: MENU in ann.text.partition("champion: Bo")[2])
    ann.press("resume\r", "no such unfinished match")
    assert unfinished(party.home / "party/tables") == []
    party.server.type(f"cup csv {party.folder / 'cup.csv'}")
    party.server.expect("saved:")
    assert "awarded to Bo" in (party.folder / "cup.csv").read_text()


def test_a_guest_in_another_match_is_called_and_goes_over_with_one_key(party):
    ann = party.serve().guest("Ann")
    party.server.type("cup skate arena", "cup bot")
    ann.see("press u").press("u", "Press s").press("s", "You are in").press("\x1b", "Quick match")
    ann.press("1", "Pause")
    party.server.type("cup start")
    ann.see("Ctrl-O").press("\x0f", "TRICK")
    party.server.type("cup stop")
    ann.see("That match is called off").see("Skate arena")


def test_a_guest_whose_rival_stays_away_is_told_and_called_to_the_next_table(party):
    ann, bo = party.serve().guest("Ann"), party.guest("Bo")
    party.server.type("cup skate league call=600", "cup bot")
    for guest in ann, bo:
        guest.see("press u").press("u", "Press s").press("s", "You are in")
    party.server.type("cup start")
    ann.see("Skate with Bo").press("y", "awaited")
    party.server.type("cup drop Bo")
    ann.see("Bo did not turn up").until(lambda: "is closed" in ann.text or CALL in ann.text)
    ann.press("\r", "Skate with Normal bot").press("y", "TRICK")


def test_the_console_says_what_is_wrong_with_a_cup_command(party):
    party.serve()
    for line, reason in {
        "cup start": "there is no tournament",
        "cup soccer": "knockout, league or arena",
        "cup soccer league heats=on": "one against one",
        "cup soccer league even_clock=off": "even_clock=on",
        "cup skate arena minutes=soon": "whole number",
        "cup trivia league deck=/etc/hosts": "is on offer",
        "cup skate league skating=real\ncup bots easy": "bots cannot play",
        "cup skate league": "a tournament already",
        "cup bots clever": "a bot's level",
        "cup  start": "at least two",
        "cup award 1 Ann": "no match '1'",
        "cup drop Ann": "no entrant is called Ann",
        "cup dance": "cup help",
    }.items():
        party.server.type(line)
        assert reason in party.server.expect("illegal:"), line


def test_the_server_is_killed_after_each_kind_of_news_and_no_match_is_lost_or_doubled(party):
    party.serve("--pace", 0.02)
    party.server.type(
        "cup skate league beginner=on", "cup bots easy,easy,easy,easy,easy", "cup start"
    )
    for news in "paired:", "table:", "decided:", "paired:", "decided:":
        party.server.expect(news)
        party.server.kill()
        party.serve("--pace", 0.02, listen=party.address)
    wait_until(lambda: files.read_file(files.list_files(party.home / "party")[0]).ended, "it ends")
    fixtures = make_overview(load(party)).fixtures
    assert [fixture.status for fixture in fixtures] == [Status.DONE] * 10
    logs = (party.home / "party/matches").glob("*.jsonl")
    assert sorted(log.name for log in logs) == sorted(fixture.log for fixture in fixtures)
