"""A guest on the real `ssh` client, who looks at their screen and presses what it calls for."""

import re
import time
from contextlib import suppress
from itertools import cycle

from tests.benchmarks.moves import KEYS
from tests.benchmarks.terminals import GAMES
from tests.tui.server.guests import HOME

KEY_GAP_S = 0.5
MAX_PUZZLED_S, MAX_LOBBY_S = 60, 20
LIST_ROW = re.compile(r"free seat|Turn \d|\d'  ")


class Guest:
    """Those with a `game` open its tables, and the others sit at any. Then all enter the cup."""

    def __init__(self, party, name, rng, *, game, patience_s):
        self._party, self.name, self._rng = party, name, rng
        self._game, self._patience_s = game, patience_s
        self._way_to_game = "j" * GAMES.index(game) if game else ""
        self._keys = {game: cycle(keys) for game, keys in KEYS.items()}
        self.terminal, self.logins, self.wants_tournament = None, 0, False
        self._next_key_at = self._concede_at = self._leave_at = 0
        self._understood_at = time.monotonic()

    def drop(self, seconds):
        """Cut the connection, and come back after so long."""
        if self.terminal:
            self._party.dispose(self.terminal)
        self.terminal, self._next_key_at = None, time.monotonic() + seconds

    def act(self):
        now = time.monotonic()
        if self.terminal:
            # A kill can cut an escape sequence short, and ssh's own message then completes it.
            with suppress(TypeError):
                self.terminal.read(0)
            self.terminal.output = b""
        if now < self._next_key_at:
            return
        self._next_key_at = now + KEY_GAP_S * self._rng.uniform(1, 2)
        if self.terminal is None:
            self.terminal, self.logins = self._party.ssh(key=self.name), self.logins + 1
        elif self.terminal.process.poll() is not None:
            self.drop(self._rng.uniform(1, 5))
        elif (keys := self._choose_keys(self.terminal.text, now)) is not None:
            self._understood_at = now
            self.terminal.send(keys)
        else:
            lost = f"{self.name} does not know what to do at:\n{self.terminal.text}"
            assert now < self._understood_at + MAX_PUZZLED_S, lost

    def _choose_keys(self, text, now):
        """Return None for a screen that a guest should not be left at."""
        last_line = text.rstrip().rpartition("\n")[2]
        login = {"Party code:": self._party.code, "Which?": "y"}
        login["Your name or return word:"] = self.name
        if last_line in login:
            return f"{login[last_line]}\r"
        answers = {
            "Your table is ready": "y",
            "concede?": "y",
            "Concede": "x",
            "enter OK": "\r",
            "Close the table?": "y",
            "Rematch": "q" if self.wants_tournament else self._rng.choice("qr"),
            "wants a rematch": "r",
            "Open the table": "\x1b" if self.wants_tournament else "s",
            "Press s to": "s",
        }
        if keys := next((keys for sign, keys in answers.items() if sign in text), None):
            self._concede_at = self._leave_at = 0
            return keys
        if "Invite your friends" in text or "awaited" in text:
            return self._wait_in_lobby(text, now)
        if "Talk" in last_line or "Pause" in last_line:
            return self._play(text, now)
        if HOME in text:
            return self._leave_home()
        if "Join a table" in text:
            return self._find_seat(text)
        if "arena" in text:
            return ""
        # A key that was meant for the board can reach the result, and open its report.
        return "\x1b" if "esc Back" in last_line else None

    def _leave_home(self):
        if self.wants_tournament:
            return "u"
        way, self._way_to_game = self._way_to_game, ""  # The home screen remembers it.
        return way or ("o" if self._game else "i")

    def _find_seat(self, text):
        rows = LIST_ROW.findall(text)
        if self.wants_tournament or "free seat" not in rows:
            return "\x1b"
        free = [number for number, row in enumerate(rows) if row == "free seat"]
        return "j" * self._rng.choice(free) + "\r"

    def _wait_in_lobby(self, text, now):
        self._leave_at = self._leave_at or now + MAX_LOBBY_S
        if now > self._leave_at:
            self._leave_at = 0
            return "\x1b"
        return "s" if "All seated" in text else ""

    def _play(self, text, now):
        """Play for a while, and then concede: keys that are pressed blindly seldom win."""
        self._concede_at = self._concede_at or now + self._patience_s * self._rng.uniform(1, 3)
        if now > self._concede_at:
            return "\x1b"
        top = text.partition("\n")[0]
        if ", your turn" not in top and f"{self.name} to play" not in top:
            return ""
        return next(
            self._keys["soccer" if "►" in top else "skate" if "TRICK" in text else "trivia"]
        )
