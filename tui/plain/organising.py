"""The words with which a tournament's host rules, at a party's console or at one keyboard."""

import os
from collections.abc import Sequence
from pathlib import Path

from engine import Refused
from engine.text import listed
from tui.plain.output import Output
from tui.tournament import changes
from tui.tournament.news import list_news
from tui.tournament.organiser import Organiser
from tui.tournament.overview import Overview
from tui.tournament.spreadsheet import save_csv

RULINGS = {
    "award MATCH NAME": "rule that this entrant has won the match with this number",
    "replay MATCH": "have it played again",
    "drop NAME": "withdraw an entrant who has gone home",
    "stop": "end the tournament as it stands",
    "csv FILE": "save the results in a new file, for a spreadsheet",
}


def apply_ruling(organiser: Organiser, words: Sequence[str], out: Output) -> bool:
    """Carry out one of the `RULINGS`, and say if it was one. Raises `Refused` and `CannotStore`."""
    match [*map(str.lower, words[:1]), *words[1:]]:
        case ["award", match, *name] if name:
            number = _read_match(organiser, match)
            organiser.apply(changes.award, number, _find_entrant(organiser, name))
        case ["replay", match]:
            organiser.apply(changes.replay, _read_match(organiser, match))
        case ["drop", *name] if name:
            organiser.apply(changes.withdraw, _find_entrant(organiser, name))
        case ["csv", *name] if name:
            save_csv(organiser.overview, path := Path(os.path.expanduser(" ".join(name))))  # noqa: PTH111
            out.announce("saved", path)
        case ["stop"]:
            organiser.apply(changes.stop)
        case _:
            return False
    return True


def announce_news(out: Output, before: Overview | None, after: Overview) -> None:
    for word, text in list_news(before, after):
        out.announce(word, text)


def _read_match(organiser: Organiser, typed: str) -> int:
    numbers = {str(n + 1): n for n in range(len(organiser.tournament.pairings))}
    if typed not in numbers:
        raise Refused(f"there is no match {typed!r}: give its number")
    return numbers[typed]


def _find_entrant(organiser: Organiser, words: Sequence[str]) -> int:
    names = [entrant.name for entrant in organiser.tournament.entrants]
    typed = " ".join(words).casefold()
    for number, name in enumerate(names):
        if name.casefold() == typed:
            return number
    raise Refused(
        f"no entrant is called {' '.join(words)}: there is {listed(names, 'and') or 'none'}"
    )
