"""Parse a terminal's bytes into key and mouse events, however a slow link cuts them up.

- An Escape that nothing follows for `ESCAPE_WAIT_S` is the key.
- So is one followed, in a later piece, by anything that cannot continue a sequence.
- A sequence that has plainly begun is given much longer to finish, and a paste longer still.
- A byte that is not UTF-8 is dropped, and so is a sequence that is malformed or means nothing.

The bytes are cut into keys and sequences here, and Textual only names each. Its parser can raise
on a malformed sequence, and keeps state that one can spoil, so each gets a new parser.
"""

import codecs
import re
from collections.abc import Iterator

from textual.events import Key, Paste, Resize
from textual.message import Message
from textual.messages import InBandWindowResize

from tui.terminal.flow_control import STATUS_ANSWER
from tui.terminal.textual_internals import XTermParser

ESCAPE = "\x1b"
ESCAPE_WAIT_S = 0.12
SEQUENCE_WAIT_S = 0.6
PASTE_WAIT_S = 2.0
MAX_SEQUENCE_LENGTH = 32
MAX_PASTE_LENGTH = 10_000
CTRL_C = re.compile(rb"\x03|\x1b\[99;5(;\d*)?u")
"""As a byte, and in the Kitty keyboard protocol."""

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_BEGUN = re.compile(r"\x1b(O|\[[0-?]{0,32}[ -/]?)?\Z")
_TOKEN = re.compile(
    r"""\x1b\[\[[A-E]            # A function key of the Linux console.
      | \x1b\[[0-?]*[ -/]*[@-~]? # A control sequence, whole or broken off.
      | \x1bO?[ -~]              # A keypad key, or Alt with a key.
      | \x1b
      | [^\x1b]+""",
    re.VERBOSE,
)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class StatusAnswered(Message):
    """The terminal has answered a query of `tui.terminal.flow_control`."""


class InputParser:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._held = ""
        """The start of a sequence whose end has not come."""
        self._paste: str | None = None

    @property
    def timeout_s(self) -> float:
        """How long to wait for more bytes before calling `time_out`."""
        if self._paste is not None:
            return PASTE_WAIT_S
        return SEQUENCE_WAIT_S if len(self._held) > 1 else ESCAPE_WAIT_S

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._decoder.decode(data)
        if self._held == ESCAPE and not text.startswith(("[", "O")):
            self._held = ""
            yield from self._take(ESCAPE)
        text = self._held + text
        begun = _BEGUN.search(text)
        self._held = begun[0] if begun else ""
        for token in _TOKEN.findall(text.removesuffix(self._held)):
            yield from self._take(token)

    def time_out(self) -> Iterator[Message]:
        """Stop waiting: end a paste, take a lone Escape as the key, and drop half a sequence."""
        held, self._held = self._held, ""
        if self._paste is not None:
            yield from self._take(_PASTE_END)
        elif held == ESCAPE:
            yield from self._take(ESCAPE)

    def _take(self, token: str) -> Iterator[Message]:
        if token == STATUS_ANSWER:
            yield StatusAnswered()
        elif self._paste is None and token == _PASTE_START:
            self._paste = ""
        elif self._paste is None:
            yield from _name_events(token)
        elif token == _PASTE_END:
            text, self._paste = self._paste, None
            yield Paste(_NOT_TEXT.sub("", text))
        elif not token.startswith(ESCAPE):
            self._paste = (self._paste + token)[:MAX_PASTE_LENGTH]


def _name_events(token: str) -> list[Message]:
    """Turn one sequence, or a run of plain keys, into events."""
    if token == ESCAPE:
        return [Key("escape", ESCAPE)]
    if token.startswith(ESCAPE) and len(token) > MAX_SEQUENCE_LENGTH:
        return []
    try:
        events = [*XTermParser().feed(token)]
    except (ValueError, OverflowError):
        return []
    return [event for event in events if _is_wanted(event)]


def _is_wanted(event: Message) -> bool:
    """Refuse a size that comes among the keys, and a key that is no character.

    The system gives the true size. Accepting reports of it would also have the mouse counted in
    pixels, which not every terminal can do.
    """
    if isinstance(event, Key) and event.character:
        return not any("\ud800" <= character <= "\udfff" for character in event.character)
    return not isinstance(event, Resize | InBandWindowResize)
