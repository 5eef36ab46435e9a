import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from netplay.release import RELEASE
from scripts.game_pages import DOCS, page
from tui.cli.root import COMMANDS, sideline
from tui.presentation.registry import PACKAGES
from tui.system.command_line import IS_GUEST, invocation

MISTAKES = {
    "dance": "dance",
    "play": "trivia",
    "play chess": "chess",
    "play trivia --colour red": "--colour",
    "play trivia --players Ann": "2 to 6 seats",
    "play trivia --players a,b,c,d,e,f,g": "2 to 6 seats",
    "play trivia --players Ann,ann": "different name",
    "play trivia --players Ann,,Bo": "1 to 24 characters",
    "play trivia --players Ann,bot:genius": "random, easy, normal, hard or expert",
    "play trivia --set board": "KEY=VALUE",
    "play trivia --set bord=short": "board, answers",
    "play trivia --set board=huge": "short, standard or long",
    "play trivia --pace -1": "seconds",
    "play trivia --pace nan": "seconds",
    "play trivia --seed x": "--seed",
    "host trivia --seats 1": "2 to 6 seats",
    "host trivia --seats 2 --bots 2": "a seat too",
    "host trivia --code short": "8 or more",
    "host trivia --code ABCDEFGH --open": "one or the other",
    "host trivia --listen 127.0.0.1:99999": "65535",
    "host trivia --name " + "x" * 25: "1 to 24 characters",
    "join 127.0.0.1:port": "HOST:PORT",
    "resume --autoplay genius": "level",
    "sim trivia --players Ann,bot": "only bots",
    "sim trivia --games 0": "--games",
    "replay": "LOG",
    "deck": "name a command",
}


@pytest.mark.parametrize("typed", MISTAKES)
def test_wrong_usage_is_one_line_and_exit_code_2(cli, home, typed):
    ran = cli(*typed.split())
    (line,) = ran.err.splitlines()
    assert (ran.code, ran.out) == (2, "")
    assert MISTAKES[typed] in line
    assert not home.exists()


def test_missing_deck_is_a_failure(cli):
    ran = cli("play", "trivia", "--deck", "nowhere.csv")
    assert ran.code == 1
    assert "nowhere.csv" in ran.err


@pytest.mark.parametrize(
    "typed", ["verify", "sim trivia --set a=b", "sim trivia --deck no", "deck check no", "sim"]
)
def test_json_is_one_object_whatever_goes_wrong(cli, typed):
    ran = cli(*typed.split(), "--json")
    assert ran.code in (1, 2)
    assert ran.json["ok"] is False
    assert ran.json["reason"]


def test_with_no_terminal_and_no_command_there_is_help(cli):
    ran = cli()
    assert ran.code == 0
    assert all(f"\n  {name} " in ran.out for name in COMMANDS)


def test_the_version_is_the_codes_own_whatever_was_installed(cli, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda _: "0.0.1")
    assert cli("--version") == (0, f"sideline {RELEASE}\n", "")


def test_help_and_plain_mode_do_not_load_textual():
    check = (
        "import sys, tui.cli.root, tui.plain.live, tui.launch.demo;"
        "from tui.presentation import registry as games;"
        "tui.cli.root.run(['--help']); [games.presenter(game) for game in games.PACKAGES];"
        "sys.exit('textual' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True, capture_output=True)


def test_the_server_does_not_load_textual():
    pytest.importorskip("termios", reason="a party needs POSIX")
    check = "import sys, tui.plain.party_host; sys.exit('textual' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_guest_is_never_shown_the_hosts_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(IS_GUEST, "1")
    assert invocation() == "sideline"


def test_sideline_is_named_by_its_path_unless_the_shell_would_find_it(monkeypatch):
    scripts = Path(sys.executable).parent
    monkeypatch.setenv("PATH", str(scripts))
    assert invocation() == "sideline"
    monkeypatch.setenv("PATH", "")
    assert shlex.split(invocation()) == [str(scripts / "sideline")]


@pytest.mark.parametrize("game", PACKAGES)
def test_manual_has_the_rules_that_the_command_prints(cli, game):
    stored = (DOCS / f"{game}.md").read_text("utf-8")
    assert stored == page(game), "run: python scripts/game_pages.py"
    assert stored.endswith(cli("rules", game).out)


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"deck"}))
def test_manual_names_every_command_and_flag(name):
    manual = (DOCS / "cli.md").read_text("utf-8")
    command = sideline.get_command(click.Context(sideline), name)
    flags = {p.opts[0] for p in command.params if isinstance(p, click.Option) and not p.hidden}
    assert f"`sideline {name}" in manual
    assert flags <= set(re.findall(r"`(--[a-z-]+)", manual))
