import subprocess
import sys

import pytest

from decks import DeckError, install, installed, load, load_all
from tests.decks.files import answers


@pytest.fixture
def saved(tmp_path):
    def save(name, rows):
        (path := tmp_path / name).write_text(f"question,answer,category\n{rows}")
        return path

    return save


def test_an_installed_deck_is_loaded_by_its_name(saved, home):
    deck = load(saved("Pub quiz (1).csv", "Who?,Ruth\n"))
    assert install(deck, home) == home / "Pub-quiz-1.deck"
    assert installed(home) == ["Pub-quiz-1"]
    assert load("pub-quiz-1", home).cards == deck.cards


def test_installing_never_loses_a_deck(saved, home):
    decks = [load(saved("pub.csv", f"Who?,{answer}\n")) for answer in ("Ruth", "Ott", "Els")]
    assert install(decks[0], home) == install(decks[0], home)
    with pytest.raises(DeckError, match="--replace"):
        install(decks[1], home, "PUB")
    for deck in decks[1:]:
        install(deck, home, replace=True)
    kept = {path.name: answers(load(path)) for path in home.iterdir()}
    assert kept == {"pub.1.bak": ["Ruth"], "pub.2.bak": ["Ott"], "pub.deck": ["Els"]}


@pytest.mark.parametrize("name", ["trivia", "Skate", "../up", "a b", "", "x" * 51])
def test_a_name_must_be_simple_and_not_built_in(saved, home, name):
    with pytest.raises(DeckError, match="--name"):
        install(load(saved("pub.csv", "Who?,Ruth\n")), home, name)
    assert installed(home) == []


def test_a_folder_that_cannot_be_written_is_reported(saved):
    path = saved("pub.csv", "Who?,Ruth\n")
    with pytest.raises(DeckError, match="cannot write"):
        install(load(path), path / "decks")


@pytest.mark.parametrize("source", ["nowhere", "", "~nobody-at-all/x", "x" * 5000, "a\0b"])
def test_a_missing_deck_is_refused_with_the_names_that_exist(source, home):
    with pytest.raises(DeckError, match="trivia or skate"):
        load(source, home)


def test_a_folder_and_a_file_past_the_limit_are_refused(tmp_path):
    with pytest.raises(DeckError, match="cannot read"):
        load(tmp_path)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(DeckError, match="200 MB"):
        load(tmp_path / "huge")


def test_merged_decks_hold_each_question_once_and_none_that_they_dispute(saved):
    one = saved("one.csv", "Who?,Ruth,Golf\nWhere?,Omaha,Golf\nWhy?,\n")
    two = saved("two.csv", "Who?,Ruth,golf\nWhere?,Tulsa,golf\nHow?,Fast,golf\n")
    deck = load_all("trivia", [one, two])
    assert (answers(deck), deck.categories) == (["Ruth", "Fast"], {"Golf": 2})
    assert "disagree on 'Where?'" in deck.warnings[0]
    assert deck.skipped[0].reason.startswith("one.csv: ")


def test_a_match_needs_cards_of_its_own_game(saved):
    assert load_all("trivia", []) == load("trivia")
    with pytest.raises(DeckError, match="skate is a skate deck"):
        load_all("trivia", ["skate"])
    with pytest.raises(DeckError, match="no card that can be used: line 2"):
        load_all("trivia", [saved("pub.csv", "Who?,\n")])


def test_a_match_points_to_the_command_that_settles_a_doubt(tmp_path):
    (path := tmp_path / "pub.csv").write_text("Who?,Ruth,The Babe\n")
    with pytest.raises(DeckError, match=r"--columns.*sideline deck import"):
        load_all("trivia", [path])


def test_the_built_in_deck_needs_no_heavy_library():
    heavy = {"yaml", "rapidfuzz", "openpyxl", "ftfy", "chardet"}
    code = f"import sys, decks; decks.load('trivia'); print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
