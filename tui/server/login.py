"""A guest's login: ask for the party code, and then always who they are.

- A key stands in for the code, but only for a guest whom it has already brought to this party.
- So does an earlier code of the party's, together with such a guest's return word.
- A return word displaces a live connection only if the guest there agrees.
- Whoever may come back as a connected guest may instead open a further window, to watch in.

No process is started for a client until the login has succeeded.
"""

import asyncio
import codecs
import re
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from textwrap import TextWrapper
from typing import Any, NoReturn, TypeVar

from rich.cells import cell_len

from engine import BadSetup
from engine.text import plain
from netplay import TableError
from netplay.frontend import read_code
from tui.launch.planning import check_name
from tui.server import limits
from tui.server.guest_list import Guest, read_word
from tui.server.server import LoginRefused, Server
from tui.server.ssh import SshSession
from tui.system.cells import SMALLEST_SIZE

T = TypeVar("T")
MAX_LINE_LENGTH = 64
_ESCAPE_PREFIX = re.compile(r"\x1b(\[[0-?]*[ -/]*|O)?")
"""An escape sequence, such as an arrow key's, without its last character."""


class Login:
    def __init__(self, server: Server, client: SshSession) -> None:
        self._server, self._client, self._guests = server, client, server.guests
        self._reader = LineReader(client)
        self._owners = self._guests.find_by_key(client.fingerprint)
        self._new_word = self._guests.make_word()
        self._code = server.address.normal_code if server.address.is_open else None
        """The code that the client has given, which may be an earlier one of the party's."""
        self._gave_word = False
        self._wrong = 0

    async def run(self) -> None:
        """Admit the client to the party, or disconnect it with the reason."""
        try:
            self._greet()
            if not (self._code or any(map(self._server.has_let_in, self._owners))):
                await self._ask_code()
            guest = await self._identify()
            self._server.check_room(guest)
            while not (self._has_current_code or self._is_coming_back(guest)):
                await self._ask_code()
            await self._offer_plain_if_small()
            if self._server.is_connected(guest) and await self._ask_window_or_take_over(guest):
                self._server.open_window(guest, self._client)
                return
            word = self._guests.latest(guest).word
            self._say(f"\nHello, {guest.name}. Your return word is {word}.\n")
            await self._server.admit(guest, self._client)
        except LoginRefused as refusal:
            self._client.disconnect(self._wrap(str(refusal)))
        except LoginCancelled:
            self._client.disconnect("", 0)

    @property
    def _has_current_code(self) -> bool:
        return self._code == self._server.address.normal_code

    def _is_coming_back(self, guest: Guest) -> bool:
        has_key = any(owner.id == guest.id for owner in self._owners)
        return self._server.has_let_in(guest) and bool(self._code or has_key)

    def _greet(self) -> None:
        client, ssh = self._client, self._server.address.ssh_command
        if client.command is not None:
            refusal = "This is a Sideline party, and it runs no commands but `get TOKEN`."
            raise LoginRefused(f"{refusal} To play: {ssh}")
        if not client.terminal_type:
            raise LoginRefused(f"Sideline needs a terminal that can show a screen. In one: {ssh}")
        if self._owners and all(map(self._server.has_removed, self._owners)):
            raise LoginRefused(self._server.REMOVED)
        client.plain = client.terminal_type == "dumb"
        self._say("\nWelcome to Sideline: tabletop sports, between terminals.\n")
        self._say("For lines of text in place of screens, as for a screen reader, type plain.\n\n")
        if self._server.is_full:
            self._say(
                f"{self._server.FULL}\nGo on only if you are in it already. Ctrl-C leaves.\n\n"
            )

    async def _ask_code(self) -> None:
        while True:
            if not (typed := await self._ask("Party code: ")):
                continue
            if code := await self._check_guess(self._find_code, typed):
                self._code = code
                break
            self._say("That is not the code. The host's screen shows it.\n")
        if not self._has_current_code:
            self._say("That code has been changed, and lets no newcomer in.\n")

    def _find_code(self, typed: str) -> str | None:
        with suppress(TableError):
            normal = read_code(typed)
            return next((c for c in self._guests.codes if secrets.compare_digest(c, normal)), None)
        return None

    def _find_guest_or_code(self, typed: str) -> Guest | str | None:
        return self._guests.find_by_word(read_word(typed) or "") or self._find_code(typed)

    async def _identify(self) -> Guest:
        """Ask who it is, even of a known key: people who share an account share its key."""
        while self._code and not self._has_current_code:
            typed = await self._ask("The new code, or your return word: ")
            match await self._check_guess(self._find_guest_or_code, typed):
                case Guest() as guest:
                    self._gave_word = True
                    return guest
                case str(code) if code == self._server.address.normal_code:
                    self._code = code
                case _:
                    self._say("That is neither. The host can tell you both.\n")
        back = "your name again" if self._owners else "the return word that you noted"
        self._say(
            f"Coming back? Give {back}.\n"
            f"New here? Give your name, and note your return word: {self._new_word}\n"
        )
        while True:
            typed = await self._ask("Your name or return word: ")
            try:
                return await self._find_guest(typed)
            except BadSetup as problem:
                self._say(f"{problem}\n")

    async def _find_guest(self, typed: str) -> Guest:
        if word := read_word(typed):
            if guest := await self._check_guess(self._guests.find_by_word, word):
                self._gave_word = True
                return guest
            raise BadSetup("No guest has that return word. The host can look yours up.")
        try:
            name = check_name(typed)
        except BadSetup as problem:
            raise BadSetup(f"{str(problem).capitalize()}.") from None
        namesake = self._guests.find_by_name(name)
        if namesake is None:
            return self._guests.new_guest(name, self._client.fingerprint, self._new_word)
        if namesake.key and namesake.key == self._client.fingerprint:
            return namesake
        advice = "If that is you, give your return word; if not, another name."
        raise BadSetup(f"There is already a guest called {namesake.name}.\n{advice}")

    async def _offer_plain_if_small(self) -> None:
        (width, height), (wide, high) = self._client.size, SMALLEST_SIZE
        if not self._client.plain and (0 < width < wide or 0 < height < high):
            self._say(f"This terminal is {width}×{height}, and the screens need {wide}×{high}.\n")
            question = "Press Enter for plain mode, which fits any size, or type s for screens: "
            answer = await self._reader.read_line(self._wrap(question))
            self._client.plain = answer.lower() not in ("s", "screens")

    async def _ask_window_or_take_over(self, guest: Guest) -> bool:
        """Return True for a further window, or False once the live connection may be closed.

        That needs a yes, for which no time-out ever stands.
        """
        how = "ask that terminal to give way" if self._gave_word else "close that connection"
        self._say(f"{guest.name} is still connected. If you are {guest.name}:\n")
        self._say("- type w for another window, to watch in while you keep your seat;\n")
        self._say(f"- type y to {how}, and go on here.\n")
        answer = (await self._ask("Which? ")).lower()
        if answer not in ("w", "watch", "y", "yes"):
            raise LoginRefused("Nothing has changed. Connect again, and give your own name.")
        if self._gave_word and self._guests.latest(guest).word != guest.word:
            raise LoginRefused("That return word has just been changed.")
        wants_window = answer.startswith("w")
        if self._gave_word and not wants_window and self._server.is_connected(guest):
            await self._ask_to_give_way(guest)
        return wants_window

    async def _ask_to_give_way(self, guest: Guest) -> None:
        silent_s = limits.KEEPALIVE_S * (limits.MAX_MISSED_KEEPALIVES + 1)
        self._say(
            "That terminal is being asked to let you take over.\n"
            f"If it has lost its connection, you are let in within {silent_s} seconds.\n"
        )
        asking = self._server.ask_to_give_way(guest, self._client.address)
        if not await race(asking, self._reader.wait_for_cancel()):
            raise LoginRefused(f"{guest.name} is staying at that terminal.")

    async def _check_guess(self, check: Callable[[str], T], typed: str) -> T:
        verdict = await self._server.throttle.check(self._client.address, lambda: check(typed))
        self._wrong += not verdict
        if self._wrong >= limits.MAX_WRONG_GUESSES:
            raise LoginRefused("That is too many wrong tries. Ask the host, and connect again.")
        return verdict

    async def _ask(self, question: str) -> str:
        """Read an answer. Any question can be put off with `plain`, which chooses plain mode."""
        while (typed := await self._reader.read_line(self._wrap(question))).lower() == "plain":
            self._client.plain = True
            self._say("You will have plain mode.\n")
        return typed

    def _say(self, text: str) -> None:
        self._client.say(self._wrap(text))

    def _wrap(self, text: str) -> str:
        """Break the lines between words, to fit the terminal."""
        wrapper = TextWrapper(self._client.size[0] or SMALLEST_SIZE[0], break_on_hyphens=False)
        lines = (wrapper.fill(line) + " " * line.endswith(" ") for line in text.split("\n"))
        return "\n".join(lines)


async def race(*work: Coroutine[Any, Any, T]) -> T:
    """Run the coroutines until the first ends, cancel the rest, and return its result."""
    tasks = [asyncio.create_task(one) for one in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


class LoginCancelled(Exception):
    """The client pressed Ctrl-C or Ctrl-D."""


class LineReader:
    """A line editor for a client whose terminal sends each key as it is pressed."""

    def __init__(self, client: SshSession) -> None:
        self._client = client
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._last = ""

    async def read_line(self, prompt: str) -> str:
        """Show the prompt, and return the typed line as plain text. Raises `LoginCancelled`."""
        self._client.say(prompt)
        line = ""
        while (key := await self.read_key()) != "\r":
            edited = _edit(line, key)
            rubbed_out = "\b \b" * cell_len(line[len(edited) :])
            self._client.say(rubbed_out + edited[len(line) :])
            line = edited
        self._client.say("\n")
        return plain(line)

    async def wait_for_cancel(self) -> NoReturn:
        """Discard keys until one raises `LoginCancelled`."""
        while True:
            await self.read_key()

    async def read_key(self) -> str:
        """Return one character: a carriage return for any Enter. Raises `LoginCancelled`."""
        sequence = ""
        while True:
            before, key = self._last, await self._read_character()
            if key in "\x03\x04":
                raise LoginCancelled
            if key in "\r\n" and before + key != "\r\n":
                return "\r"
            if _ESCAPE_PREFIX.fullmatch(sequence + key) and len(sequence) < MAX_LINE_LENGTH:
                sequence += key
            elif len(sequence) > 1 or key == "\n":
                sequence = ""
            else:
                return key

    async def _read_character(self) -> str:
        while not (text := self._decoder.decode(bytes([await self._client.read_byte()]))):
            pass
        self._last = text
        return text


def _edit(line: str, key: str) -> str:
    if key in "\x7f\b":
        return line[:-1]
    if key == "\x15":
        return ""
    return (line + key)[:MAX_LINE_LENGTH] if key == " " or plain(key) else line
