"""Who is this, and may they come in? Nothing is started for a caller until that is settled."""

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
from tui.server.server import Server, TurnedAway
from tui.server.ssh import SshSession

T = TypeVar("T")
STRANGER = "new"
"""Whoever logs in as this user is not taken for the owner of their key."""
OBJECTION_S = 4
LONGEST = 64
_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*|O)?")
"""An arrow, say, before its last character."""


class Login:
    def __init__(self, server: Server, caller: SshSession) -> None:
        self._server, self._caller, self._book = server, caller, server.book
        self._ask = LineReader(caller)
        self._owners = self._book.with_key(caller.fingerprint)
        self._wrong = 0

    async def receive(self) -> None:
        """Let the caller in, or tell them why not."""
        try:
            self._look_over()
            if not self._server.door.open and not any(map(self._server.has_let_in, self._owners)):
                await self._ask_code()
            await self._server.admit(await self._by_key() or await self._by_name(), self._caller)
        except TurnedAway as refusal:
            self._caller.dismiss(str(refusal))
        except GaveUp:
            self._caller.dismiss("", 0)

    def _look_over(self) -> None:
        caller, ssh = self._caller, self._server.door.ssh
        if caller.asked_for_more:
            raise TurnedAway(f"This is a Sideline party, and it runs no commands. To play: {ssh}")
        if caller.terminal_type in ("", "dumb"):
            raise TurnedAway(f"Sideline needs a terminal that can show a screen. In one: {ssh}")
        if self._owners and all(map(self._server.has_removed, self._owners)):
            raise TurnedAway(self._server.REMOVED)
        caller.say("\nWelcome to Sideline: tabletop sports, between terminals.\n\n")

    async def _ask_code(self) -> None:
        while True:
            if not (typed := await self._ask.line("Party code: ")):
                continue
            if await self._judge(self._is_code, typed):
                return
            self._caller.say("That is not the code. The host's screen shows it.\n")

    def _is_code(self, typed: str) -> bool:
        with suppress(TableError):
            return secrets.compare_digest(read_code(typed), self._server.door.spelled)
        return False

    async def _by_key(self) -> Guest | None:
        """People who share an account share a key, so it may not be enough to go by."""
        if len(self._owners) != 1 or self._caller.user == STRANGER:
            return None
        (guest,) = self._owners
        return None if self._server.is_connected(guest) and await self._objects(guest) else guest

    async def _objects(self, guest: Guest) -> bool:
        self._caller.say(
            f"{guest.name} is still connected with this key. In {OBJECTION_S} seconds, or on Enter,"
            " you take over.\nIf you are somebody else, press n.\n"
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(OBJECTION_S):
                return (await self._ask.key()).lower() == "n"
        return False

    async def _by_name(self) -> Guest:
        back = "your name again" if len(self._owners) > 1 else "your return word"
        self._caller.say(f"New here? Give your name. Coming back? Give {back}.\n")
        while True:
            typed = await self._ask.line("Your name or return word: ")
            try:
                return await self._identify(typed)
            except BadSetup as problem:
                self._caller.say(f"{problem}\n")

    async def _identify(self, typed: str) -> Guest:
        if word := read_word(typed):
            if guest := await self._judge(self._book.with_word, word):
                return guest
            raise BadSetup("No guest has that return word. The host can look yours up.")
        try:
            name = check_name(typed)
        except BadSetup as problem:
            raise BadSetup(f"{str(problem).capitalize()}.") from None
        namesake = self._book.with_name(name)
        if namesake is None:
            return self._book.newcomer(name, self._caller.fingerprint)
        if namesake.key and namesake.key == self._caller.fingerprint:
            return namesake
        advice = "If that is you, give your return word; if not, another name."
        raise BadSetup(f"There is already a guest called {namesake.name}.\n{advice}")

    async def _judge(self, check: Callable[[str], T], typed: str) -> T:
        verdict = await self._server.guesses.judge(self._caller.address, lambda: check(typed))
        self._wrong += not verdict
        if self._wrong >= limits.WRONG_GUESSES:
            raise TurnedAway("That is too many wrong tries. Ask the host, and connect again.")
        return verdict


class GaveUp(Exception):
    """The caller pressed Ctrl-C or Ctrl-D."""


class LineReader:
    def __init__(self, caller: SshSession) -> None:
        self._caller = caller
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._last = ""

    async def line(self, prompt: str) -> str:
        """Plain text. Raises `GaveUp`."""
        self._caller.say(prompt)
        line = ""
        while (key := await self.key()) != "\r":
            edited = _edited(line, key)
            rubbed_out = "\b \b" * cell_len(line[len(edited) :])
            self._caller.say(rubbed_out + edited[len(line) :])
            line = edited
        self._caller.say("\n")
        return plain(line)

    async def key(self) -> str:
        """One character, which is a carriage return for any Enter. Raises `GaveUp`."""
        sequence = ""
        while True:
            before, key = self._last, await self._character()
            if key in "\x03\x04":
                raise GaveUp
            if key in "\r\n" and before + key != "\r\n":
                return "\r"
            if _SEQUENCE.fullmatch(sequence + key) and len(sequence) < LONGEST:
                sequence += key
            elif len(sequence) > 1 or key == "\n":
                sequence = ""
            else:
                return key

    async def _character(self) -> str:
        while not (text := self._decoder.decode(bytes([await self._caller.key()]))):
            pass
        self._last = text
        return text


def _edited(line: str, key: str) -> str:
    if key in "\x7f\b":
        return line[:-1]
    if key == "\x15":
        return ""
    return (line + key)[:LONGEST] if key == " " or plain(key) else line
