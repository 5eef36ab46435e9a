"""Plain mode's home: a few words that start, join, watch and resume matches, one after another.

No word takes a path, so a party's guests can be given it too.
"""

from asyncio import to_thread
from collections.abc import Sequence

from engine import GAMES, BadSetup, Level, Refused
from engine.text import listed
from netplay import Free, NetplayError, Plan
from netplay.frontend import list_ticket_problems
from tui.launch import planning
from tui.launch.listings import describe_unfinished
from tui.launch.requests import Host, Join, Play, Resume
from tui.plain.connect import Live
from tui.plain.console import Console
from tui.plain.lesson import take_lesson
from tui.plain.live import LiveTable
from tui.plain.output import BOARD, PROMPT
from tui.presentation.registry import LESSONS, PACKAGES, presenter
from tui.presentation.rulebook import rulebook
from tui.storage.held_seats import list_resumable
from tui.storage.paths import CannotStore, data_folder, is_guest

HELP = {
    "play GAME": "play against a bot; add a level such as hard, or options as KEY=VALUE",
    "host GAME": "open a table for friends; add the number of seats, options or deck=NAME",
    "join": "take a seat at a friend's table",
    "watch": "follow a match, without a seat",
    "resume": "return to an unfinished match",
    "learn": f"take a guided match of {listed([*LESSONS], 'or')}",
    "rules GAME": "read a game's rules and options",
    "standings": "see who is best; add a game, and tonight or all",
    "player NAME": "read a player's form, rating, numbers and rivals",
    "results": "list past tournaments; add a number for one's bracket or table",
    "quit": "stop",
}
_LEVELS = {level.value: level for level in Level}


class Menu:
    def __init__(self, console: Console) -> None:
        self.console = console

    async def run(self, first: Live | None = None) -> None:
        """Run the `first` request, and then whatever is typed, until `quit` or the input ends."""
        out = self.console.out
        if first:
            await self._try(first)
        self._show_help()
        while True:
            out.show(PROMPT, ["What next? Type help for the choices."])
            line = await self.console.input.read_line()
            if line is None or line.lower() == "quit":
                return
            await self._try(line)

    async def run_request(self, request: Live) -> None:
        await LiveTable(request, self.console).run()

    def make_join(self, addresses: Sequence[str], *, watch: bool) -> Join:
        return Join(tuple(addresses), watch=watch)

    async def _try(self, wanted: Live | str) -> None:
        try:
            if request := await self._read(wanted) if isinstance(wanted, str) else wanted:
                await self.run_request(request)
        except (Refused, NetplayError, CannotStore) as error:
            self.console.out.announce("refused", error)

    async def _read(self, line: str) -> Live | None:
        """Return the request that a line makes, or do what needs no table. Raises `Refused`."""
        match line.lower().split():
            case ["play", game, *words] | [game, *words] if game in PACKAGES:
                return Play(_plan(game, words, hosting=False))
            case ["host", game, *words] if game in PACKAGES:
                return Host(_plan(game, words, hosting=True))
            case ["rules", game] if game in PACKAGES:
                self.console.out.tell(*rulebook(game).splitlines())
            case ["play" | "host" | "rules" as word, *_]:
                raise Refused(f"after {word}, type {listed([*PACKAGES], 'or')}")
            case ["join" | "watch" as word, *addresses]:
                return self.make_join(addresses, watch=word == "watch")
            case ["resume"]:
                return await self._choose_unfinished()
            case ["learn", *games] if set(games) <= set(LESSONS):
                game = (*games, *LESSONS)[0]
                await take_lesson(game, self.console, then=f"type: play {game}")
            case ["standings" | "player" | "results", *_]:
                await self._look_up(line)
            case ["help"] | []:
                self._show_help()
            case _:
                raise Refused(f"there is no choice {line!r} here")
        return None

    async def _choose_unfinished(self) -> Resume:
        for problem in list_ticket_problems(data_folder()):
            self.console.out.announce("warning", problem)
        matches = {str(number): match for number, match in enumerate(list_resumable(), 1)}
        if len(matches) > 1:
            rows = [f"{number}: {describe_unfinished(match)}" for number, match in matches.items()]
            self.console.out.show(PROMPT, [*rows, "Which match? Type its number."])
        number = await self.console.input.read_line() if len(matches) > 1 else "1"
        if number not in matches:
            raise Refused("there is no such unfinished match")
        return Resume(matches[number].log)

    async def _look_up(self, line: str) -> None:
        """Answer from the library. A party's logs are checked by its server, and by no guest."""
        from tui.library import list_library_folders
        from tui.plain.library import look_up

        lines = await to_thread(look_up, line, list_library_folders(), check=not is_guest())
        self.console.out.show(BOARD, lines)

    def _show_help(self) -> None:
        games = f"GAME is {listed([*PACKAGES], 'or')}."
        self.console.out.tell(*(f"{word}: {text}" for word, text in HELP.items()), games)


def _plan(game: str, words: Sequence[str], *, hosting: bool) -> Plan:
    """Plan a quick match, changed by each word: a level, a number of seats, or an option."""
    options, level, seats = dict(presenter(game).quick_options), Level.NORMAL, None
    for word in words:
        key, equals, value = word.partition("=")
        if equals:
            options[key] = value
        elif word in _LEVELS and not hosting:
            level = _LEVELS[word]
        elif word.isdecimal():
            seats = int(word)
        else:
            raise BadSetup(f"{word!r} is not a bot's level, a number of seats or KEY=VALUE")
    dealt = _deal(game, options.pop("deck")) if "deck" in options else None
    settled = GAMES[game].settle(options)
    allowed = GAMES[game].seat_counts(settled)
    seats = planning.usual_seats(game, settled) if seats is None else seats
    if seats not in allowed:
        raise BadSetup(f"{game} has {listed([*map(str, allowed)], 'or')} seats, not {seats}")
    others: list[Free | Level] = [Free() if hosting else level] * (seats - 1)
    return planning.make_plan(game, [planning.person(), *others], settled, dealt)


def _deal(game: str, name: str) -> planning.Dealt:
    """Deal from an installed deck, which for a guest is one that the host offers."""
    import decks

    files = {one.lower(): path for one, path in planning.list_installed_decks().items()}
    if name not in files:
        raise BadSetup(f"no deck is called {name}; there is {listed([*files]) or 'no other'}")
    try:
        return planning.deal(game, [files[name]])
    except decks.DeckError as error:
        raise BadSetup(str(error)) from None
