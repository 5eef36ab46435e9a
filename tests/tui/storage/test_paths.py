"""The data folder is for its owner alone, and a file that is replaced keeps its mode."""

import stat
import sys

import pytest

import decks
import netplay
from tests.netplay.tables import ANN, BO, plan
from tui.storage import settings
from tui.storage.paths import prepare_decks_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize("use", ["match", "settings", "deck"])
async def test_the_data_folder_is_private_once_anything_is_stored(home, use, exists):
    if exists:
        home.mkdir()
        home.chmod(0o755)
    if use == "match":
        await (await netplay.play(plan(ANN, BO), netplay.Manner(home=home))).close()
    elif use == "settings":
        settings.save(bell=True)
    else:
        decks.install(decks.load("skate"), prepare_decks_folder(), "mine")
    assert mode(home) == 0o700


def test_a_folder_that_is_meant_for_everybody_stays_so(home):
    home.mkdir()
    home.chmod(0o1777)
    settings.save(bell=True)
    assert mode(home) == 0o1777


def test_replaced_settings_and_decks_keep_their_modes(home):
    settings.save(bell=True)
    deck = decks.install(decks.load("skate"), prepare_decks_folder(), "mine")
    deck.write_text(deck.read_text() + "\n")
    for path in (home / "settings.json", deck):
        path.chmod(0o640)
    settings.save(bell=False)
    decks.install(decks.load("skate"), deck.parent, "mine", replace=True)
    kept = home / "settings.json", deck, deck.with_suffix(".1.bak")
    assert [*map(mode, kept)] == [0o640] * 3
