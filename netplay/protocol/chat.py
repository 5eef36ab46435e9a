"""Talk at the table. Players' peers pass the spectators' channel on, but do not show it."""

from collections import deque
from collections.abc import Callable
from typing import TypeAlias

from engine import IllegalCommand
from engine.text import is_plain, plain
from netplay.errors import Unreadable
from netplay.keys import Key
from netplay.limits import MAX_CHAT_LENGTH, MAX_NAME_LENGTH
from netplay.model.view import Chat
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Budget, Link, Links
from netplay.protocol.core.messages import Say, Signed

KEPT = 200
BACKLOG = 20
"""What a new link is sent, so that a dropped one loses nothing."""
MAX_SPEAKERS = 1024
Roster: TypeAlias = Callable[[Key], str | None]
"""The name of the players at a peer; None for a spectator."""


class Talk:
    def __init__(
        self, me: PeerContext, links: Links, roster: Roster, hushed: Callable[[], bool]
    ) -> None:
        """While `hushed`, this peer's people are playing, and must not hear the spectators."""
        self._me, self._links, self._roster, self._hushed = me, links, roster, hushed
        self._heard: deque[Chat] = deque(maxlen=KEPT)
        self._backlog: deque[Signed] = deque(maxlen=BACKLOG)
        self._counters: dict[Key, int] = {}
        self._budgets: dict[str | None, Budget] = {}
        self._own_budget = Budget(per_second=2, burst=BACKLOG)

    @property
    def visible(self) -> list[Chat]:
        hushed = self._hushed()
        return [chat for chat in self._heard if not (chat.spectator and hushed)]

    def say(self, name: str, text: str) -> None:
        text = plain(text)
        if not is_plain(text, MAX_CHAT_LENGTH):
            raise IllegalCommand(f"a message has 1 to {MAX_CHAT_LENGTH} characters")
        if not self._own_budget.allows(self._me.now_ms):
            raise IllegalCommand("that is too much talk at once: wait a moment")
        say = Say(name, text)
        self._take(None, self._me.sign(say), say)

    def on_say(self, link: Link, signed: Signed, say: Say) -> None:
        if not (is_plain(say.text, MAX_CHAT_LENGTH) and is_plain(say.name, MAX_NAME_LENGTH)):
            raise Unreadable("it is not plain text")
        if signed.counter <= self._counters.get(signed.key, 0):
            return
        if len(self._budgets) > MAX_SPEAKERS:
            self._budgets.clear()  # In a lobby, names come and go.
        # Anybody can make up keys, so the spectators share one budget.
        budget = self._budgets.setdefault(self._roster(signed.key), Budget(5, 2 * BACKLOG))
        if budget.allows(self._me.now_ms):
            self._take(link, signed, say)

    def send_backlog(self, link: Link) -> None:
        for signed in self._backlog:
            self._links.send([link], signed)

    def _take(self, source: Link | None, signed: Signed, say: Say) -> None:
        self._counters[signed.key] = signed.counter
        if len(self._counters) > MAX_SPEAKERS:
            del self._counters[next(key for key in self._counters if not self._roster(key))]
        player = self._roster(signed.key)
        chat = Chat(player or say.name, say.text, spectator=player is None)
        self._heard.append(chat)
        self._backlog.append(signed)
        others = (link for link in self._links.settled if link is not source)
        self._links.send((link for link in others if link.key != signed.key), signed)
        if not (chat.spectator and self._hushed()):
            self._me.emit(chat)
