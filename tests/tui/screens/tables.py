"""Real tables on loopback, for the app to meet."""

from contextlib import asynccontextmanager

import netplay
from netplay import Free, Manner, Person
from tui.launch import planning

CODE = "7K3MWQ9X"
ANN, BO = Person("Ann", "ann-id"), Person("Bo", "bo-id")


def plan(*seats, **options):
    return planning.make_plan("trivia", seats or (ANN, Free()), options, seed=1)


def manner(folder, **more):
    return Manner(home=folder, listen="127.0.0.1:0", decks=planning.shared_decks, **more)


@asynccontextmanager
async def at(opening):
    table = await opening
    try:
        yield table
    finally:
        await table.close()


def hosted(folder, *seats, code=CODE):
    """Another player's table."""
    return at(netplay.host(plan(*seats or (BO, Free())), manner(folder / "opener"), code))


def guest_of(table, folder, person=BO, **more):
    guest = manner(folder / "guest", **more)
    return at(netplay.join(table.addresses, table.code, person, guest, 30))


def spectator_of(table, folder, name="Cy"):
    return at(netplay.watch(table.addresses, table.code, name, manner(folder / "spectator"), 30))


def write_deck(path, categories=1, cards=1):
    rows = [
        f"Which is number {card} of sport {kind}?,Answer {kind}-{card},Sport {kind}"
        for kind in range(categories)
        for card in range(cards)
    ]
    path.write_text("\n".join(["question,answer,category", *rows, ""]))
    return path
