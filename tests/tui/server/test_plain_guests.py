"""Plain mode over SSH, and at the host's own console."""

import re

import pytest

from tests.e2e.process import Sideline, wait_until
from tests.tui.server.guests import open_table

pytestmark = pytest.mark.slow

MENU = "What next?"
SMALL = 45, 30


def plain_guest(party, name, **ssh):
    guest = party.past_the_code(**ssh).press("plain\r", "You will have plain mode")
    return guest.press(f"{name}\r", MENU)


def roll_for_a_question(*players):
    """Return the player who is asked one, and the other."""
    answered = dict.fromkeys(players, 0)

    def list_prompts(player):
        player.read()
        return re.findall(rb"legal: (\w+)", player.output)[answered[player] :]

    while True:
        wait_until(lambda: any(map(list_prompts, players)), "somebody must act")
        acting, other = players if list_prompts(players[0]) else players[::-1]
        if (prompt := list_prompts(acting)[0]) == b"answer":
            return acting, other
        answered[acting] += 1
        acting.send("roll\r" if prompt == b"roll" else "dare 1\r")


def test_a_small_terminal_is_offered_plain_mode_and_hosts_plays_and_resumes_in_it(party):
    ann = party.serve().past_the_code(key="ann", size=SMALL).press("Ann\r", "is 45×30")
    ann.press("\r", MENU).press("host trivia\r", "Waiting for 1")
    bo = party.guest("Bo").press("i", "free seat").press("\r", "Pause")
    ann.press("say héllx\x7fo\r", "chat: Ann: héllo")
    bo.see("Ann: héllo")
    ann.press("\x13\x7fquit\r", "The match is saved").press("resume\r", "Type help to see")
    ann.see("Seat 2, Bo").until(lambda: "Ann: playing" in party.ask("guests")[0])
    assert ann.press("\x03", "Your seat is kept").end() == 0

    shown = ann.output.decode().partition("Welcome to Sideline")[2]
    assert "\x1b" not in shown
    assert str(party.folder) not in shown
    assert max(map(len, shown.partition("Thanks for")[0].splitlines())) <= SMALL[0]
    party.back("Ann", "Type help to see", TERM="dumb")


def test_a_plain_guest_lists_joins_and_watches_tables_and_reaches_no_address(party):
    ann = open_table(party.serve().guest("Ann"))
    bo, cy = plain_guest(party, "Bo"), plain_guest(party, "Cy")
    bo.press("tables\r", "| 1: Ann's trivia, 1 free seat")
    bo.press(f"join {party.address}\r", "refused: type join and the number")
    bo.press("host trivia deck=../host_key\r", "no deck is called").press("join 1\r", "seated: 2")
    ann.see("All seated").press("s", "Pause")
    cy.press("watch\r", "Type help to see")
    party.server.type("say Pizza", "open soccer Cy,bot")
    cy.see("message: The host says: Pizza").see("Type sit").press("sit\r", "seated: 1")


def test_the_cover_of_a_terminal_that_has_shrunk_leads_to_the_same_match_in_plain_mode(party):
    ann = party.serve().guest("Ann").press("1", "Pause")
    ann.resize(*SMALL)
    ann.see("for plain mode").press("p", "legal:").press("quit\r", MENU)
    assert ann.press("quit\r", "Thanks for playing").end() == 0


def test_a_plain_guest_has_a_say_before_another_terminal_takes_over(party):
    ann = plain_guest(party.serve("--open"), "Ann")
    thief = party.past_the_code().press(f"{ann.word}\ry\r", "being asked")
    ann.see("has given your return word").press("stay\r", "new word")
    thief.see("Ann is staying")
    ann.press("new word\r", "\nword: ")
    word = re.search(r"\nword: (\S+)", ann.text)[1]
    party.past_the_code().press(f"{word}\ry\r", "being asked")
    ann.until(lambda: ann.text.count("has given your") == 2 or "type stay" in ann.text[-400:])
    ann.press("move\r", "connected from another terminal")


def test_guesses_of_guests_and_installed_players_are_tallied_for_the_room(party, request):
    party.serve("--deck", "tests/e2e/sums.deck")
    ann, bo, cy = plain_guest(party, "Ann"), plain_guest(party, "Bo"), party.guest("Cy")
    party.server.type("open trivia Ann,Bo deck=sums")
    for player in ann, bo:
        player.see("Type sit").send("sit\r")
    cy.press("w", "Enter watches").press("\r", "Rewind")
    di = Sideline("watch", party.address, "--code", party.code, "--name", "Di", home=party.folder)
    request.addfinalizer(di.dispose)
    asked, waiting = roll_for_a_question(ann, bo)
    asked.press("guess a\r", "cannot guess at it too")
    right = re.search(r" ([a-d])  Four", cy.see(" Guess").text)[1]
    cy.press(right, "your guess")
    waiting.see("To play along").press(f"guess {'b' if right == 'a' else 'a'}\r", "guessed:")
    wait_until(lambda: any("Four" in line for line in di.said("-")), "Di has the question")
    di.type(f"guess {right}")
    assert di.expect("guessed:") == "Four"
    assert party.ask("room") == ["Nobody has played along yet."]

    asked.send(f"{right}\r")
    cy.see("you 1/1")
    waiting.see("was wrong. You have 0 of 1.")
    asked.until(lambda: "2 of 3 in the room" in "".join(party.ask("room")))
    asked.press("room\r", "1. Cy, 1 right of 1").see("1. Di, 1 right of 1")


def test_the_host_plays_and_watches_at_the_console_and_is_back_there_after(party):
    ann = open_table(party.serve().guest("Ann"))
    party.server.type("play", "join")
    assert party.server.expect("seated:") == "2"
    ann.see("All seated").press("s", "Pause")
    party.server.type("quit")
    party.server.expect("- The match is saved.")
    party.server.type("quit")
    party.server.expect("- This is the host's console again.")
    assert party.ask("guests")[1].endswith(": you, the host")

    party.server.type("watch Ann")
    party.server.expect("- Type help to see")
    party.server.type("quit")
    party.server.expect("- This is the host's console again.")
    assert party.ask("guests")[0].startswith("Ann: playing")


def test_a_plain_spectator_goes_to_the_next_table_with_one_word(party):
    party.serve().guest("Ann").press("1", "Talk")
    party.guest("Bo").press("3", "Talk")
    wait_until(lambda: len(party.ask("tables")) == 2, "both matches are listed")
    cy = plain_guest(party, "Cy").press("tables\r", "| 2: Bo's skate")
    cy.press("watch 1\r", "Type help to see").press("next\r", "Skate: Bo and")
    cy.press("quit\r", MENU).until(lambda: "Cy: watching" not in " ".join(party.ask("guests")))
