"""The private file, beside its ticket, in which a dealer keeps an unfinished match's cards."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from engine import GAMES
from netplay import codec
from netplay.errors import Unreadable
from netplay.log.deals import DeckCopy
from netplay.storage.files import replace_file

CARDS_FORMAT = 1


@frozen
class _Kept:
    sideline_cards: int
    decks: tuple[DeckCopy, ...]


def cards_file(ticket: Path) -> Path:
    return ticket.with_suffix(".cards")


def write_cards(ticket: Path, copies: Sequence[DeckCopy]) -> None:
    data = codec.encode(_Kept(CARDS_FORMAT, tuple(copies)))
    replace_file(cards_file(ticket), data + b"\n", mode=0o600)


def read_cards(ticket: Path, game: str) -> tuple[DeckCopy, ...]:
    """Read the kept decks. A file that cannot be used gives none, and the table then says so."""
    kind: Any = GAMES[game].card_type if game in GAMES else None
    try:
        kept = codec.decode(cards_file(ticket).read_bytes(), _Kept)
        decks = kept.decks if kept.sideline_cards == CARDS_FORMAT else ()
        return tuple(
            evolve(deck, cards=tuple(codec.structure(card, kind) for card in deck.cards))
            for deck in decks
            if deck.cards
        )
    except (OSError, Unreadable):
        return ()
