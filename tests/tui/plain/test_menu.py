"""Plain mode's menu, and the way to it from a terminal that is too small."""

import subprocess
from contextlib import contextmanager

import pytest
from rich.cells import cell_len

from netplay import read_log
from tests.terminal import SIDELINE, Terminal


def type_into_menu(*lines):
    done = subprocess.run(
        [*SIDELINE, "--plain"], input="\n".join(lines), capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def after(prefix, lines):
    return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]


@contextmanager
def narrow(*arguments):
    terminal = Terminal([*SIDELINE, *arguments], (45, 30), COLUMNS="45", LINES="30")
    try:
        yield terminal
    finally:
        terminal.dispose()


def test_a_match_is_planned_from_words_left_and_resumed():
    lines = type_into_menu("play skate 3 hard weird=off", "quit", "resume", "quit", "quit")
    first, second = after("log: ", lines)
    header = read_log(first).header
    assert (second, len(header.seats), header.options["weird"]) == (first, 3, "off")
    assert all("Hard bot" in name for name in header.names[1:])


def test_a_mistake_is_refused_with_its_reason_and_the_menu_goes_on():
    wrong = {
        "dance": "no choice 'dance'",
        "play chess": "trivia, soccer or skate",
        "play soccer 7": "not 7",
        "play soccer superb": "not a bot's level",
        "host trivia board=round": "round",
        "join [nowhere": "nowhere",
        "resume": "no such unfinished match",
    }
    lines = type_into_menu(*wrong, "rules skate")
    reasons = after("refused: ", lines)
    assert [part in why for part, why in zip(wrong.values(), reasons, strict=True)] == [True] * 7
    assert any("WEIRD" in line for line in after("- ", lines))


def test_a_small_terminal_is_offered_the_menu_broken_between_words():
    with narrow() as terminal:
        terminal.see("plain mode")
        terminal.press("p", "What next?")
        terminal.press("learn\n", "legal: ")
        printed = terminal.output.rpartition(b"learn\r\n")[2].decode().splitlines()
    assert max(map(cell_len, printed)) <= 45
    assert "- A lesson in soccer. Type quit to leave it," in printed
    assert all(line.startswith(("- ", "? ", "| ", "legal: ", "  ")) for line in printed)


@pytest.mark.parametrize("again", [False, True], ids=["its match", "its command"])
def test_a_small_terminal_goes_on_in_plain_mode_with(again, tmp_path):
    log = tmp_path / "match.jsonl"
    playing = ("play", "soccer", "--players", "Ann,Bo", "--log", log)
    with narrow(*(("learn",) if again else playing)) as terminal:
        terminal.see("plain mode")
        terminal.until(lambda: again or (log.exists() and log.read_bytes().count(b"\n") > 1))
        terminal.press("p", "legal: ")
        terminal.send("quit\n")
        assert terminal.end() == 0
    assert again or f"log: {log}".encode() in terminal.output
