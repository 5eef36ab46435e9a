"""Chat. The spectators' messages are hidden from the players until the match is over.

They are hidden too from a spectator whose data folder has a seat. Every peer still relays them.
"""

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
from netplay.protocol.core.links import Link, Links, TokenBucket
from netplay.protocol.core.messages import Say, Signed

MAX_HISTORY = 200
MAX_BACKLOG = 20
"""The recent messages sent to each new link, so that reconnecting loses none."""
MAX_SPEAKERS = 1024
Roster: TypeAlias = Callable[[Key], str | None]
"""Gives the name of the players at the peer with a key; None for a spectator."""


class ChatRelay:
    def __init__(
        self, ctx: PeerContext, links: Links, roster: Roster, is_playing: Callable[[], bool]
    ) -> None:
        """While `is_playing`, the spectators' messages are hidden from this peer's people."""
        self._ctx, self._links, self._roster, self._is_playing = ctx, links, roster, is_playing
        self._heard: deque[Chat] = deque(maxlen=MAX_HISTORY)
        self._backlog: deque[Signed] = deque(maxlen=MAX_BACKLOG)
        self._counters: dict[Key, int] = {}
        self._rate_limits: dict[str | None, TokenBucket] = {}
        self._own_rate_limit = TokenBucket(per_second=2, burst=MAX_BACKLOG)

    @property
    def visible(self) -> list[Chat]:
        is_playing = self._is_playing()
        return [chat for chat in self._heard if not (chat.spectator and is_playing)]

    def say(self, name: str, text: str) -> None:
        text = plain(text)
        if not is_plain(text, MAX_CHAT_LENGTH):
            raise IllegalCommand(f"a message has 1 to {MAX_CHAT_LENGTH} characters")
        if not self._own_rate_limit.allows(self._ctx.now_ms):
            raise IllegalCommand("that is too much talk at once: wait a moment")
        say = Say(name, text)
        self._take(None, self._ctx.sign(say), say)

    def on_say(self, link: Link, signed: Signed, say: Say) -> None:
        if not (is_plain(say.text, MAX_CHAT_LENGTH) and is_plain(say.name, MAX_NAME_LENGTH)):
            raise Unreadable("it is not plain text")
        if signed.counter <= self._counters.get(signed.key, 0):
            return
        if len(self._rate_limits) > MAX_SPEAKERS:
            self._rate_limits.clear()  # In a lobby, names come and go.
        # Anybody can make up keys, so the spectators share one rate limit.
        speaker, fresh = self._roster(signed.key), TokenBucket(5, 2 * MAX_BACKLOG)
        if self._rate_limits.setdefault(speaker, fresh).allows(self._ctx.now_ms):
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
        others = (link for link in self._links.verified if link is not source)
        self._links.send((link for link in others if link.key != signed.key), signed)
        if not (chat.spectator and self._is_playing()):
            self._ctx.emit(chat)
        elif self._roster(self._ctx.key) is None:
            self._ctx.warn("you have a seat in this match, so spectators' talk waits for its end")
