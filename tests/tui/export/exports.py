"""Making exports, reading them back, and the real terminal to compare them with."""

import base64
import gzip
import json
import re
import sys
from contextlib import contextmanager
from functools import cache

from attrs import evolve

from netplay import Recording
from tests.engine.trivia.positions import deck
from tests.logs.shelf import recording
from tests.netplay.logs import Log
from tests.terminal import Terminal
from tui.reports import Outline

HOSTILE_NAMES = "</script><img src=x>", '$film 山田 "&amp;'
HOSTILE_QUESTION = "</script><img src=x onerror=alert(1)>"


@cache
def outline(name):
    return Outline(recording(name))


def hostile_match():
    """A trivia match in log format 1's manner, with the whole deck in its header."""
    seats = Log(started=False).position.header.seats
    named = tuple(evolve(seat, name=name) for seat, name in zip(seats, HOSTILE_NAMES, strict=True))
    cards = tuple(evolve(card, question=f"{HOSTILE_QUESTION} {card.question}") for card in deck())
    return Recording(Log(seats=named, cards=cards).play(8).moments)


def read_film(page):
    packed = re.search(rb'<script id="film"[^>]*>([^<]*)<', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def list_frames(footage):
    """The text of each frame of a page's footage."""
    width, texts = footage["width"], [glyph["text"] for glyph in footage["glyphs"]]
    cells = [""] * width * footage["height"]
    for runs in footage["changes"]:
        at = 0
        for gap, *numbers in runs:
            cells[at + gap : (at := at + gap + len(numbers))] = map(texts.__getitem__, numbers)
        yield "\n".join("".join(cells[y : y + width]) for y in range(0, len(cells), width))


def read_cast(cast):
    header, *events = map(json.loads, cast.splitlines())
    return header, events


@contextmanager
def replaying(log, at, size):
    """The real replay, on a terminal with true colour, at rest on an entry."""
    command = [sys.executable, "-m", "tui", "replay", log, f"--at={at}"]
    terminal = Terminal(command, size, COLORTERM="truecolor")
    try:
        yield terminal.see(f"{at}/").see("Back")
    finally:
        terminal.dispose()


def list_cells(screen, rows):
    """Each cell of a pyte screen as its character, ink and ground. A blank has no ink."""
    cells = (screen.buffer[y][x] for y in rows for x in range(screen.columns))
    looks = ((c.data, c.bg, c.fg) if c.reverse else (c.data, c.fg, c.bg) for c in cells)
    return [(text, ink if text.strip() else None, ground) for text, ink, ground in looks]
