import pytest

from tests.logs.shelf import copy, log
from tests.tui.export.exports import outline, read_cast, read_film

NAME = "skate-beginner"


def read_entries(page):
    entries = read_film(page.read_bytes())["entries"]
    return entries[0], entries[-1]


def test_the_ending_picks_the_format(cli, tmp_path):
    page, cast = tmp_path / "a.HTML", tmp_path / "a.cast"
    for path in page, cast:
        assert cli("export", log(NAME), path, "--from", 2, "--to", 4) == (
            0,
            f"exported: {path}\n",
            "",
        )
    assert read_entries(page) == (2, 4)
    assert read_cast(cast.read_bytes())[0]["title"].endswith("Entries 2 to 4")


def test_one_clip_is_named_by_its_highlights_entry(cli, tmp_path):
    first = outline(NAME).highlights[0]
    clip = outline(NAME).find_clip(first)
    for name, flags in (
        ("a.html", ["--clip", first.n]),
        ("b.html", ["--highlights", "--to", clip.end]),
    ):
        assert cli("export", log(NAME), tmp_path / name, *flags).code == 0
        assert read_entries(tmp_path / name) == (clip.start, clip.end)


def test_nothing_is_overwritten_or_written_through_a_link(cli, tmp_path):
    (mine := tmp_path / "mine.html").write_text("mine")
    (link := tmp_path / "link.html").symlink_to(tmp_path / "elsewhere")
    for path in mine, link:
        code, _, err = cli("export", log(NAME), path)
        assert (code, "exists" in err) == (1, True)
    assert (mine.read_text(), (tmp_path / "elsewhere").exists()) == ("mine", False)


def test_a_damaged_log_is_exported_as_far_as_the_damage(cli, tmp_path):
    damaged, page = copy(NAME, tmp_path / "log.jsonl", entries=4), tmp_path / "a.html"
    damaged.write_bytes(damaged.read_bytes() + b'{"n":5}\n')
    code, out, err = cli("export", damaged, page, "--to", 20)
    assert (code, out, "damaged at line 6" in err) == (1, f"exported: {page}\n", True)
    assert read_entries(page) == (0, 4)
    assert "damaged at line 6" in page.read_text()


def test_a_log_with_no_entries_is_one_frame(cli, tmp_path):
    assert cli("export", copy(NAME, tmp_path / "log", entries=0), tmp_path / "a.html").code == 0
    assert read_entries(tmp_path / "a.html") == (0, 0)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["a.gif"], 2, ".html for a web page"),
        (["missing/a.html"], 1, "there is no folder"),
        (["a.html", "--from", 5, "--to", 4], 2, "--from cannot be past --to"),
        (["a.html", "--to", 999], 2, "--to cannot be past 29"),
        (["a.html", "--from", 999], 2, "--from cannot be past 29"),
        (["a.html", "--clip", 0], 2, "no highlight at entry 0"),
        (["a.html", "--clip", 9, "--highlights"], 2, "--clip goes without"),
        (["a.html", "--highlights", "--to", 1], 1, "no highlight from entry 0 to 1"),
        (["a" * 300 + ".html", "--to", 0], 1, "name too long"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_file(cli, tmp_path, arguments, code, words):
    ran = cli("export", log(NAME), tmp_path / arguments[0], *arguments[1:])
    assert (ran.code, words in ran.err) == (code, True), ran.err
    assert not [*tmp_path.glob("a*")]
