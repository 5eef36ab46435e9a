"""How large a deck may be. docs/decks.md states the same numbers."""

from decks.deck import DeckError

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE
"""The size of a file, and of what a workbook unpacks to."""
MAX_ROWS = 1_000_000
"""Questions in a file, skipped ones included."""
MAX_LINES = 20_000_000
MAX_CELLS = 10_000_000
"""Cells in a table, the empty ones between the others included."""
MAX_MATCH_CARDS = 1000
MAX_MATCH_BYTES = 2 * MEGABYTE
"""The size of the cards that a dealer keeps for one match."""


def check_rows(count: int, what: str = "questions") -> None:
    """Refuse too many rows. A reader passes a rough count before parsing, to refuse quickly."""
    if count > MAX_ROWS:
        raise DeckError(f"a deck holds at most {MAX_ROWS:,} {what}: split the file")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise DeckError(f"a table may span at most {MAX_CELLS:,} cells: remove the unused ones")


def check_bytes(count: int, what: str = "the file is") -> None:
    if count > MAX_FILE_BYTES:
        raise DeckError(f"{what} over the limit of {MAX_FILE_BYTES // MEGABYTE} MB for a deck")
