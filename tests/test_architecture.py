"""What docs/architecture.md says, and import-linter cannot hold."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from decks import BUILT_IN
from engine import GAMES
from tui.presentation.registry import PACKAGES

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
LAYERS = ("engine", "decks", "netplay", "tui")
REGISTRIES = (ROOT / "engine/games.py", ROOT / "tui/presentation/registry.py")


def files_that_may_not_name(game):
    allowed = [*REGISTRIES, ROOT / "engine" / game, ROOT / "tui/games" / game]
    allowed += [ROOT / "decks"] * (game in BUILT_IN)
    # These two list sports, not games.
    allowed += [
        ROOT / "engine/trivia/judge/vocabulary.py",
        ROOT / "tui/games/trivia/board/looks.py",
    ]
    paths = (path for layer in LAYERS for path in (ROOT / layer).rglob("*"))
    sources = (path for path in paths if path.suffix in (".py", ".tcss"))
    return [path for path in sources if not any(map(path.is_relative_to, allowed))]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_named_only_in_its_own_folders_and_the_registries(game):
    paths = files_that_may_not_name(game)
    assert ROOT / "tui/app/app.py" in paths
    assert [path for path in paths if game in path.read_text(encoding="utf-8").lower()] == []


def test_the_two_registries_have_the_same_games():
    assert list(GAMES) == list(PACKAGES)


@pytest.mark.parametrize("layer", LAYERS)
def test_the_page_lists_each_packages_whole_interface(layer):
    rows = " ".join(re.findall(rf"(?m)^\| {layer} \|(.*?)\|", PAGE))
    assert set(re.findall(r"`(\w+)`", rows)) == set(import_module(layer).__all__)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_packages_map_has_each_of_its_folders_and_only_files_that_exist(layer):
    section = re.search(rf"(?ms)^### Map of `{layer}`\n(.*?)^##", PAGE)[1]
    rows = dict(re.findall(r"(?m)^\| `(\S+)/` \|.*?\|(.*)\|", section))
    assert {path.parent.name for path in (ROOT / layer).glob("*/__init__.py")} <= rows.keys()
    for folder, files in rows.items():
        paths = [*(ROOT / layer / folder).rglob("*")]
        names = {path.name for path in paths} | {path.stem for path in paths}
        assert set(re.findall(r"(?:^|;) `([\w.]+)/?`", files)) - names == set(), folder


def test_the_pages_example_prints_what_the_page_says(tmp_path):
    code, printed = re.search(r"(?s)```python\n(.*?)```\s+```text\n(.*?)```", PAGE).groups()
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert (run.stdout, run.stderr) == (printed, "")
