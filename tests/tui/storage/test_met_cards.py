import pytest

from tui.storage import met_cards

A, B = "a" * 16, "b" * 16


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "met.txt"


def test_file_in_a_later_format_is_left_alone_and_says_so(path):
    path.write_text(f"sideline met cards 2\n{A}\n")
    met_cards.add([B])
    assert met_cards.load() == []
    assert path.read_text() == f"sideline met cards 2\n{A}\n"
    assert "a newer Sideline" in met_cards.describe_damage()[0]


@pytest.mark.parametrize(
    ("text", "line"),
    [(f"{A}\n", 1), (f"sidel\0\0\n{A}\n", 1), (f"sideline met cards 1\n{A}\nbb", 3)],
)
def test_damaged_file_says_so_is_kept_and_is_written_again(path, text, line):
    path.write_text(text)
    assert f"damaged at line {line}" in met_cards.describe_damage()[0]
    met_cards.add([B])
    assert (met_cards.load(), met_cards.describe_damage()) == ([A, B], [])
    assert path.with_suffix(".1.bak").read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_file_is_read_however_an_editor_saved_it(path, encoding):
    path.write_text(f"sideline met cards 1 \n{A}\n\n{B}", encoding, newline="\r\n")
    assert (met_cards.load(), met_cards.describe_damage()) == ([A, B], [])
