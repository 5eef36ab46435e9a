"""Parse a terminal's bytes into key and mouse events, however a slow link cuts them up.

- An Escape that nothing follows for `ESCAPE_WAIT_S` is the key.
- So is one followed, in a later piece, by anything that cannot continue a sequence.
- A sequence that has plainly begun is given much longer to finish.
- A byte that is not UTF-8 is dropped.
"""

import codecs
import re
from collections.abc import Iterator

from textual.events import Key
from textual.message import Message

from tui.terminal.textual_internals import XTermParser

ESCAPE = "\x1b"
ESCAPE_WAIT_S = 0.12
SEQUENCE_WAIT_S = 0.6
_BEGUN = re.compile(r"\x1b(O|\[[0-9:;<?$]*)\Z")


class InputParser:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._held = ""

    @property
    def timeout_s(self) -> float:
        """How long to wait for more bytes before calling `time_out`."""
        return SEQUENCE_WAIT_S if len(self._held) > 1 else ESCAPE_WAIT_S

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._decoder.decode(data)
        if self._held == ESCAPE and not text.startswith(("[", "O")):
            yield from self.time_out()
        text = self._held + text
        begun = _BEGUN.search(text[-64:])
        self._held = begun[0] if begun else ESCAPE * text.endswith(ESCAPE)
        if whole := text.removesuffix(self._held):
            yield from self._parser.feed(whole)

    def time_out(self) -> Iterator[Message]:
        """Stop waiting for bytes: a lone Escape is the key, and half a sequence is dropped."""
        held, self._held = self._held, ""
        yield from self._parser.tick()
        if held == ESCAPE:
            yield Key("escape", ESCAPE)
