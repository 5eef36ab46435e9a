"""The host opens tables for chosen guests, talks to everybody, and changes the decks on offer."""

from pathlib import Path

import pytest

from tests.e2e.process import wait_until
from tests.tui.server.guests import HOME, open_table, play

pytestmark = pytest.mark.slow

SUMS = Path(__file__).parents[2] / "e2e/sums.deck"
CALL = "The host has a seat for you: Trivia with"


def test_chosen_guests_are_called_from_anywhere_and_play_on_after_a_restart(party):
    party.serve("--deck", SUMS)
    ann, bo = party.guest("Ann", key="ann"), open_table(party.guest("Bo", key="bo"))
    cy = party.guest("Cy")
    party.server.type("open trivia bo, Ann board=short deck=sums")
    ann.see(f"{CALL} Bo.").press("y", "awaited").press("q", "Leave the table?").press("y", HOME)
    cy.press("i", "The host's trivia").see("awaits 2 players").press("j\r", "Watch instead?")
    party.server.type("call Ann")
    ann.see(CALL).press("y", "awaited")
    bo.see(f"{CALL} Ann.").send("y")
    play([ann, bo], lambda: "Four" in ann.text)

    party.server.type("quit")
    party.server.finish()
    party.serve(listen=party.address)
    ann, bo = party.back("Ann", "Talk"), party.back("Bo", "Talk")
    play([ann, bo], lambda: "Rematch" in ann.text and "Rematch" in bo.text)
    standings = "".join(party.standings())
    assert ("Ann" in standings, "Bo" in standings) == (True, True)


def test_the_players_can_carry_on_with_no_word_from_the_host(party):
    ann, bo = party.serve().guest("Ann"), party.guest("Bo")
    party.server.type("open trivia Ann,Bo")
    ann.see(CALL).send("y")
    bo.see(CALL).press("y", "Pause").dispose()
    ann.see("Carry on").press("g", "without Bo?").press("y", "bot takes").dispose()
    wait_until(lambda: party.ask("tables") == ["There are no tables yet."], "it is unlisted")


def test_a_message_reaches_everybody_as_text_and_a_call_can_be_withdrawn(party):
    ann, bo = party.serve().guest("Ann"), open_table(party.guest("Bo"))
    party.server.type("say [b]Pizza[/] is here", "open soccer Ann,bot:hard")
    bo.see("The host says: [b]Pizza[/] is here")
    ann.see("The host says: [b]Pizza[/] is here").see("Soccer with Hard bot.")
    party.server.type("close Ann")
    ann.until(lambda: "Your table is ready" not in ann.text)
    assert len(party.ask("tables")) == 1


def test_a_deck_is_offered_and_withdrawn_while_guests_are_in(party):
    ann = party.serve().guest("Ann")
    party.server.type(f"offer {SUMS}")
    assert (party.server.expect("offered:"), party.ask("decks")) == ("sums", ["sums"])
    ann.see("The host offers a new deck: sums.").press("d", "Built in").see("│  sums ")
    party.server.type("withdraw sums")
    assert party.ask("decks") == ["There are no decks of yours on offer yet."]
    assert [*party.home.glob("party/decks/*.deck")] == []


def test_the_console_says_what_is_wrong_with_a_command(party):
    party.serve().guest("Ann")
    for line, reason in {
        "open": "type open GAME",
        "open chess Ann": "the game is",
        "open soccer": "say who is to play",
        "open soccer Ann,Zed": "no guest is called Zed",
        "open soccer Ann,ann": "a different name",
        "open soccer Ann,bot,bot,bot,bot": "seats",
        "open trivia Ann,bot board=round": "round",
        "open trivia Ann,bot deck=none": "none",
        "close Ann": "no table of yours",
        "say " + "x" * 201: "1 to 200 characters",
        "offer nowhere.csv": "nowhere.csv",
        "offer trivia": "always on offer",
        "withdraw ../host_key": "no deck called",
        "guests Ann": "type guests",
    }.items():
        party.server.type(line)
        assert reason in party.server.expect("illegal:"), line
    assert party.ask("tables") == ["There are no tables yet."]
