"""What can be typed in plain mode: the commands of any table, and the game's `legal:` choices."""

from collections.abc import Callable, Sequence

from engine import Command, Dealer, Refused
from engine.game import FREE_TEXT
from netplay import Recording, Table, View
from tui.plain import log_text
from tui.plain.output import PROMPT, Output
from tui.presentation.registry import presenter, reporter
from tui.reports.guesses import Guesser

HELP = {
    "board": "show where everything stands",
    "legal": "spell out every choice",
    "say TEXT": "talk to the table",
    "guess TEXT": "play along, with a letter or an answer to somebody else's question",
    "peek": "show a card that is hidden from somebody at this keyboard",
    "next": "go to the next table, as a spectator",
    "pause": "stop the clocks and the bots",
    "unpause": "restart them",
    "carry-on": "agree to go on without whoever is away",
    "back": "ask for your seat again, after the table has carried on",
    "start": "start the match without the seats that are still free",
    "leave": "give up your seat for good",
    "quit": "stop; the match can be resumed",
    "help": "show this list",
}
LOBBY_COMMANDS = ("say TEXT", "start", "quit", "help")
EXIT_COMMANDS = ("leave", "quit")
"""These never overtake the lines that came before them."""
MAX_LISTED_CHOICES = 30


def find_table_command(line: str) -> str | None:
    """Return the table command that the line is, if any. A game's `pause 2` is not one."""
    word, _, rest = line.lower().partition(" ")
    return word if word in ("say", "guess") or (word in HELP and not rest) else None


class TableCommands:
    """Runs table commands. Each raises `Refused`, with the reason, if it cannot be done now."""

    def __init__(self, table: Table, out: Output, guesser: Guesser) -> None:
        self._table, self._out, self._guesser = table, out, guesser

    def run(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        actions: dict[str, Callable[[], None]] = {
            "board": lambda: log_text.show_board(self._out, self._recording.moments[-1]),
            "legal": self._list_choices,
            "say": lambda: self._say(rest),
            "guess": lambda: self._out.announce("guessed", self._guesser.guess(rest)),
            "peek": self._peek,
            "pause": lambda: self._pause(paused=True),
            "unpause": lambda: self._pause(paused=False),
            "carry-on": self._carry_on,
            "back": self._come_back,
            "start": self._start,
            "help": self._help,
        }
        actions[word.lower()]()

    async def leave(self) -> None:
        """Give up a seat for good. At a shared keyboard, it is the seat whose turn it is."""
        view = self._require_player()
        seat = view.to_act if view.to_act is not None else view.seats[0]
        if len(view.may_leave) > 1 and view.to_act is None:
            raise Refused("several people play here, so type leave on your own turn")
        if seat not in view.may_leave:
            raise Refused("this seat cannot be left now; type quit to stop")
        await self._table.leave(seat)

    def check_next(self) -> None:
        """Refuse to leave for another table, unless this is a spectator of a match."""
        if self._recording and not self._table.view.spectator:
            raise Refused("only a spectator can do that")

    def not_your_turn(self) -> Refused:
        position = self._recording.position
        acting = "the dealer" if isinstance(position.actor, Dealer) else "the dice"
        if isinstance(position.actor, int):
            acting = position.header.names[position.actor]
        return Refused(f"nothing is asked of you now: the table is waiting for {acting}")

    @property
    def _recording(self) -> Recording:
        if self._table.recording is None:
            raise Refused("the match has not started")
        return self._table.recording

    def _require_player(self) -> View:
        view = self._table.view
        if self._recording and (view.spectator or not view.seats):
            raise Refused("only a player can do that")
        return view

    def _help(self) -> None:
        """List what can be typed at this stage."""
        words = [w for w in HELP if w != "start"] if self._table.recording else LOBBY_COMMANDS
        if self._table.recording and not reporter(self._recording.game.name).has_questions:
            words = [word for word in words if word != "guess TEXT"]
        if not self._table.view.spectator:
            words = [word for word in words if word != "next"]
        self._out.tell(*(f"{word}: {HELP[word]}" for word in words))

    def _list_choices(self) -> None:
        if self._table.view.to_act is None:
            raise self.not_your_turn()
        legal = self._recording.game.legal(self._recording.position.state)
        self._out.announce("legal", format_all_choices(legal))

    def _say(self, text: str) -> None:
        if not text.strip():
            raise Refused("type your message after say")
        self._table.say(text)

    def _peek(self) -> None:
        header = self._recording.header
        state = self._table.view.private_state or self._recording.position.state
        secret = presenter(header.game).secret(state, header.names)
        if secret is None or self._table.view.to_act is None:
            raise Refused("you have no hidden card to look at")
        self._out.show(PROMPT, secret.lines)

    def _pause(self, *, paused: bool) -> None:
        if self._table.view.spectator or not self._recording:
            raise Refused("only a player can do that")
        self._table.pause(paused)

    def _carry_on(self) -> None:
        if not self._require_player().away:
            raise Refused("nobody is away")
        self._table.carry_on()

    def _come_back(self) -> None:
        if not self._table.view.out:
            raise Refused("the table has not carried on without you")
        self._table.come_back()

    def _start(self) -> None:
        if self._table.recording or not self._table.view.opener:
            raise Refused("only whoever opened the table can start its match, and only once")
        self._table.start()


def format_all_choices(legal: Sequence[Command]) -> str:
    return " | ".join(map(str, legal))


def format_choices(legal: Sequence[Command]) -> str:
    """List the choices or, past `MAX_LISTED_CHOICES`, their patterns."""
    if len(legal) <= MAX_LISTED_CHOICES:
        return format_all_choices(legal)
    return " | ".join(dict.fromkeys(command.pattern for command in legal))


def expand_shortcut(typed: str, legal: Sequence[Command]) -> str:
    """Return the choice that ends in the typed text, such as `b`. Enter takes a sole choice."""
    ending = f" {typed.lower()}" if typed else ""
    fitting = [text for text in map(str, legal) if text.endswith(ending) and FREE_TEXT not in text]
    return fitting[0] if len(fitting) == 1 else typed
