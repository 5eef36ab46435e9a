"""Read seats and options as they are typed, on the command line or at a host's console.

Each function raises `BadSetup`.
"""

from engine import BadSetup, Level
from engine.text import listed
from tui.launch import planning


def parse_level(text: str) -> Level:
    try:
        return Level(text.strip().lower().removeprefix("bot:"))
    except ValueError:
        raise BadSetup(f"a bot's level is {listed([*Level])}, not {text!r}") from None


def parse_players(text: str) -> tuple[str | Level, ...]:
    players = tuple(map(_parse_player, text.split(",")))
    names = [player.casefold() for player in players if not isinstance(player, Level)]
    if len(set(names)) < len(names):
        raise BadSetup("each person needs a different name")
    return players


def _parse_player(text: str) -> str | Level:
    word, colon, level = text.strip().partition(":")
    if word.lower() != "bot":
        return planning.check_name(text)
    return parse_level(level) if colon else Level.NORMAL


def parse_setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise BadSetup(f"write KEY=VALUE, not {text!r}")
    return key.strip().lower(), value
