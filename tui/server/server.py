"""A running party: it admits and removes guests, runs their sessions, and acts on their reports.

`briefing` listens to it, and tells the guests' processes what has changed.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

from attrs import evolve, frozen

from engine import BadSetup, Refused
from engine.text import is_plain, plain
from netplay import Listing
from netplay.frontend import PartyAccess, Pass, describe_os_error
from netplay.limits import MAX_NAME_LENGTH
from tui.launch import planning
from tui.launch.listings import drop_finished
from tui.launch.requests import Serve, TableFlags
from tui.reports.guesses import GuessNote
from tui.reports.room import RoomSummary
from tui.server import limits
from tui.server.address import PartyAddress
from tui.server.client import Client
from tui.server.downloads import format_reminder
from tui.server.fork_server import ERRORS, ForkServer
from tui.server.guest_list import HOST_KEY, Guest, GuestList
from tui.server.guest_session import GuestSession
from tui.server.host_tables import HostTables, find_person
from tui.server.listings import PartyListings
from tui.server.messages import Activity
from tui.server.offered_decks import OfferedDecks, load_deck
from tui.server.room import Room
from tui.server.standings import Standings
from tui.server.throttle import LoginThrottle
from tui.server.tournaments import Tournaments
from tui.storage import players
from tui.storage.paths import HOST_GUEST_ID, CannotStore, guest_folder, party_folder
from tui.tournament.news import list_news
from tui.tournament.overview import Overview


class LoginRefused(Exception):
    """A guest may not come in. The message is shown to them."""


@frozen
class News:
    """Something to tell the host. `kind` is one word, such as `arrived`."""

    kind: str
    text: str


class Server:
    REMOVED = "The host has removed you from this party."
    FULL = "The party is full. Try again when somebody has left."

    def __init__(
        self, guests: GuestList, address: PartyAddress, party_pass: Pass, serve: Serve
    ) -> None:
        self.guests, self.address, self.max_guests = guests, address, serve.guests
        self.keeps_code = serve.code is not None
        """Whether the host chose the code, so that it is never changed."""
        self.access = PartyAccess(
            guests.derive_secret("id"), address.normal_code, _now_ms(), party_pass
        )
        self.standings = Standings(self.warn, self._notify)
        self.listings = PartyListings(self._notify)
        self.decks = OfferedDecks(guests.derive_secret("decks"))
        flags = TableFlags(listen=address.host, pace=serve.pace)
        self.host_tables = HostTables(flags, self.access, self._notify, self.warn)
        self.host_tables.on_ending.append(lambda *_: self.standings.refresh())
        self.tournaments = Tournaments(self.host_tables, self.decks, self._on_cup_change, self.warn)
        self.early_warnings: list[str] = []
        """What was amiss when the party opened, for the host's terminal to show first."""
        self.throttle = LoginThrottle()
        self.forks = ForkServer()
        self.sessions: dict[str, GuestSession] = {}
        """By the guest's id."""
        self.windows: list[GuestSession] = []
        """The guests' further windows, which only watch."""
        self.listeners: list[Callable[[News | None], object]] = []
        """Each is called whenever anything changes, with the news if there is some."""
        self.nearby: Sequence[Listing] = ()
        """Every table that is announced on the LAN."""
        self._session_tasks: set[asyncio.Task[None]] = set()
        self._closing = False
        night = guests.derive_secret(f"night {guests.codes[0]}")
        self._room = Room(party_folder() / "room.json", night, self.warn)
        self.early_warnings += self._room.problems

    def tables(self) -> tuple[Listing, ...]:
        """List the lobbies and the unfinished matches."""
        return tuple(drop_finished(self.listings.tables))

    def count_guess(self, note: GuessNote) -> None:
        """Count an installed player's guess."""
        self._room.count_installed(note)
        self._room.save_soon()
        self._notify()

    def summarize_room(self) -> RoomSummary:
        return self._room.summarize({g.id: g.name for g in self.guests if not self.has_removed(g)})

    @property
    def is_full(self) -> bool:
        return len(self.sessions) >= self.max_guests

    def has_let_in(self, guest: Guest) -> bool:
        return guest.let_in in self.guests.codes

    def has_removed(self, guest: Guest) -> bool:
        return guest.removed in self.guests.codes

    def is_connected(self, guest: Guest) -> bool:
        return guest.id in self.sessions and self.sessions[guest.id].client is not None

    async def ask_to_give_way(self, guest: Guest, address: str) -> bool:
        return await self.sessions[guest.id].ask_to_give_way(address)

    async def admit(self, guest: Guest, client: Client) -> None:
        """Attach the client to the guest's session, ousting any other. Raises `LoginRefused`."""
        while session := self.sessions.get(guest.id):
            session.disconnect(
                f"{guest.name} has connected from another terminal, and goes on there.", 0
            )
            if session.suits(client):
                break
            session.end()
            await session.ended.wait()
        guest = self.guests.latest(guest)
        self.check_room(guest)
        session = session or self._start_session(guest, client)
        session.attach(client)
        self._update_guest(guest, let_in=self.address.normal_code)
        self._notify(News("arrived", f"{guest.name}, from {client.address}"))

    def open_window(self, guest: Guest, client: Client, opening: str = "") -> None:
        """Give the client a process of its own, to watch in as the guest. Raises `LoginRefused`."""
        self.check_room(self.guests.latest(guest), for_window=True)
        if guest.key != HOST_KEY:
            if len(self.list_windows(guest)) >= limits.MAX_WINDOWS_PER_GUEST:
                most = limits.MAX_WINDOWS_PER_GUEST
                raise LoginRefused(
                    f"{guest.name} has {most} more windows already. Close one first."
                )
            if len(self.windows) >= limits.MAX_WINDOWS:
                raise LoginRefused("The party has no room for another window.")
        self._start_session(guest, client, opening).attach(client)
        if guest.key != HOST_KEY and (first := self.sessions.get(guest.id)):
            where = f"A window has opened under your name, at {client.address}."
            first.tell(f"{where} If it is not yours, changing your return word closes it.")
            self._notify(News("window", f"{guest.name}, from {client.address}"))
        else:
            self._notify()

    def list_windows(self, guest: Guest) -> list[GuestSession]:
        return [one for one in self.windows if one.guest_id == guest.id and not one.ending]

    def enrol_host(self) -> Guest:
        """Return the guest as whom the host plays, who has the host's own name and record."""
        if not (host := next(iter(self.guests.find_by_key(HOST_KEY)), None)):
            own = planning.person()
            numbered = (f"{own.name[: MAX_NAME_LENGTH - 4]} {number}" for number in count(2))
            taken = self.guests.find_by_name
            name = next(n for n in numbered if not taken(n)) if taken(own.name) else own.name
            host = evolve(self.guests.new_guest(name, HOST_KEY), id=HOST_GUEST_ID)
            players.set_own_id(name, own.player, guest_folder(host.id))
        self._update_guest(host, let_in=self.address.normal_code)
        return self.guests[host.id]

    async def host_here(self, client: Client, window: str | None = None) -> None:
        """Let the host play, or watch in a `window`, until they quit. Raises `LoginRefused`."""
        if window is None:
            await self.admit(self.enrol_host(), client)
        else:
            self.open_window(self.enrol_host(), client, window)
        await client.wait_closed()

    def remove(self, guest: Guest) -> None:
        """Disconnect a guest, refuse their key and return word, and change the party's code."""
        if self.has_removed(self.guests.latest(guest)):
            return
        if guest.key == HOST_KEY:
            raise BadSetup("the host cannot be removed")
        for session in self.list_sessions([guest]):
            session.disconnect(self.REMOVED)
            session.end()
        if not self.keeps_code:
            self.address = evolve(self.address, code=self.guests.change_code())
            issued = max(_now_ms(), self.access.issued + 1)
            self.access = evolve(self.access, code=self.address.normal_code, issued=issued)
            self.host_tables.follow_party(self.access)
        self._update_guest(guest, removed=self.address.normal_code)
        self._notify(News("removed", guest.name))
        if self.tournaments.organiser:
            self._sign_up(guest, entering=False)
        if self.keeps_code:
            why = "the party is open" if self.address.is_open else "the code stays as you gave it"
            self.warn(f"{why}, so {guest.name} can come back under another name")
        else:
            self._notify(News("code", self.address.code))

    def allow(self, guest: Guest) -> None:
        self._update_guest(guest, removed=None)
        self._notify(News("allowed", guest.name))

    def tell(self, text: str, guests: Iterable[Guest] | None = None) -> None:
        """Show a line to these guests, or to all, wherever they are."""
        for session in self.list_sessions(guests):
            session.tell(plain(text))
        self._notify()

    def say(self, typed: str) -> None:
        """Send everybody a message from the host. Raises `BadSetup`."""
        if not is_plain(text := plain(typed), limits.MAX_MESSAGE_LENGTH):
            raise BadSetup(f"a message has 1 to {limits.MAX_MESSAGE_LENGTH} characters")
        self.tell(f"The host says: {text}")
        self._notify(News("said", text))

    async def offer_deck(self, source: str) -> None:
        """Offer a file or an installed deck. Raises `decks.DeckError` and `CannotStore`."""
        name, warnings = await asyncio.to_thread(lambda: self.decks.offer(load_deck(source)))
        self.tell(f"The host offers a new deck: {name}.")
        self._notify(News("offered", name))
        for warning in warnings:
            self.warn(warning)

    def withdraw_deck(self, name: str) -> None:
        """Raises `CannotStore`."""
        self.decks.withdraw(name)
        self._notify(News("withdrawn", name))

    def set_nearby(self, tables: Sequence[Listing]) -> None:
        self.nearby = [table for table in tables if table.addresses]
        self._notify()

    def warn(self, text: str) -> None:
        self._notify(News("warning", text))

    async def close(self) -> None:
        self._closing = True
        await self.tournaments.close()
        for session in self.list_sessions():
            hint = self._return_hint(session.guest_id)
            session.disconnect(f"The host has closed the party.\n{hint}", 0)
            session.end()
        await asyncio.gather(*self._session_tasks, self.host_tables.close_all())
        self.forks.close()
        self._room.save()
        self._save()

    def check_room(self, guest: Guest, *, for_window: bool = False) -> None:
        """Raise `LoginRefused` if the guest could not come in now."""
        if self.has_removed(guest):
            raise LoginRefused(self.REMOVED)
        if self._closing:
            raise LoginRefused("The host has closed the party.")
        if self.is_full and not (for_window or guest.id in self.sessions or guest.key == HOST_KEY):
            raise LoginRefused(self.FULL)
        namesake = self.guests.find_by_name(guest.name)
        if guest.id not in self.guests and namesake:
            raise LoginRefused(f"Somebody else has just taken the name {namesake.name}.")
        if guest.id not in self.guests and len(self.guests) >= limits.MAX_REMEMBERED_GUESTS:
            raise LoginRefused("The list of guests is full, and takes no new names.")

    def list_sessions(self, guests: Iterable[Guest] | None = None) -> list[GuestSession]:
        """List the sessions and further windows of these guests, or of all."""
        ids = None if guests is None else {guest.id for guest in guests}
        every = *self.sessions.values(), *self.windows
        return [session for session in every if ids is None or session.guest_id in ids]

    def _start_session(
        self, guest: Guest, client: Client, window: str | None = None
    ) -> GuestSession:
        try:
            session = GuestSession(guest.id, client, self._on_session_change, window)
        except OSError as error:
            self.warn(f"{guest.name} cannot come in: {describe_os_error(error)}")
            raise LoginRefused("The host's machine has no room for you. Try again soon.") from None
        if window is None:
            self.sessions[guest.id] = session
        else:
            self.windows.append(session)
        self._session_tasks.add(task := asyncio.create_task(self._run_session(guest, session)))
        task.add_done_callback(self._session_tasks.discard)
        return session

    async def _run_session(self, guest: Guest, session: GuestSession) -> None:
        folder = guest_folder(guest.id)
        try:
            status = await session.run(self.forks, folder, self.address.host)
            fault = f"see {folder / ERRORS}" if status > 0 or (status and session.client) else None
        except OSError as error:
            status, fault = 1, describe_os_error(error)
        if status > 0 and session.window is None:
            # Or a match that crashes the process would be resumed at every login.
            self._update_guest(guest, playing=False)
        if fault:
            session.disconnect(f"Sorry, your Sideline has stopped.\n{self._return_hint(guest.id)}")
            self.warn(f"{guest.name}'s Sideline has stopped: {fault}")
        exports = format_reminder(self.address.ssh_command, session.state.exports)
        if session.window is not None:
            session.disconnect(f"{exports}This window is closed.", 0)
            self.windows.remove(session)
            self._notify()
            return
        thanks = f"Thanks for playing, {guest.name}.\n{self._return_hint(guest.id)}"
        session.disconnect(exports + thanks, 0)
        del self.sessions[guest.id]
        session.ended.set()
        self._notify(News("left", guest.name))

    def _return_hint(self, guest_id: str) -> str:
        guest = self.guests[guest_id]
        seat = "Your seat is kept. " if guest.playing else ""
        return f"{seat}To come back: {self.address.ssh_command}"

    def _on_session_change(self, session: GuestSession, dropped: bool) -> None:
        guest, activity = self.guests[session.guest_id], session.state.activity
        is_first = session.window is None
        if session.words_given != session.state.new_words:
            session.words_given = session.state.new_words
            self._update_guest(guest, word=self.guests.make_word())
            for window in self.list_windows(guest):
                window.disconnect("The return word has been changed, which closes this window.", 0)
                window.end()
        if session.endings_seen != session.state.endings:
            session.endings_seen = session.state.endings
            self.standings.refresh()
        for verdict in session.take_verdicts():
            self._room.count(guest.id, verdict)
            self._room.save_soon()
        if session.sign_ups_seen != session.state.sign_up[0]:
            session.sign_ups_seen = session.state.sign_up[0]
            self._sign_up(guest, entering=session.state.sign_up[1])
        arrived = is_first and activity is not Activity.ARRIVING
        if arrived and guest.playing != (activity is Activity.PLAYING):
            self._update_guest(guest, playing=not guest.playing)
        self._notify(News("dropped", guest.name) if dropped and is_first else None)

    def _sign_up(self, guest: Guest, *, entering: bool) -> None:
        try:
            self.tournaments.sign_up(find_person(guest), entering=entering)
        except Refused as refusal:
            self.tell(f"Sorry, {refusal}.", [guest])
        except CannotStore as error:
            self.warn(str(error))
            self.tell("Sorry, the host's machine cannot store that now.", [guest])

    def _on_cup_change(self, before: Overview | None) -> None:
        self._notify()
        if after := self.tournaments.overview:
            for kind, text in list_news(before, after):
                for listener in [*self.listeners]:
                    listener(News(kind, text))

    def _update_guest(self, guest: Guest, **changes: Any) -> None:
        self.guests.put(self.guests.latest(guest), **changes)
        self._save()

    def _save(self) -> None:
        try:
            self.guests.save()
        except CannotStore as error:
            self.warn(f"{error}; a restart would forget the latest guests")

    def _notify(self, news: News | None = None) -> None:
        states = (session.state for session in self.sessions.values())
        self.listings.update(
            [(state.table, state.code) for state in states if state.table]
            + self.host_tables.list_open()
        )
        for listener in [*self.listeners]:
            listener(news)


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
