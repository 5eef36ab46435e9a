"""The `cup` command of a host's console, which sets a tournament up and runs it."""

from collections.abc import Sequence

from engine import GAMES, BadSetup, Level, Refused
from engine.text import listed
from tui.launch import parsing
from tui.plain import organising
from tui.plain.output import BOARD, Output
from tui.server.server import Server
from tui.tournament.record import DEFAULT_ARENA_MINUTES, DEFAULT_CALL_S, Format, Settings
from tui.tournament.text import format_overview

HELP = {
    "GAME FORMAT [KEY=VALUE]…": f"open a {listed([*Format])} for signing up; besides the game's "
    "options, there are heats=on, minutes=N, call=SECONDS and deck=NAME",
    "bots LEVEL,LEVEL": "enter bots",
    "start": "make the draw, and call the first players",
    **organising.RULINGS,
}


async def run_cup_command(server: Server, out: Output, text: str) -> None:
    """Show the tournament, or do as the text says. Raises `Refused` and `CannotStore`."""
    tournaments, words = server.tournaments, text.split()
    match [word.lower() for word in words]:
        case [] if tournaments.overview:
            out.show(BOARD, format_overview(tournaments.overview))
        case [] | ["help"]:
            out.tell(*(f"cup {usage}: {about}" for usage, about in HELP.items()))
        case [game, *_] if game in GAMES:
            await tournaments.open(_read_settings(game, words[1:]))
            out.tell("Players sign up now. Add any bots with cup bots, and then type: cup start")
        case ["bot" | "bots", *levels]:
            levels = " ".join(levels).replace(",", " ").split() or [Level.NORMAL]
            for level in [*map(parsing.parse_level, levels)]:
                tournaments.require().enter(level)
            out.tell(
                f"It should take {tournaments.require().overview.length or 'a little longer'}."
            )
        case ["start"]:
            await tournaments.require().begin()
        case _:
            if not (
                tournaments.organiser and organising.apply_ruling(tournaments.organiser, words, out)
            ):
                raise Refused("type cup help to see what it takes")


def _read_settings(game: str, words: Sequence[str]) -> Settings:
    formats = {format_.value: format_ for format_ in Format}
    if not words or words[0].lower() not in formats:
        raise BadSetup(f"after the game, type {listed([*formats])}")
    options = dict(map(parsing.parse_setting, words[1:]))
    if (heats := options.pop("heats", "off").lower()) not in ("on", "off"):
        raise BadSetup("heats is on or off")
    minutes = _pop_number(options, "minutes", DEFAULT_ARENA_MINUTES)
    call_s = _pop_number(options, "call", DEFAULT_CALL_S)
    decks = (options.pop("deck"),) if "deck" in options else ()
    return Settings(game, formats[words[0].lower()], options, heats == "on", minutes, call_s, decks)


def _pop_number(options: dict[str, str], key: str, default: int) -> int:
    typed = options.pop(key, str(default))
    if not (typed.isascii() and typed.isdigit() and len(typed) < 9):
        raise BadSetup(f"{key} is a whole number, not {typed!r}")
    return int(typed)
