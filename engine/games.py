"""The registry of games: `GAMES` has each one by its name."""

from collections.abc import Iterator, MutableMapping
from pkgutil import resolve_name

from engine.game import AnyGame


class _Games(MutableMapping[str, AnyGame]):
    """Games by name. Each is imported when it is first needed, so that none slows another."""

    def __init__(self, **games: str | AnyGame) -> None:
        self._games = games

    def __getitem__(self, name: str) -> AnyGame:
        game = self._games[name]
        loaded: AnyGame = resolve_name(game)() if isinstance(game, str) else game
        self._games[name] = loaded
        return loaded

    def __setitem__(self, name: str, game: AnyGame) -> None:
        self._games[name] = game

    def __delitem__(self, name: str) -> None:
        del self._games[name]

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)


GAMES: MutableMapping[str, AnyGame] = _Games(
    trivia="engine.trivia:Trivia",
    soccer="engine.soccer:Soccer",
    skate="engine.skate:Skate",
)
