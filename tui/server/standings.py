"""The standings over all games, as lines for the host. The library has them game by game."""

from collections import Counter

from rich.cells import set_cell_size

from tui.library import matches_folder, standings


def standings_lines(width: int) -> list[str]:
    """It checks whatever logs are new, so call it in a thread."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for standing in standings([matches_folder()]):
        played[standing.name] += standing.played
        won[standing.name] += standing.won
    names = sorted(played, key=lambda name: (-won[name], played[name], name.casefold()))
    return [
        f"{set_cell_size(name, width - 15)} {f'won {won[name]} of {played[name]}':>14}"
        for name in names
    ]
