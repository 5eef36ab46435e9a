"""A guest's login: ask for the party code, then identify them by key, name or return word.

No process is started for a client until the login has succeeded.
"""

import asyncio
import codecs
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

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

T = TypeVar("T")
NEW_USER = "new"
"""Whoever logs in as this user is not taken for the owner of their key."""
TAKE_OVER_WAIT_S = 4
MAX_LINE_LENGTH = 64
_ESCAPE_PREFIX = re.compile(r"\x1b(\[[0-?]*[ -/]*|O)?")
"""An escape sequence, such as an arrow key's, without its last character."""


class Login:
    def __init__(self, server: Server, client: SshSession) -> None:
        self._server, self._client, self._guests = server, client, server.guests
        self._reader = LineReader(client)
        self._owners = self._guests.find_by_key(client.fingerprint)
        self._wrong = 0

    async def run(self) -> None:
        """Admit the client to the party, or disconnect it with the reason."""
        try:
            self._check_client()
            knows_code = any(map(self._server.has_let_in, self._owners))
            if not (knows_code or self._server.address.is_open):
                await self._ask_code()
            guest = await self._identify_by_key() or await self._identify_by_name()
            await self._server.admit(guest, self._client)
        except LoginRefused as refusal:
            self._client.disconnect(str(refusal))
        except LoginCancelled:
            self._client.disconnect("", 0)

    def _check_client(self) -> None:
        client, ssh = self._client, self._server.address.ssh_command
        if client.asked_for_command:
            raise LoginRefused(f"This is a Sideline party, and it runs no commands. To play: {ssh}")
        if client.terminal_type in ("", "dumb"):
            raise LoginRefused(f"Sideline needs a terminal that can show a screen. In one: {ssh}")
        if self._owners and all(map(self._server.has_removed, self._owners)):
            raise LoginRefused(self._server.REMOVED)
        client.say("\nWelcome to Sideline: tabletop sports, between terminals.\n\n")

    async def _ask_code(self) -> None:
        while True:
            if not (typed := await self._reader.read_line("Party code: ")):
                continue
            if await self._check_guess(self._is_code, typed):
                return
            self._client.say("That is not the code. The host's screen shows it.\n")

    def _is_code(self, typed: str) -> bool:
        with suppress(TableError):
            return secrets.compare_digest(read_code(typed), self._server.address.normal_code)
        return False

    async def _identify_by_key(self) -> Guest | None:
        """Find the key's owner, if it has just one: people who share an account share a key."""
        if len(self._owners) != 1 or self._client.user == NEW_USER:
            return None
        (guest,) = self._owners
        is_other = self._server.is_connected(guest) and await self._ask_if_other_person(guest)
        return None if is_other else guest

    async def _ask_if_other_person(self, guest: Guest) -> bool:
        self._client.say(
            f"{guest.name} is still connected with this key. In {TAKE_OVER_WAIT_S} seconds,"
            " or on Enter, you take over.\nIf you are somebody else, press n.\n"
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(TAKE_OVER_WAIT_S):
                return (await self._reader.read_key()).lower() == "n"
        return False

    async def _identify_by_name(self) -> Guest:
        back = "your name again" if len(self._owners) > 1 else "your return word"
        self._client.say(f"New here? Give your name. Coming back? Give {back}.\n")
        while True:
            typed = await self._reader.read_line("Your name or return word: ")
            try:
                return await self._identify(typed)
            except BadSetup as problem:
                self._client.say(f"{problem}\n")

    async def _identify(self, typed: str) -> Guest:
        if word := read_word(typed):
            if guest := await self._check_guess(self._guests.find_by_word, word):
                return guest
            raise BadSetup("No guest has that return word. The host can look yours up.")
        try:
            name = check_name(typed)
        except BadSetup as problem:
            raise BadSetup(f"{str(problem).capitalize()}.") from None
        namesake = self._guests.find_by_name(name)
        if namesake is None:
            return self._guests.new_guest(name, self._client.fingerprint)
        if namesake.key and namesake.key == self._client.fingerprint:
            return namesake
        advice = "If that is you, give your return word; if not, another name."
        raise BadSetup(f"There is already a guest called {namesake.name}.\n{advice}")

    async def _check_guess(self, check: Callable[[str], T], typed: str) -> T:
        verdict = await self._server.throttle.check(self._client.address, lambda: check(typed))
        self._wrong += not verdict
        if self._wrong >= limits.MAX_WRONG_GUESSES:
            raise LoginRefused("That is too many wrong tries. Ask the host, and connect again.")
        return verdict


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
