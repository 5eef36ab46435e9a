"""The words that can be typed at any table, besides the game's commands."""

from collections.abc import Callable, Sequence

from engine import Command, Refused
from engine.game import FREE_TEXT
from netplay import Recording, Table, View
from tui.plain import log_text
from tui.plain.output import PROMPT, Output
from tui.presentation.registry import presenter

HELP = {
    "board": "show where everything stands",
    "legal": "spell out every choice",
    "say TEXT": "talk to the table",
    "peek": "show a card that is hidden from somebody at this keyboard",
    "pause": "stop the clocks and the bots",
    "unpause": "restart them",
    "carry-on": "agree to go on without whoever is away",
    "back": "ask for your seat again, after the table has carried on",
    "start": "start the match without the seats that are still free",
    "leave": "give up your seat for good",
    "quit": "stop; the match can be resumed",
    "help": "show this list",
}
PARTING = ("leave", "quit")
"""These never overtake the lines that came before them."""
MAX_LISTED = 30


def word_in(line: str) -> str | None:
    """The table's word that the line is, if it is one. A game's `pause 2` would not be."""
    word, _, rest = line.lower().partition(" ")
    return word if word == "say" or (word in HELP and not rest) else None


class Words:
    """Each raises `Refused`, with the reason, if it cannot be done now."""

    def __init__(self, table: Table, out: Output) -> None:
        self._table, self._out = table, out

    def obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        actions: dict[str, Callable[[], None]] = {
            "board": lambda: log_text.show_board(self._out, self._match.moments[-1]),
            "legal": self._spell_out,
            "say": lambda: self._say(rest),
            "peek": self._peek,
            "pause": lambda: self._pause(paused=True),
            "unpause": lambda: self._pause(paused=False),
            "carry-on": self._carry_on,
            "back": self._come_back,
            "start": self._start,
            "help": lambda: self._out.tell(*(f"{key}: {text}" for key, text in HELP.items())),
        }
        actions[word.lower()]()

    async def leave(self) -> None:
        """At a shared keyboard, it is the seat whose turn it is."""
        view = self._playing()
        seat = view.to_act if view.to_act is not None else view.seats[0]
        if len(view.may_leave) > 1 and view.to_act is None:
            raise Refused("several people play here, so type leave on your own turn")
        if seat not in view.may_leave:
            raise Refused("this seat cannot be left now; type quit to stop")
        await self._table.leave(seat)

    def not_your_turn(self) -> Refused:
        position = self._match.position
        acting = (
            position.header.names[position.actor] if type(position.actor) is int else "the dice"
        )
        return Refused(f"nothing is asked of you now: the table is waiting for {acting}")

    @property
    def _match(self) -> Recording:
        if self._table.recording is None:
            raise Refused("the match has not started")
        return self._table.recording

    def _playing(self) -> View:
        view = self._table.view
        if self._match and (view.spectator or not view.seats):
            raise Refused("only a player can do that")
        return view

    def _spell_out(self) -> None:
        if self._table.view.to_act is None:
            raise self.not_your_turn()
        legal = self._match.game.legal(self._match.position.state)
        self._out.announce("legal", spelled_out(legal))

    def _say(self, text: str) -> None:
        if not text.strip():
            raise Refused("type your message after say")
        self._table.say(text)

    def _peek(self) -> None:
        header, state = self._match.header, self._match.position.state
        secret = presenter(header.game).secret(state, header.names)
        if secret is None or self._table.view.to_act is None:
            raise Refused("you have no hidden card to look at")
        self._out.show(PROMPT, secret.lines)

    def _pause(self, *, paused: bool) -> None:
        if self._table.view.spectator or not self._match:
            raise Refused("only a player can do that")
        self._table.pause(paused)

    def _carry_on(self) -> None:
        if not self._playing().away:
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


def spelled_out(legal: Sequence[Command]) -> str:
    return " | ".join(map(str, legal))


def offered(legal: Sequence[Command]) -> str:
    """Past `MAX_LISTED` choices, their patterns."""
    if len(legal) <= MAX_LISTED:
        return spelled_out(legal)
    return " | ".join(dict.fromkeys(command.pattern for command in legal))


def expanded(typed: str, legal: Sequence[Command]) -> str:
    """The one choice that ends in what was typed, such as `b`. Enter alone takes an only choice."""
    ending = f" {typed.lower()}" if typed else ""
    fitting = [text for text in map(str, legal) if text.endswith(ending) and FREE_TEXT not in text]
    return fitting[0] if len(fitting) == 1 else typed
