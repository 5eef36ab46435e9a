"""Turn a player's choices into what netplay needs: people, cards, a `Plan` and a `Manner`.

`decks` is imported only for a game that has cards, since it is slow to load.
"""

import getpass
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve, field, frozen

from engine import GAMES, BadSetup, Level
from engine.text import is_plain, plain
from netplay import Free, Manner, Moment, Person, Plan, Recording, SharedDeck
from netplay.limits import MAX_NAME_LENGTH
from tui.launch.requests import TableFlags
from tui.presentation.registry import presenter
from tui.reports.score import Scorer
from tui.storage import met_cards, players, settings
from tui.storage.paths import (
    DECKS_SECRET,
    CannotStore,
    data_folder,
    decks_folder,
    is_guest,
    list_other_homes,
)


@frozen
class Dealt:
    """The cards for one match. `warnings` are for the opener to see before it starts."""

    cards: tuple[Any, ...] = field(default=(), repr=False)
    met: frozenset[int] = frozenset()
    deck: str = ""
    warnings: tuple[str, ...] = ()


def default_name() -> str:
    """Return the saved name, or else the login name."""
    names = (plain(plain(name)[:MAX_NAME_LENGTH]) for name in (settings.load().name, _login_name()))
    return next(filter(None, names), "Player")


def check_name(typed: str) -> str:
    """Return the name as a table will show it. Raises `BadSetup`."""
    name = plain(typed)
    if not is_plain(name, MAX_NAME_LENGTH):
        raise BadSetup(f"a name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}")
    return name


def person(name: str | None = None) -> Person:
    """Return the player of this name, or the default one, with a lasting id. Raises `BadSetup`."""
    usual = default_name()
    name = usual if name is None else check_name(name)
    if name.casefold() != usual.casefold():
        return Person(name, players.find_visitor_id(name))
    return Person(name, players.find_own_id(name, chosen=bool(settings.load().name)))


def rename(name: str) -> settings.UserSettings:
    """Save a new default name, under which the player keeps their id. Raises `CannotStore`."""
    person()  # Ids from release 0.1.0 go by name alone, so this notes which is the player's own.
    return settings.save(name=name)


def usual_seats(game: str, options: Mapping[str, str]) -> int:
    """Return the default number of seats: the fewest that the game allows, but at least two."""
    return max(2, GAMES[game].seat_counts(options)[0])


def list_installed_decks() -> dict[str, str]:
    """Map each installed deck's name to its full path, so that no other file can stand in for it.

    A guest's are those that the party's host offers.
    """
    import decks

    folder = decks_folder()
    return {name: str(folder / f"{name}.deck") for name in decks.installed(folder)}


def list_deck_sources() -> dict[str, str]:
    """Map the name of each built-in and installed deck to what `decks.load` takes."""
    from decks import BUILT_IN

    return {name: name for name in BUILT_IN} | list_installed_decks()


def deal(
    game: str, sources: Sequence[str] = (), categories: Sequence[str] = (), seed: int | None = None
) -> Dealt:
    """Deal from files or installed decks, or else the built-in deck. Raises `decks.DeckError`."""
    if GAMES[game].card_type is None:
        if sources or categories:
            raise BadSetup(f"{game} is played without cards, so it takes no deck")
        return Dealt()
    import decks
    from decks.dealing import size_warning

    deck = decks.load_all(game, sources, decks_folder())
    seen = _recently_met(deck.cards, seed)
    cards, met = decks.deal(deck.cards, met=seen, rng=Random(seed), categories=categories)
    skipped = f"{len(deck.skipped)} of the cards in {deck.name} cannot be used, and are left out"
    warnings = [skipped if deck.skipped else None, *deck.warnings, decks.repeat_warning(cards)]
    warnings.append(size_warning(deck, cards))
    return Dealt(cards, met, deck.name, tuple(filter(None, warnings)))


def make_plan(
    game: str,
    seats: Sequence[Person | Level | Free],
    options: Mapping[str, str],
    dealt: Dealt | None = None,
    *,
    seed: int | None = None,
    start_when_full: bool = False,
    hints: bool | None = None,
) -> Plan:
    """Build a `Plan`, from the built-in deck if nothing is `dealt`. Raises `BadSetup`."""
    settled = GAMES[game].settle(options)
    dealt = deal(game, seed=seed) if dealt is None else dealt
    cards, met, deck = dealt.cards, dealt.met, dealt.deck
    return Plan(game, tuple(seats), settled, cards, met, deck, seed, start_when_full, hints)


def plan_quick_match(game: str) -> Plan:
    """Plan a match between the player and as few bots as the game allows."""
    options = GAMES[game].settle(presenter(game).quick_options)
    bots = [Level.NORMAL] * (usual_seats(game, options) - 1)
    return make_plan(game, [person(), *bots], options)


def deal_again(plan: Plan) -> Plan:
    """Plan a rematch, in which the cards just shown come last. Call `remember_cards` first."""
    if plan.seed is not None:
        return evolve(plan, seed=plan.seed + 1)
    from decks import fingerprint

    met = _recently_met(plan.cards, None)
    return evolve(plan, met=frozenset(n for n, c in enumerate(plan.cards) if fingerprint(c) in met))


def remember_cards(recording: Recording | None) -> None:
    """Note the cards that a match has shown, finished or not. It does no harm to do so twice."""
    if recording is None or recording.game.card_type is None:
        return
    from decks import fingerprint

    seen = presenter(recording.game.name).seen
    events = (event for moment in recording.moments for event in moment.events)
    with suppress(CannotStore):  # The worst that comes of it is a repeated card.
        met_cards.add(fingerprint(card) for event in events for card in seen(event))


def shared_decks(game: str) -> Sequence[SharedDeck]:
    """List the decks that this process can deal at anybody's table.

    At a party, those that the host offers are among them.
    """
    offered = load_offered_decks(game, decks_folder()) if is_guest() else ()
    return [load_built_in_deck(game), *offered]


def manner(flags: TableFlags) -> Manner:
    """Build a `Manner` that suits any game, since a joiner learns which only at the table."""
    return Manner(
        home=data_folder(),
        log=flags.log,
        listen=flags.listen,
        autoplay=flags.autoplay,
        pace=_reading_time if flags.pace is None else flags.pace,
        decks=shared_decks,
        score=Scorer(),
        carry_on_after=flags.carry_on_after,
        come_back=flags.autoplay is not None,
        other_homes=(*flags.other_homes, *list_other_homes()),
        party=flags.party,
    )


@cache
def load_built_in_deck(game: str) -> SharedDeck:
    import decks

    return SharedDeck(game, tuple(decks.load(game).cards))


def load_offered_decks(game: str, folder: Path) -> Sequence[SharedDeck]:
    """Load what a party's host offers in this folder now."""
    with suppress(OSError):
        files = frozenset((path, path.stat().st_mtime_ns) for path in folder.iterdir())
        return _load_offered_decks(game, folder, files)
    return ()


@lru_cache(len(GAMES))
def _load_offered_decks(game: str, folder: Path, _version: object) -> Sequence[SharedDeck]:
    import decks

    with suppress(OSError, decks.DeckError):  # Then this peer deals none, which a table allows.
        secret = bytes.fromhex((folder / DECKS_SECRET).read_text())
        loaded = {name: decks.load(folder / f"{name}.deck") for name in decks.installed(folder)}
        suited = {name: deck for name, deck in loaded.items() if deck.kind == game}
        return [SharedDeck(name, tuple(d.cards), secret, "the host") for name, d in suited.items()]
    return ()


def _reading_time(moment: Moment) -> float:
    return presenter(moment.position.game.name).pace(moment.state, moment.events)


def _recently_met(cards: Sequence[Any], seed: int | None) -> set[str]:
    """Return the fingerprints of the cards to deal last: none with a seed.

    Once the whole deck has been met, the older half counts as new again.
    """
    from decks import fingerprint

    met = met_cards.load() if seed is None else []
    deck = set(map(fingerprint, cards)) if met else set()
    met = [card for card in met if card in deck]
    return set(met[len(met) // 2 :] if len(met) >= len(deck) else met)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return ""
