"""An asciicast, played by the real asciinema."""

import shutil

import pytest

from tests.logs.shelf import log
from tests.terminal import Terminal
from tests.tui.export.exports import list_cells, outline, replaying
from tui.export import ExportFormat, export, pick_stretch

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [("soccer-shoot-out", 0, 20), ("skate-beginner", 0, 13), ("trivia-return", 20, 41)],
)
def test_asciinema_plays_it_to_the_frame_that_the_terminal_shows(tmp_path, name, start, end):
    if not shutil.which("asciinema"):
        pytest.skip("needs asciinema")
    cast = tmp_path / "match.cast"
    cast.write_bytes(export(pick_stretch(outline(name), start, end), ExportFormat.CAST))
    command = ["asciinema", "play", "--speed", "1000", cast]
    player = Terminal(command, (100, 31), ASCIINEMA_CONFIG_HOME=str(tmp_path), LANG="C.UTF-8")
    try:
        assert player.end() == 0, player.text
    finally:
        player.dispose()
    assert not player.screen.cursor.hidden
    with replaying(log(name), end, (100, 33)) as terminal:  # The timeline and footer take three.
        cells = list_cells(player.screen, range(1, 30))
        terminal.until(lambda: list_cells(terminal.screen, range(1, 30)) == cells)
        assert player.line(0)[:40] == terminal.line(0)[:40]
