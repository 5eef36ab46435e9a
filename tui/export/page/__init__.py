"""A film as one web page, which has its own player and loads nothing.

The page is pure ASCII, so it survives a shell that re-encodes. The film is gzipped JSON in base 64,
so none of a match's text in it is ever parsed as HTML. The page's policy allows its own script and
style, by their hashes, and nothing else.
"""

import gzip
import html
import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template

from attrs import asdict

from netplay.frontend import RELEASE
from tui.export.excerpt import Excerpt
from tui.export.film import SIZE, Film, Progress, make_film
from tui.export.footage import Footage, Run, load_theme_variables
from tui.presentation.commentary import add_full_stop
from tui.presentation.reporter import Mark
from tui.reports.report import tell_date, tell_early_end, tell_title, tell_trust
from tui.widgets.board import find_board_type

_COLOURS = (
    *("background", "surface", "panel", "line", "foreground", "text-muted"),
    *("primary", "secondary", "accent", "success", "warning", "error"),
)


def make_page(excerpt: Excerpt, progress: Progress) -> bytes:
    recording = excerpt.recording
    phone_size = find_board_type(recording.game.name).PHONE_SIZE
    film = make_film(excerpt, [SIZE, *filter(None, [phone_size])], progress, captions=False)
    colours = "".join(f"--{name}: {load_theme_variables()[name]}; " for name in _COLOURS)
    style = f":root {{ {colours}}}\n{_read('page.css')}"
    script = "".join(map(_escape_for_script, _read("terminal.js") + _read("player.js")))
    early_end = tell_early_end(recording)
    words = {
        "title": tell_title(recording),
        "facts": " · ".join(
            filter(None, (excerpt.label, tell_date(recording), tell_trust(recording)))
        ),
        "warning": early_end and add_full_stop(early_end),
        "release": RELEASE,
    }
    page = Template(_read("page.html")).substitute(
        {name: html.escape(text) for name, text in words.items()},
        policy=(
            f"default-src 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'; "
            "img-src data:; base-uri 'none'; form-action 'none'"
        ),
        style=style,
        script=script,
        film=b64encode(gzip.compress(_encode_film(film), 6, mtime=0)).decode(),
    )
    return page.encode("ascii", "xmlcharrefreplace")


def _encode_film(film: Film) -> bytes:
    """Write the film as `player.js` reads it."""
    chapters = [
        {
            "first": chapter.first,
            "outcome": chapter.outcome,
            "last": chapter.last,
            "kind": chapter.clip.mark.name.lower(),
            "sign": chapter.clip.mark.value,
            "when": chapter.clip.when,
            "text": chapter.clip.text,
        }
        for chapter in film.chapters
    ]
    document = {
        "entries": film.entries,
        "durations": film.durations_ms,
        "comments": [asdict(comment) for comment in film.comments],
        "chapters": chapters,
        "reel": [at for at, one in enumerate(film.chapters) if one.clip.mark is not Mark.TABLE],
        "footages": [_describe_footage(footage) for footage in film.footages],
    }
    return json.dumps(document, separators=(",", ":")).encode()


def _describe_footage(footage: Footage) -> dict[str, object]:
    return {
        "width": footage.width,
        "height": footage.height,
        "glyphs": [{"text": text, **look._asdict()} for text, look in footage.glyphs],
        "changes": [list(_count_gaps(runs)) for runs in footage.changes],
    }


def _count_gaps(runs: Sequence[Run]) -> Iterator[list[int]]:
    """Start each run with its distance from the one before, which compresses better."""
    end = 0
    for offset, numbers in runs:
        yield [offset - end, *numbers]
        end = offset + len(numbers)


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _escape_for_script(character: str) -> str:
    return character if character.isascii() else f"\\u{ord(character):04x}"


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
