from itertools import chain

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.app import App
from textual.content import Content
from textual.geometry import Region

from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.dice import make_die, tumbling
from tui.widgets.seats import COLOURS, SYMBOLS
from tui.widgets.top_line import clock_face


def lines(canvas):
    return ["".join(character for character, _ in row) for row in canvas.rows]


def test_a_pasted_picture_stays_within_its_part():
    picture, canvas = Canvas(3, 3), Canvas(4, 2)
    picture.box()
    canvas.part(1, 1, 2, 1).paste(picture)
    assert lines(canvas) == ["    ", " ╭─ "]


@given(st.lists(st.tuples(st.integers(-3, 12), st.text("a 山😀\u0301[/", max_size=8))))
def test_a_row_keeps_its_width_whatever_is_written_over_it(writes):
    canvas = Canvas(10, 1)
    for x, text in writes:
        canvas.write(x, 0, text)
    assert cell_len(lines(canvas)[0]) == 10


def test_a_part_keeps_what_is_drawn_inside_it():
    canvas = Canvas(7, 3)
    canvas.box().write(0, 0, "[/山田太郎")
    assert lines(canvas) == ["╭─────╮", "│[/山 │", "╰─────╯"]


def test_styles_are_laid_over_the_ground():
    canvas = Canvas(2, 1)
    canvas.part(0, 0, 2, 1, "on red").write(0, 0, Content.assemble("a", ("b", "bold")))
    assert canvas.rows == [[("a", ("on red",)), ("b", ("on red", "bold"))]]


def test_a_die_has_as_many_pips_as_were_rolled_and_tumbles_through_others():
    for pips in range(1, 7):
        face, blank = make_die(pips, 7), make_die(None, 7)
        pixels = zip(chain(*face.rows), chain(*blank.rows), strict=True)
        assert sum(pixel != plain for pixel, plain in pixels) == pips
        assert len({pips, *(tumbling(pips, frame) for frame in range(5))}) == 6


def test_nine_seats_differ_by_symbol_and_by_colour():
    assert len(set(SYMBOLS)) == len(set(COLOURS)) == cell_len(SYMBOLS) == 9


def test_the_clock_rounds_up_and_stops_at_zero():
    assert clock_face(59_001, 120_000, ticking=True).plain == "━━━━━┄┄┄┄┄ 1:00 "
    assert clock_face(-400, 10_000, ticking=True).plain == "┄┄┄┄┄┄┄┄┄┄ 0:00 "


async def test_only_the_cells_that_changed_are_repainted(monkeypatch):
    class Sign(CanvasWidget):
        words = "one 山 two"

        def paint(self, canvas):
            canvas.write(0, 1, self.words)

    async with App().run_test() as pilot:
        await pilot.app.mount(sign := Sign())
        await pilot.pause()
        repainted = []
        monkeypatch.setattr(sign, "refresh", lambda *regions, **_: repainted.append(regions))
        for sign.words in "one 山 two", "never shown", "one 田 two":
            sign.redraw()
        await pilot.pause()
        assert repainted == [(Region(4, 1, 2, 1),)]
