"""Getting in, and getting back in, with the real `ssh`."""

import signal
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
    ann.press("s", "You gave it at the door").press("j", "The colours").press("l", "daylight")
    ann.press("\x03", "Thanks for playing, Ann.")
    assert (ann.end(), ann.restored) == (0, True)
    first_code, secrets = party.code, [*party.home.glob("party/[gh]*[ny]")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in secrets] == [0o600, 0o600]

    party.server.kill()
    party.serve(listen=party.address)  # With another host key, the client would refuse.
    assert party.code == first_code
    again = party.ssh(key="ann").see(f"Ann, your return word is {ann.word}")
    assert b"Party code" not in again.output
    again.press("s", "daylight")
    party.server.type("quit")
    again.see("The host has closed the party")
    party.server.finish()

    party.serve("--code", CODE, listen=party.address)
    party.ssh(key="ann").see("Party code:").press(f"{CODE}\r", "Hello, Ann.")


def test_a_key_that_is_shown_but_not_proved_counts_for_nothing(party):
    party.serve().guest("Ann", key="ann")
    party.key("ann").unlink()  # The client can still offer the public half.
    command = party.client("ssh", "-v", "-oPubkeyAuthentication=yes")
    command[1:1] = ["-i", f"{party.folder}/ann.key.pub"]
    stranger = party.terminal(command).see("Party code:")
    assert b"Server accepts key" in stranger.output
    stranger.press(f"{party.code}\r", "Your name").press("ann\r", "already a guest called Ann")


def test_the_return_word_works_from_any_machine_and_closes_the_stale_connection(party):
    party.serve("--open")
    ann, bo = open_table(party.guest("Ann")), party.guest("Bo", key="bo")
    take_seat(bo)
    elsewhere = party.past_the_code(key="borrowed", size=(100, 30))
    elsewhere.press("bababa-22\r", "No guest has that return word")
    elsewhere.press(f"{ann.word.upper()}\r", "All seated: s starts")
    ann.see("Ann has connected from another terminal")
    assert (ann.end(), ann.restored) == (0, True)
    party.past_the_code(key="borrowed")  # That machine's key has not become Ann's.

    bo.cut_off()
    assert party.server.expect("dropped:") == "Bo"
    bo = party.ssh(key="bo").see("Waiting for the opener")
    elsewhere.press("s", "FINISH")
    bo.see("FINISH").process.send_signal(signal.SIGSTOP)
    party.ssh(key="bo", TERM="xterm").see("Bo is still connected").press("\r", "FINISH")
    bo.process.send_signal(signal.SIGCONT)
    bo.see("Bo has connected from another terminal")


def test_people_who_share_a_key_are_told_apart(party):
    ann = party.serve("--open").guest("Ann", key="family")
    party.ssh(key="family", user="new").see("Your name").send(b"\x03")
    bo = party.ssh(key="family").see("press n").press("n", "Your name").press("Bo\r", HOME)
    bo.cut_off()
    assert party.server.expect("left:") == "Bo"
    party.ssh(key="family").see("your name again").press("bo\r", f"word is {bo.word}")
    assert ann.process.poll() is None


def test_a_full_party_turns_newcomers_away_and_the_host_can_remove_a_guest(party):
    ann = party.serve("--open", "--guests", 1).guest("Ann", key="ann")
    party.past_the_code().press("Bo\r", "The party is full")
    party.server.type("guests", "remove Cy", "word ann", "remove ann")
    assert party.server.expect("| Ann:").endswith("127.0.0.1")
    assert party.server.expect("illegal:") == "no guest is called Cy"
    assert party.server.expect("word:") == ann.word
    ann.see("The host has removed you")
    assert (ann.end(), ann.restored) == (1, True)
    assert party.server.expect("left:") == "Ann"
    party.ssh(key="ann").see("The host has removed you")
    party.past_the_code().press(f"{ann.word}\r", "The host has removed you")
    assert party.processes() == []
    party.server.type("allow Ann")
    party.server.expect("allowed:")
    party.ssh(key="ann").see("Hello, Ann.")
