"""The places in a lobby, and the names that go on them."""

from collections.abc import Iterable, Sequence
from itertools import count

from attrs import evolve

from engine import Level
from engine.text import plain
from netplay.keys import Key
from netplay.limits import MAX_NAME_LENGTH
from netplay.model.plan import Free, Person
from netplay.model.view import Place


def tidy_name(name: str) -> str:
    return plain(plain(name)[:MAX_NAME_LENGTH]) or "Player"


def unique_name(name: str, places: Iterable[Place]) -> str:
    """The name, with a number after it if somebody at the table has it already."""
    taken = {place.name.casefold() for place in places if not place.free}
    name = tidy_name(name)
    numbered = (plain(f"{name[: MAX_NAME_LENGTH - 3]} {number}") for number in count(2))
    return (
        name
        if name.casefold() not in taken
        else next(other for other in numbered if other.casefold() not in taken)
    )


def place_for(seat: Person | Level | Free, key: Key, places: Sequence[Place]) -> Place:
    """A new place at a table that has these already. A person sits at the peer with `key`."""
    match seat:
        case Person(name, player):
            return Place(unique_name(name, places), player, key=key)
        case Level():
            return Place(unique_name(f"{seat.title()} bot", places), bot=seat)
        case Free(kept_for):
            return Place(tidy_name(kept_for.name), kept_for.player) if kept_for else Place()


def seated(
    places: Sequence[Place], people: Iterable[Person], key: Key, addresses: tuple[str, ...]
) -> list[Place] | None:
    """The places with these people in them too, or None if there is no room for them all."""
    places = list(places)
    for person in people:
        free = [n for n, place in enumerate(places) if place.free]
        kept = [n for n in free if places[n].player == person.player]
        choices = kept or [n for n in free if places[n].player is None]
        if not choices:
            return None
        places[choices[0]] = evolve(place_for(person, key, places), addresses=addresses)
    return places


def name_at(places: Iterable[Place], key: Key) -> str | None:
    return " & ".join(place.name for place in places if place.key == key) or None
