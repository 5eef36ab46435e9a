"""A film as an asciicast, version 2: a line of JSON for the header, and one for each event."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from tui.export.excerpt import Excerpt
from tui.export.film import SIZE, Film, Progress, make_film
from tui.export.footage import Footage, Glyph, Look, Run
from tui.reports.report import tell_title

_START = "\x1b[?25l\x1b[2J"
"""Hide the cursor, and clear the screen."""
_MARKS = {"bold": 1, "italic": 3, "underline": 4, "strike": 9}


def make_cast(excerpt: Excerpt, progress: Progress) -> bytes:
    film = make_film(excerpt, [SIZE], progress, captions=True)
    header = {
        "version": 2,
        "width": SIZE[0],
        "height": SIZE[1],
        "timestamp": int(datetime.fromisoformat(excerpt.recording.header.started).timestamp()),
        "duration": sum(film.durations_ms) / 1000,
        "title": ". ".join(filter(None, (tell_title(excerpt.recording), excerpt.label))),
        "env": {"TERM": "xterm-256color"},
    }
    lines = (json.dumps(line, ensure_ascii=False) for line in (header, *_list_events(film)))
    return "".join(f"{line}\n" for line in lines).encode()


def _list_events(film: Film) -> Iterator[tuple[float, str, str]]:
    """Yield output, and a marker where each highlight starts. The last restores the cursor."""
    [footage], now_ms, output = film.footages, 0, _START
    glyphs, clips = footage.glyphs, {chapter.first: chapter.clip for chapter in film.chapters}
    for frame, (runs, ms) in enumerate(zip(footage.changes, film.durations_ms, strict=True)):
        if clip := clips.get(frame):
            yield now_ms / 1000, "m", f"{clip.when}: {clip.text}"
        output += "".join(_write_runs(footage, glyphs, runs))
        if ms and output:  # A frame that takes no time goes out with the next, and never flickers.
            yield now_ms / 1000, "o", output
            output = ""
        now_ms += ms
    yield now_ms / 1000, "o", f"\x1b[0m\x1b[{footage.height};1H\r\n\x1b[?25h"


def _write_runs(footage: Footage, glyphs: Sequence[Glyph], runs: Sequence[Run]) -> Iterator[str]:
    current = None
    for offset, numbers in runs:
        y, x = divmod(offset, footage.width)
        yield f"\x1b[{y + 1};{x + 1}H"
        for text, look in map(glyphs.__getitem__, numbers):
            if look != current:
                yield select_look(current := look)
            yield text


@cache
def select_look(look: Look) -> str:
    """Return the escape sequence that makes a terminal write in this look."""
    marks = [code for name, code in _MARKS.items() if getattr(look, name)]
    codes = 0, *marks, 38, 2, *bytes.fromhex(look.ink[1:]), 48, 2, *bytes.fromhex(look.ground[1:])
    return f"\x1b[{';'.join(map(str, codes))}m"
