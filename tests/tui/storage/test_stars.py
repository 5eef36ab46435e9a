import pytest

from tui.storage import stars
from tui.storage.paths import CannotStore
from tui.storage.stars import Star

MATCH = "ab" * 32


@pytest.fixture
def file(home):
    home.mkdir(exist_ok=True)
    return home / "stars.txt"


def test_match_and_its_clips_are_starred_apart():
    for star in Star(MATCH), Star(MATCH, 0), Star(MATCH, 12), Star(MATCH):
        assert stars.toggle(star) == stars.load()
    assert stars.load() == {Star(MATCH, 0), Star(MATCH, 12)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_edited_file_is_read_and_its_other_lines_are_kept(file, encoding):
    file.write_bytes(f"{stars.HEADING}\r\nthe final\r\n {MATCH} 7 \r\n".encode(encoding))
    assert stars.toggle(Star(MATCH)) == {Star(MATCH, 7), Star(MATCH)}
    assert file.read_text().splitlines() == [stars.HEADING, "the final", f"{MATCH} 7", MATCH]


def test_newer_file_is_read_and_never_changed(file):
    file.write_text(text := f"sideline stars 2\n{MATCH}\n")
    with pytest.raises(CannotStore, match="newer Sideline"):
        stars.toggle(Star(MATCH))
    assert (stars.load(), file.read_text()) == ({Star(MATCH)}, text)
