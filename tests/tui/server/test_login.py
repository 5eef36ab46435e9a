"""Getting in, and getting back in, with the real `ssh`."""

import shutil
import stat

import pytest

from tests.tui.server.guests import CODE, HOME, open_table, take_seat

pytestmark = pytest.mark.slow


def test_the_code_comes_before_anything_is_started(party):
    guest = party.serve().ssh().see("Party code:")
    guest.press("WRONGCODE\r", "That is not the code")
    assert party.processes() == []
    guest.press(f"{party.code[:4]}-{party.code[4:].lower()}\r", "Your name")
    guest.press("x" * 25 + "\r", "A name has 1 to 24 characters")
    assert party.processes() == []
    guest.send(b"\x03")
    assert guest.end() == 0


def test_a_key_is_remembered_until_the_code_changes(party):
    ann = party.serve().guest("Ann", key="ann")
    ann.press("s", "You gave it when you came").press("j", "The colours").press("l", "daylight")
    ann.press("\x03", "Thanks for playing, Ann.")
    assert (ann.end(), ann.restored) == (0, True)
    first_code, secrets = party.code, [*party.home.glob("party/[gh]*[ny]")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in secrets] == [0o600, 0o600]

    party.server.kill()
    party.serve(listen=party.address)  # With another host key, the client would refuse.
    assert party.code == first_code
    again = party.back("Ann")
    assert again.word == ann.word
    assert b"Party code" not in again.output
    again.press("s", "daylight")
    party.server.type("quit")
    again.see("The host has closed the party")
    party.server.finish()

    party.serve("--code", CODE, listen=party.address)
    party.ssh(key="ann").see("Party code:").press(f"{CODE}\rAnn\r", "Welcome, Ann.")


def test_a_key_that_is_shown_but_not_proved_counts_for_nothing(party):
    party.serve().guest("Ann", key="ann")
    party.key("ann").unlink()  # The client can still offer the public half.
    command = party.client("ssh", "-v", "-oPubkeyAuthentication=yes")
    command[1:1] = ["-i", f"{party.folder}/ann.key.pub"]
    stranger = party.terminal(command).see("Party code:")
    assert b"Server accepts key" in stranger.output
    stranger.press(f"{party.code}\r", "Your name").press("ann\r", "already a guest called Ann")


def test_a_return_word_displaces_a_live_connection_only_with_its_say(party):
    party.serve("--open")
    ann = open_table(party.guest("Ann"))
    thief = party.past_the_code().press("bababa-22\r", "No guest has that return word")
    thief.press(f"{ann.word}\r", "Which?").press("y\r", "That terminal is being asked")
    ann.see("has given your return word").press("y\r", "Change your return word?")
    assert thief.see("Ann is staying").end() == 1
    word = ann.press("y", "return word is now ").text.split("is now ")[1].split()[0]
    ann.press("\r", "Invite your friends")

    elsewhere = party.past_the_code(key="borrowed", size=(100, 30))
    elsewhere.press(f"{ann.word}\r", "No guest has that return word").send(f"{word.upper()}\ry\r")
    ann.see("has given your return word").press("move\r", "Ann has connected from another")
    assert (ann.end(), ann.restored) == (0, True)
    elsewhere.see("Invite your friends")
    party.past_the_code(key="borrowed").press("Ann\r", "already a guest called Ann")


def test_the_return_word_shows_at_the_login_and_on_request_only(party):
    ann = party.serve("--open").past_the_code()
    word = ann.text.split("note your return word: ")[1].split()[0]
    ann.press("Ann\r", HOME)
    assert ann.word == word
    since = ann.output.index(b"\x1b[?1049h")
    ann.press("s", "Return word").press("\x1b", HOME).press("1", "Pause")
    ann.press("\x03", "Your seat is kept")
    assert word.encode() not in ann.output[since:]
    bo = party.guest("Bo").press("s", "Return word")
    bo.click("Return word")
    bo.see(f"Your return word is {bo.word}")


def test_a_key_never_says_who_it_is_and_takes_over_only_on_a_yes(party):
    ann = open_table(party.serve().guest("Ann", key="ann"))
    housemate = party.ssh(key="ann").see("Your name").press("\r", "A name has 1 to")
    housemate.press("Bo\r", "Party code:").press(f"{party.code}\r", "Welcome, Bo.")
    party.back("Ann", "Ann is still connected").press("\r", "Nothing has changed")
    take_seat(housemate)
    ann.see("All seated").press("s", "FINISH")
    party.back("Ann", "Which?", TERM="xterm").press("y\r", "FINISH")
    ann.see("Ann has connected from another terminal")


def test_a_full_party_says_so_at_once_and_a_chosen_code_is_never_changed(party):
    ann = party.serve("--code", CODE, "--guests", 1).guest("Ann", key="ann")
    assert "The party is full" in party.ssh().see("Party code:").text
    assert party.past_the_code().press("Bo\r", "full").end() == 1
    party.server.type("guests", "remove Cy", "word ann", "remove ann")
    assert party.server.expect("| Ann:").endswith("127.0.0.1")
    assert party.server.expect("illegal:") == "no guest is called Cy"
    assert party.server.expect("word:") == ann.word
    assert party.server.expect("warning:").startswith("the code stays as you gave it")
    ann.see("The host has removed you")
    assert (ann.end(), ann.restored) == (1, True)
    assert party.server.expect("left:") == "Ann"
    party.ssh(key="ann").see("The host has removed you")
    party.past_the_code().press(f"{ann.word}\r", "The host has removed you")
    assert party.processes() == []
    party.server.type("allow Ann")
    party.server.expect("allowed:")
    party.back("Ann")


def test_a_key_with_a_passphrase_can_be_skipped_as_the_banner_says(party):
    party.serve("--open").key("locked", passphrase="forgotten")
    own_terminal = "sh", "-c", 'exec "$@" <>"$(tty)"', "sh"  # Opening it makes it /dev/tty.
    guest = party.ssh(key="locked", prefix=own_terminal).see("Enter passphrase")
    assert "Enter skips that" in guest.text
    guest.press("\r", "Your name")


def test_dropbears_client_gets_in(party):
    if not shutil.which("dbclient"):
        pytest.skip("needs dbclient")
    port = party.serve().address.split(":")[1]
    command = ["dbclient", "-y", "-y", "-p", port, "guest@127.0.0.1"]
    guest = party.terminal(command, HOME=str(party.folder), SSH_AUTH_SOCK="")
    guest.see("Party code:").press(f"{party.code}\rAnn\r", HOME).press("1", "FINISH")
