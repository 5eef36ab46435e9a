"""What a party keeps and shows: its own matches, endings, standings and decks, and no others."""

import re
import shutil

import pytest

from netplay import read_log
from netplay.frontend import list_endings
from tests.e2e.process import wait_until
from tests.e2e.tables import ANY_PORT, DECK, scholar
from tests.logs import shelf
from tests.tui.server.guests import HOME, open_table, play, take_seat
from tui.library.index import read_index
from tui.server.handovers import list_owed

pytestmark = pytest.mark.slow


def start_match(party):
    ann = open_table(party.guest("Ann", key="ann"))
    bo = take_seat(party.guest("Bo", key="bo"))
    ann.see("All seated").press("s", "FINISH")
    return ann, bo.see("FINISH")


def quit_for_now(guest):
    return guest.press("q", "Quit this match?").press("y", HOME)


def carry_on(guest):
    return guest.see("Bo has left").press("g", "Carry on without Bo?").press("y", "takes over")


def concede(guest):
    return guest.press("q", "Quit this match?").press("x", "concede?").press("y", "Rematch")


def test_a_guest_who_missed_the_end_is_given_it_and_the_log_is_kept_once(party):
    ann, bo = start_match(party.serve("--open"))
    quit_for_now(bo)
    concede(carry_on(ann))
    (log,) = wait_until(lambda: [*party.home.glob("party/matches/*.jsonl")], "the party stores it")
    ending = log.read_bytes()
    ann.press("\x1b", HOME)
    bo.see("Trivia with Ann").press("c", "Rematch").press("\x1b", "no unfinished match")
    assert [one.read_bytes() for one in party.home.glob("party/matches/*.jsonl")] == [ending]
    assert read_log(log).finished
    assert [copy.samefile(log) for copy in party.home.glob("party/guests/*/*/*.jsonl")] == [
        True
    ] * 2


def test_the_party_does_not_wait_to_hand_an_ending_to_a_guest(party, monkeypatch):
    ann, bo = start_match(party.serve("--open"))
    quit_for_now(bo)
    concede(carry_on(ann)).press("\x1b", HOME)
    bo.see("Trivia with Ann").press("c", "Rematch").press("\x1b", "no unfinished match")
    monkeypatch.setenv("SIDELINE_HOME", str(party.home))
    homes = [party.find_folder(name) for name in ("Ann", "Bo")]
    wait_until(lambda: list_endings(homes[0]), "Ann keeps her ticket for Bo")
    assert not any(ending.in_use for ending in list_endings(homes[0]))
    assert [*list_owed(homes)] == []


def test_an_installed_player_who_missed_the_end_is_given_it_by_the_party(party, sideline):
    ann = open_table(party.serve("--open").guest("Ann"))
    bo = sideline("join", party.address, *ANY_PORT, "--name", "Bo")
    ann.see("All seated").press("s", "FINISH")
    bo.expect("- Lowest roll starts")
    bo.process.terminate()
    bo.finish()
    concede(carry_on(ann)).press("\x03", "Thanks for playing")
    bo = sideline("resume", "--wait", 60, home=bo.home)
    bo.expect("- The match ended without you")
    (log,) = party.home.glob("party/matches/*.jsonl")
    bo.finish()
    assert bo.log.read_bytes() == log.read_bytes()


def test_whoever_holds_a_seat_gets_no_spectators_chat_even_under_another_name(party):
    ann, bo = start_match(party.serve("--open"))
    quit_for_now(bo).press("i", "under way").press("\r", "Watch instead?").press("y", "● live")
    alias, flo = party.guest("Alias", key="bo"), party.guest("Flo")
    for guest in (alias, flo):
        guest.press("w", "under way").press("\r", "● live")
    flo.press("t", "Send").press("psst\r", "psst")
    party.guest("Gus").press("w", "under way").press("\r", "psst")
    ann.press("t", "Send").send("after that\r")
    for guest in (bo, alias):
        assert b"psst" not in guest.see("after that").output


def test_guests_see_none_of_the_hosts_matches_decks_cards_or_paths(party):
    shelf.copy("soccer-conceded", party.home / "matches" / "private.jsonl")
    (party.home / "decks").mkdir()
    shutil.copy(DECK, party.home / "decks" / "exam.deck")
    ann = party.serve("--open", "--deck", DECK).guest("Ann")
    ann.press("p", "No match is recorded yet").press("\x1b", HOME)
    ann.press("d", "sums").click("sums")
    ann.see("Offered by the host").see("6 trivia cards").see("Categories")
    for hidden in ("exam", "Four", "First card", str(party.home)):
        assert hidden.encode() not in ann.output
    assert party.standings() == ["There are no finished matches yet."]
    party.server.type("quit")
    party.server.finish()
    party.serve("--open")
    assert not (party.home / "party" / "decks").exists()


def test_an_offered_deck_outlives_its_opener_and_never_reaches_an_installed_player(party, sideline):
    (deck := party.folder / "Pub quiz.csv").write_text(
        "question,answer,wrong,wrong\n"
        + "".join(f"Secret question {n}?,Four,Three,Five\n" for n in range(100, 140))
    )
    ann = open_table(party.serve("--open", "--deck", deck).guest("Ann"))
    ann.press("d", "Which deck?").click("Pub-quiz")
    ann.see("[x] Pub-quiz").press("\r", "Deck: Pub-quiz").press("a", "Waiting for 2 more")
    bo = take_seat(party.guest("Bo")).see("the host")
    ed = sideline("join", party.address, *ANY_PORT, "--name", "Ed", "--carry-on-after", 0)
    ann.see("All seated").press("s", "FINISH")
    bo.see("FINISH")
    ann.cut_off()
    bo.see("g Carry on").press("g", "Carry on without Ann?").send("y")
    ed.expect("carried-on: Ann")
    ed.play_on(scholar(ed))
    play([bo], lambda: any("Secret question" in line for line in ed.lines))
    stored = b"".join(path.read_bytes() for path in ed.home.rglob("*") if path.is_file())
    assert 0 < len(set(re.findall(rb"Secret question \d+", stored))) <= 3
    assert not any(str(path).encode() in stored + bo.output for path in (deck, party.home))


def test_a_backlog_of_logs_never_blocks_the_console_and_its_checks_are_kept(party):
    folder = party.home / "party" / "matches"
    for number in range(500):
        shelf.copy("trivia-long-seeded", folder / f"{number}.jsonl")
    assert party.serve().ask("standings")[-1].startswith("Still checking")
    wait_until(lambda: read_index(folder), "a batch is saved")
    party.server.type("quit")
    party.server.finish()
    assert 0 < len(read_index(folder)) < 500
