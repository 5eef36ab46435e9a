"""The party as its host sees it: who is here, what they are doing, and which tables there are."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import frozen

from netplay import Listing
from netplay.frontend import describe_os_error
from tui.server import limits
from tui.server.address import PartyAddress
from tui.server.guest_list import Guest, GuestList
from tui.server.guest_session import GuestSession
from tui.server.messages import Activity
from tui.server.process import ERRORS, colours, environment
from tui.server.ssh import SshSession
from tui.server.throttle import LoginThrottle
from tui.storage.paths import CannotStore


class TurnedAway(Exception):
    """The message is for the caller."""


@frozen
class News:
    """`kind` is one word, such as `arrived`."""

    kind: str
    text: str


class Server:
    REMOVED = "The host has removed you from this party."

    def __init__(self, folder: Path, book: GuestList, door: PartyAddress, most_guests: int) -> None:
        self.book, self.door, self.most_guests = book, door, most_guests
        self.guesses = LoginThrottle()
        self.stays: dict[str, GuestSession] = {}
        """By the guest's id."""
        self.listeners: list[Callable[[News | None], object]] = []
        """Each is called whenever anything changes, with the news if there is some."""
        self._folder = folder
        self._nearby: Sequence[Listing] = ()
        self._hosting: set[asyncio.Task[None]] = set()
        self._closing = False

    def tables(self) -> tuple[Listing, ...]:
        listed = (stay.report.table for stay in self.stays.values())
        return tuple({table.id: table for table in listed if table}.values())

    def has_let_in(self, guest: Guest) -> bool:
        return guest.let_in == self.door.spelled

    def has_removed(self, guest: Guest) -> bool:
        return guest.removed == self.door.spelled

    def is_connected(self, guest: Guest) -> bool:
        return guest.id in self.stays and self.stays[guest.id].caller is not None

    async def admit(self, guest: Guest, caller: SshSession) -> None:
        """Give the caller this guest's Sideline, from whoever has it. Raises `TurnedAway`."""
        while stay := self.stays.get(guest.id):
            stay.dismiss(f"{guest.name} has connected from another terminal, and goes on there.", 0)
            if not stay.ending and stay.colours == colours(caller.terminal_type):
                break
            stay.end()
            await stay.over.wait()
        guest = self.book.latest(guest)
        self._check_room(guest)
        stay = stay or self._begin(guest, caller)
        caller.say(f"\nHello, {guest.name}. Your return word is {guest.word}.\n")
        stay.attach(caller)
        self._note(guest, let_in=self.door.spelled)
        self._changed(News("arrived", f"{guest.name}, from {caller.address}"))

    def remove(self, guest: Guest) -> None:
        """Neither their key nor their word lets them in again, while the party code stands."""
        self._note(guest, removed=self.door.spelled)
        if stay := self.stays.get(guest.id):
            stay.dismiss(self.REMOVED)
            stay.end()
        self._changed(News("removed", guest.name))

    def allow(self, guest: Guest) -> None:
        self._note(guest, removed=None)
        self._changed(News("allowed", guest.name))

    def see_nearby(self, tables: Sequence[Listing]) -> None:
        self._nearby = [table for table in tables if table.addresses]
        self._changed()

    def warn(self, text: str) -> None:
        self._changed(News("warning", text))

    async def close(self) -> None:
        self._closing = True
        for guest_id, stay in self.stays.items():
            stay.dismiss(f"The host has closed the party.\n{self._way_back(guest_id)}", 0)
            stay.end()
        await asyncio.gather(*self._hosting)
        self._save()

    def _check_room(self, guest: Guest) -> None:
        if self.has_removed(guest):
            raise TurnedAway(self.REMOVED)
        if self._closing:
            raise TurnedAway("The host has closed the party.")
        if len(self.stays.keys() | {guest.id}) > self.most_guests:
            raise TurnedAway("The party is full. Try again when somebody has left.")
        if not self.book.with_name(guest.name) and len(self.book) >= limits.REMEMBERED_GUESTS:
            raise TurnedAway("The guest book is full, and takes no new names.")

    def _begin(self, guest: Guest, caller: SshSession) -> GuestSession:
        try:
            stay = self.stays[guest.id] = GuestSession(caller, partial(self._follow, guest.id))
        except OSError as error:
            self.warn(f"{guest.name} cannot come in: {describe_os_error(error)}")
            raise TurnedAway("The host's machine has no room for you. Try again soon.") from None
        self._hosting.add(task := asyncio.create_task(self._host(guest, stay)))
        task.add_done_callback(self._hosting.discard)
        return stay

    async def _host(self, guest: Guest, stay: GuestSession) -> None:
        folder = self._folder / "guests" / guest.id
        try:
            status = await stay.run(folder, environment(folder, self.door.host, stay.colours))
            fault = f"see {folder / ERRORS}" if status > 0 or (status and stay.caller) else None
        except OSError as error:
            status, fault = 1, describe_os_error(error)
        if status > 0:  # Or a match that crashes them would meet them at every return.
            self._note(guest, playing=False)
        if fault:
            stay.dismiss(f"Sorry, your Sideline has stopped.\n{self._way_back(guest.id)}")
            self.warn(f"{guest.name}'s Sideline has stopped: {fault}")
        stay.dismiss(f"Thanks for playing, {guest.name}.\n{self._way_back(guest.id)}", 0)
        del self.stays[guest.id]
        stay.over.set()
        self._changed(News("left", guest.name))

    def _way_back(self, guest_id: str) -> str:
        guest = self.book[guest_id]
        seat = "Your seat is kept. " if guest.playing else ""
        return f"{seat}To come back: {self.door.ssh}\nYour return word is {guest.word}."

    def _follow(self, guest_id: str, dropped: bool) -> None:
        guest, doing = self.book[guest_id], self.stays[guest_id].report.doing
        if doing is not Activity.ARRIVING and guest.playing != (doing is Activity.PLAYING):
            self._note(guest, playing=not guest.playing)
        self._changed(News("dropped", guest.name) if dropped else None)

    def _note(self, guest: Guest, **changes: Any) -> None:
        self.book.put(self.book.latest(guest), **changes)
        self._save()

    def _save(self) -> None:
        try:
            self.book.save()
        except CannotStore as error:
            self.warn(f"{error}; a restart would forget the latest guests")

    def _mates(self, stay: GuestSession) -> Iterator[str]:
        if (ours := stay.report.table) and ours.started:
            for other in self.stays.values():
                if other is not stay and (theirs := other.report.table) and theirs.id == ours.id:
                    yield from theirs.addresses[:1]

    def _changed(self, news: News | None = None) -> None:
        tables = self.tables()
        ours = {table.id for table in tables}
        nearby = tuple(table for table in self._nearby if table.id not in ours)
        for guest_id, stay in self.stays.items():
            stay.brief(self.book[guest_id], self.door, tables, nearby, tuple(self._mates(stay)))
        for listener in self.listeners:
            listener(news)
