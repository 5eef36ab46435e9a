"""Dialogs that choose a match's cards: the decks, their categories, and the game's checklist."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import evolve

import decks
from tui.launch import planning
from tui.launch.planning import Dealt
from tui.presentation.commentary import format_count
from tui.presentation.registry import presenter
from tui.screens import path_input
from tui.screens.base import BaseApp
from tui.storage.paths import decks_folder
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Tick

_A_FILE = ""


async def pick_cards(app: BaseApp, game: str) -> Dealt | None:
    """Ask for decks, and for categories if there are too many. Return None on Escape.

    Raises `decks.DeckError`. Await it in a worker.
    """
    sources = await _pick_sources(app, game)
    if not sources:
        return None
    try:
        return await asyncio.to_thread(planning.deal, game, sources)
    except decks.Ambiguous as error:
        raise decks.DeckError(f"{error.doubt}: import it under Decks, which asks") from None
    except decks.TooManyCategories:
        deck = await asyncio.to_thread(decks.load_all, game, sources, decks_folder())
    most = decks.TooManyCategories.most
    rows = [Row(name, name, format_count(cards, "card")) for name, cards in deck.categories.items()]
    detail = f"The deck has {len(rows):,}, and a match takes up to {most}."
    question = Tick("Which categories?", detail, rows, range(1, most + 1))
    chosen = await app.push_screen_wait(question)
    return await asyncio.to_thread(planning.deal, game, sources, chosen) if chosen else None


async def ask_checklist(
    app: BaseApp, game: str, options: Mapping[str, str], dealt: Dealt
) -> Dealt | None:
    """Show the game's checklist, if it has one. Return the cards after it, or None on Escape."""
    checklist = presenter(game).checklist(options, dealt.cards)
    if checklist is None or not checklist.items:
        return dealt
    rows = [Row(item, item) for item in checklist.items]
    question = Tick(checklist.question, checklist.detail, rows, range(len(rows) + 1))
    if (ticked := await app.push_screen_wait(question)) is None:
        return None
    cards = tuple(checklist.cards(frozenset(ticked)))
    met = {dealt.cards[n] for n in dealt.met}
    return evolve(dealt, cards=cards, met=frozenset(n for n, c in enumerate(cards) if c in met))


async def _pick_sources(app: BaseApp, game: str) -> Sequence[str]:
    rows = await asyncio.to_thread(list, _list_deck_rows(game))
    if path_input.may_type_paths(app):
        rows.append(Row(_A_FILE, "A file…"))
    question = Tick("Which deck?", "Choose one, or tick several.", rows, range(1, len(rows) + 1))
    chosen = await app.push_screen_wait(question) or ()
    if _A_FILE not in chosen:
        return chosen
    path = await path_input.ask_path(
        app, "Which file?", "Its format is recognised from its content."
    )
    return [source or str(path) for source in chosen] if path else ()


def _list_deck_rows(game: str) -> Iterator[Row]:
    for name, source in planning.list_deck_sources().items():
        with suppress(decks.DeckError):  # The decks screen says what is wrong with it.
            if (deck := decks.load(source)).kind == game:
                built_in = ", built in" if name in decks.BUILT_IN else ""
                yield Row(source, name, format_count(len(deck.cards), "card") + built_in)
