import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tui.terminal.screen_diff import ScreenDiff

WIDTH, HEIGHT = 12, 2
HOME = "\x1b[1;1H"
PENS = ("", "1", "7;31", "4;92;44", "1;38;5;42", "38;2;1;2;3;48;2;0;0;7", "48;2;0;0;7", "1;4;31")


def frame(*runs):
    """As Textual writes one. A run is a column, a row, and pairs of a style and a text."""
    lines = (
        f"\x1b[{y + 1};{x + 1}H" + "".join(f"\x1b[{p}m{t}\x1b[0m" if p else t for p, t in pieces)
        for x, y, pieces in runs
    )
    return "\n".join(lines) + HOME


def line(text, pen=""):
    return frame((0, 0, [(pen, text)]))


def mirror_showing(*frames):
    mirror = ScreenDiff()
    mirror.resize(WIDTH, HEIGHT)
    for one in frames:
        mirror.shorten(one)
    return mirror


def seen(output):
    """With a spare row, so that the last one's newline does not scroll."""
    screen = pyte.Screen(WIDTH, HEIGHT + 1)
    pyte.Stream(screen).feed(output)
    cells = (screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
    return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]


def runs(letters, columns):
    pieces = st.lists(st.tuples(st.sampled_from(PENS), st.text(letters, max_size=4)), max_size=4)
    return st.tuples(columns, st.integers(0, HEIGHT - 1), pieces).filter(
        lambda run: run[0] + cell_len("".join(text for _, text in run[2])) <= WIDTH
    )


def whole_row(run):
    """For wide characters, since the emulator leaves half of one standing."""
    x, y, pieces = run
    return x, y, [*pieces, ("", " " * (WIDTH - cell_len("".join(text for _, text in pieces))))]


def films(run):
    return st.lists(st.lists(run, min_size=1, max_size=3), max_size=6)


NARROW, WIDE = runs("ab ─", st.integers(0, 6)), runs("a 山田", st.just(0)).map(whole_row)


@settings(max_examples=100)
@given(films(NARROW) | films(WIDE))
def test_the_terminal_looks_the_same_as_if_every_frame_had_been_written_in_full(frames):
    mirror, in_full = mirror_showing(), [frame(*one) for one in frames]
    assert seen("".join(map(mirror.shorten, in_full))) == seen("".join(in_full))


def test_only_the_cells_that_changed_are_written():
    mirror = mirror_showing(line("one two six", "1"))
    assert mirror.shorten(line("one two six", "1")) == ""
    assert mirror.shorten(line("One two siX", "1")) == f"{HOME}\x1b[1mO\x1b[9CX\x1b[0m{HOME}"


def test_a_style_is_stated_only_as_far_as_it_changes():
    shortened = mirror_showing().shorten(frame((0, 0, [("31;44", "a"), ("32;44", "b")])))
    assert shortened == f"{HOME}\x1b[31;44ma\x1b[32mb\x1b[0m{HOME}"


def test_the_place_is_stated_again_after_a_wide_character():
    assert mirror_showing().shorten(line("😀a")) == f"{HOME}😀\x1b[1;3Ha{HOME}"


def test_what_falls_outside_a_terminal_that_has_shrunk_is_left_out():
    late = frame((WIDTH - 2, 0, [("", "a山b")]), (0, HEIGHT, [("", "below")]))
    assert mirror_showing().shorten(late) == f"\x1b[1;{WIDTH - 1}Ha{HOME}"


def test_all_is_written_again_once_the_terminal_may_have_lost_it():
    link = line("\x1b]8;;https://example.org\x1b\\word\x1b]8;;\x1b\\")
    mirror = mirror_showing(line("word"))
    for output in "\x1b[?1049h", link:
        assert mirror.shorten(output) == output
        assert mirror.shorten(line("word")) == line("word")
    mirror.resize(WIDTH, HEIGHT)
    assert mirror.shorten(line("word")) == line("word")
    assert mirror.shorten("\a") == "\a"
    assert mirror.shorten(line("word")) == ""


@given(films(NARROW), st.randoms())
def test_frames_that_were_held_back_are_made_up_for(frames, rng):
    mirror, in_full = mirror_showing(), [frame(*runs) for runs in frames]
    sent = [mirror.shorten(one, hold=rng.random() < 0.7) for one in in_full]
    assert seen("".join([*sent, mirror.catch_up()])) == seen("".join(in_full))


def test_a_frame_that_a_later_one_undoes_is_never_sent():
    mirror = mirror_showing(line("one"))
    sent = [mirror.shorten(line(text), hold=True) for text in ("two", "one")]
    assert [*sent, mirror.catch_up()] == ["", "", ""]
