"""`sideline deck`."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from decks import load
from tests.decks.files import read
from tui.cli.deck import deck


def run(*words):
    return CliRunner().invoke(deck, words, catch_exceptions=False)


@pytest.fixture(autouse=True)
def pub_quiz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pub.csv").write_bytes("question,answer,wrong\nWho?,Pelé,Zico\nWhere?,,\n".encode())


def test_check_tells_what_was_read_and_what_was_skipped():
    result = run("check", "pub.csv")
    assert result.exit_code == 0
    for words in ("1 trivia card, 1 skipped", "answer: Pelé", "skipped line 3", "will repeat"):
        assert words in result.stdout


@pytest.mark.parametrize(
    ("saved_as", "flags", "name"),
    [("utf-8", [], "utf-8"), ("cp1250", [], "Windows-1250"), ("cp852", ["--encoding=852"], "852")],
)
def test_check_names_the_encoding_and_shows_an_accented_word(saved_as, flags, name):
    Path("cz.csv").write_bytes("question,answer\nKdo má Zlatý míč?,Nedvěd\n".encode(saved_as))
    shown = run("check", "cz.csv", *flags).stdout
    assert f"Encoding: {name}, as in 'má' on line 2" in shown
    assert "answer: Nedvěd" in shown


def test_check_prints_json():
    assert json.loads(run("check", "pub.csv", "--json").stdout) == {
        "ok": True,
        "kind": "trivia",
        "cards": 1,
        "categories": {"general": 1},
        "skipped": [{"line": 3, "reason": "there is no right answer ('Where?')"}],
        "warnings": ["cards will repeat: the deck has only 1"],
        "format": "csv",
    }


@pytest.mark.parametrize("text", ["", "question,answer\n", "question,answer\nWho?,\n"])
def test_a_file_with_no_usable_card_fails_in_one_line(text, home):
    Path("bad.csv").write_text(text)
    result = run("check", "bad.csv", "--json")
    assert (result.exit_code, json.loads(result.stdout)["ok"]) == (1, False)
    assert len(result.stderr.splitlines()) == 1
    assert [run(command, "bad.csv").exit_code for command in ("export", "import")] == [1, 1]
    assert not home.exists()


def test_export_prints_only_cards_and_tells_of_the_rest_on_standard_error():
    result = run("export", "pub.csv")
    assert result.stdout == (
        '{"question": "Who?", "answer": "Pelé", "accept": [], "wrong": ["Zico"], '
        '"category": "general", "level": null, "note": ""}\n'
    )
    assert "skipped line 3" in result.stderr


@pytest.mark.parametrize("words", [("pub.csv", "--text"), ("skate",)])
def test_the_editable_form_reads_back_to_the_same_cards(words):
    again = read(run("export", *words).stdout_bytes)
    assert (again.cards, again.format) == (load(words[0]).cards, "sideline")


def test_an_imported_deck_is_listed_and_used_by_name(home):
    assert "--deck pub\n" in run("import", "pub.csv", "--category", "soccer").stdout
    (home / "decks" / "new.deck").write_text("sideline trivia deck 9\n")
    listed = dict(line.split(maxsplit=1) for line in run("list").stdout.splitlines())
    assert list(listed) == ["trivia", "skate", "new", "pub"]
    assert (listed["pub"], "newer Sideline" in listed["new"]) == ("1 trivia card", True)
    assert json.loads(run("export", "pub").stdout)["category"] == "soccer"


def test_the_line_that_import_offers_works_when_sideline_is_not_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    offered = run("import", "pub.csv").stdout.partition("Play it with: ")[2]
    assert offered.endswith(" play trivia --deck pub\n")
    assert Path(shlex.split(offered)[0]).is_file()


def test_import_replaces_only_when_told_to():
    run("import", "pub.csv")
    other = ("import", "pub.csv", "--category", "soccer")
    assert [run(*other, *flag).exit_code for flag in ([], ["--replace"])] == [1, 0]


def test_flags_settle_how_a_file_is_read():
    Path("odd.txt").write_text("Ruth\tWho?\n")
    result = run("export", "odd.txt", "--separator", "tab", "--columns", "Answer, Question")
    assert json.loads(result.stdout)["answer"] == "Ruth"
    assert run("check", "odd.txt", "--format", "docx").exit_code == 2
