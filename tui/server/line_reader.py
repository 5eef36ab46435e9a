"""Reading a line from a caller, whose terminal sends each key as it is pressed."""

import codecs
import re

from rich.cells import cell_len

from engine.text import plain
from tui.server.ssh_session import SshSession

LONGEST = 64
_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*|O)?")
"""An arrow, say, before its last character."""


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
