"""An exported page, in a real browser."""

import base64
import io
from functools import cache

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.logs.shelf import log, recording
from tests.tui.export.browser import LAPTOP, PHONE, open_browser, open_page
from tests.tui.export.exports import (
    HOSTILE_NAMES,
    HOSTILE_QUESTION,
    hostile_match,
    list_cells,
    outline,
    replaying,
)
from tui.export import ExportFormat, export, pick_stretch
from tui.reports import Outline

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

SOCCER, SKATE, TRIVIA = "soccer-shoot-out", "skate-beginner", "trivia-conceded"
REPLAY_SIZE = 100, 36
"""A replay's board has the page's 29 rows here."""


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    @cache
    def export_match(name):
        path = tmp_path_factory.mktemp("page") / f"{name}.html"
        path.write_bytes(export(pick_stretch(outline(name)), ExportFormat.PAGE))
        return path

    return export_match


def read_lines(page):
    return page.text_content("#text").split("\n")


def wait_for_board(terminal, board):
    """The terminal's first picture may be of another size, so this waits for the same text."""
    terminal.until(lambda: [terminal.line(y).rstrip() for y in range(1, 30)] == board)


def read_entry(page):
    return int(page.text_content("#entry").split()[1])


@pytest.mark.parametrize("name", [SOCCER, SKATE, TRIVIA])
def test_after_seeking_forwards_and_back_it_has_the_terminals_text(browser, exported, name):
    with open_page(browser, exported(name)) as page:
        page.keyboard.press("End")
        seek = page.locator("#seek")
        seek.click(position={"x": seek.bounding_box()["width"] * 0.4, "y": 22})
        page.keyboard.press("ArrowRight")
        n, (top, *board) = read_entry(page), read_lines(page)
    assert 0 < n < recording(name).entries
    with replaying(log(name), n, REPLAY_SIZE) as terminal:
        wait_for_board(terminal, board)
        assert terminal.line(0).startswith(top)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_half_blocks_have_the_terminals_colours_and_no_seams(browser, exported, device):
    with open_page(browser, exported(SOCCER), device, "#20") as page:
        _, *board = read_lines(page)
        url = page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    picture = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")
    with replaying(log(SOCCER), 20, REPLAY_SIZE) as terminal:
        wait_for_board(terminal, board)
        cells = list_cells(terminal.screen, range(1, 30))

    def find_colours(x, top):
        edges = x / 100 * picture.width, top / 30 * picture.height
        edges += (x + 1) / 100 * picture.width, (top + 0.5) / 30 * picture.height
        pixels = picture.crop([int(edge + 0.5 + 1e-6) for edge in edges])
        return [bytes(colour).hex() for _, colour in pixels.getcolors()]

    blocks = 0
    for at, (text, ink, ground) in enumerate(cells, 100):
        y, x = divmod(at, 100)
        is_by_words = any(cell[0] not in " ▀▄" for cell in cells[max(0, at - 101) : at - 98])
        if text in "▀▄" and not is_by_words:
            upper, lower = (ink, ground) if text == "▀" else (ground, ink)
            assert (find_colours(x, y), find_colours(x, y + 0.5)) == ([upper], [lower]), (x, y)
            blocks += 1
    assert blocks > 200


def test_it_plays_pauses_and_plays_on_to_the_result(browser, exported):
    with open_page(browser, exported(SKATE), autoplay=True) as page:
        expect(page.locator("#entry")).not_to_have_text("entry 0")
        page.get_by_label("Pause").click()
        expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
        assert read_entry(page) < recording(SKATE).entries
        page.select_option("#speed", "16")
        page.click("#play")
        expect(page.locator("#entry")).to_have_text(f"entry {recording(SKATE).entries}")
        expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
        assert outline(SKATE).highlights[-1].text in read_lines(page)[0]
        now, length = page.text_content("#time").split(" / ")
        assert now == length


def test_a_highlight_plays_to_its_outcome_and_rests_there(browser, exported):
    clips = outline(SKATE).clips
    with open_page(browser, exported(SKATE), PHONE) as page:
        items = page.locator("#highlights li")
        assert items.locator("span").all_text_contents() == [clip.text for clip in clips]
        page.select_option("#speed", "8")
        for control, clip in (items.first, clips[0]), (page.locator("#next"), clips[1]):
            control.tap()
            expect(page.locator("#entry")).to_have_text(f"entry {clip.end}")
            expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
            assert read_entry(page) == clip.end
            expect(page.locator("[aria-current]")).to_contain_text(clip.text)
            expect(page.locator("canvas")).to_be_in_viewport(ratio=0.99)
        page.tap("#reel")
        expect(page.locator("#entry")).to_have_text(f"entry {clips[-1].end}")


def test_a_phone_gets_narrower_frames_until_it_is_turned(browser, exported):
    with open_page(browser, exported(TRIVIA), PHONE, "#12") as page:
        assert 50 < max(map(len, read_lines(page))) <= 60
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.set_viewport_size({"width": 844, "height": 390})
        expect(page.locator("body")).to_have_css("--aspect", str(100 / 60))
        assert (max(map(len, read_lines(page))) > 90, read_entry(page)) == (True, 12)


def test_names_and_cards_stay_text(browser, tmp_path):
    path = tmp_path / "hostile.html"
    path.write_bytes(export(pick_stretch(Outline(hostile_match())), ExportFormat.PAGE))
    with open_page(browser, path) as page:
        page.keyboard.press("End")
        assert page.title() == page.text_content("h1") == f"Trivia: {' and '.join(HOSTILE_NAMES)}"
        assert HOSTILE_QUESTION in page.text_content("#commentary")
        assert all(name[:8] in page.text_content("#text") for name in HOSTILE_NAMES)
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
        assert "unfinished" in page.text_content(".warning")


def test_it_plays_after_powershell_has_re_encoded_it(browser, exported, tmp_path):
    path = tmp_path / "utf-16.html"
    path.write_bytes(exported(SKATE).read_text().replace("\n", "\r\n").encode("utf-16"))
    with open_page(browser, path, fragment="#5") as page:
        assert read_entry(page) == 5
        assert "▀" in page.text_content("#text")
