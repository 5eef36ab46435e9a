"""What a deck holds, and everything in its file that was skipped or doubted."""

from collections.abc import Iterator

from attrs import asdict
from textual.content import Content

from decks import Deck, advice
from engine.text import plain
from tui.presentation.commentary import format_count
from tui.screens.base import sentence

_MAX_CATEGORIES = 20
_MAX_SKIPPED = 500


def report(deck: Deck) -> Content:
    return Content("\n").join([*_summary(deck), *_losses(deck), *_contents(deck)])


def _summary(deck: Deck) -> Iterator[Content]:
    skipped = f", {len(deck.skipped):,} skipped" if deck.skipped else ""
    yield Content.assemble(
        (format_count(len(deck.cards), f"{deck.kind} card") + skipped, "bold"),
        (f"  read as {deck.format}" if deck.format else "", "$text-muted"),
    )


def _losses(deck: Deck) -> Iterator[Content]:
    for warning in (*deck.warnings, *advice(deck)):
        yield Content.styled(f"! {sentence(plain(warning))}", "$warning")
    if deck.skipped:
        yield _heading("Skipped")
    for skip in deck.skipped[:_MAX_SKIPPED]:
        yield Content.assemble((f"line {skip.line}: ", "$warning"), plain(skip.reason))
    if more := len(deck.skipped[_MAX_SKIPPED:]):
        yield Content(f"and {more:,} more, which `sideline deck check` lists")


def _contents(deck: Deck) -> Iterator[Content]:
    if not deck.cards:
        return
    categories = list(deck.categories.items())
    yield _heading("Categories")
    yield from (Content(f"{n:>6,}  {name}") for name, n in categories[:_MAX_CATEGORIES])
    if more := len(categories[_MAX_CATEGORIES:]):
        yield Content(f"        and {more:,} more")
    # It shows at once if a file's columns were misread.
    yield _heading("First card")
    for field, value in asdict(deck.cards[0]).items():
        if value:
            text = " · ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            yield Content.assemble((f"{field}: ", "$text-muted"), text)


def _heading(text: str) -> Content:
    return Content.styled(f"\n{text}", "bold $primary")
