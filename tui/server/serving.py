"""Start a party's server, listener and discovery, and stop them however the party ends."""

import asyncio
import resource
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from ipaddress import ip_address
from pathlib import Path

from attrs import evolve
from filelock import FileLock, Timeout

from netplay import Announcer, Browser, Listing
from netplay.frontend import (
    describe_os_error,
    interfaces,
    join_address,
    make_private_folder,
    split_address,
)
from tui.launch.requests import Serve
from tui.server import limits, listener, ssh
from tui.server.address import DEFAULT_PORT, PartyAddress
from tui.server.briefing import brief_guests
from tui.server.directories import Directories
from tui.server.get_command import delete_expired_downloads
from tui.server.guest_list import FORMAT, GuestList
from tui.server.handovers import Handovers
from tui.server.host_tables import MAX_HOST_TABLES
from tui.server.migration import migrate
from tui.server.server import Server
from tui.storage.paths import CannotStore, data_folder, party_folder

_DESCRIPTORS_PER_GUEST = 5
"""Their connection, both ends of their terminal, the channel, and one to await the process."""
_DESCRIPTORS_PER_TABLE = 48
_SPARE_DESCRIPTORS = 64
_DESCRIPTORS_PER_LOGIN = 3
"""An installed player's connection takes two more, on its way to the directory."""


@asynccontextmanager
async def open_party(serve: Serve) -> AsyncIterator[Server]:
    """Serve a party for the length of the block. Raises `TableError` and `CannotStore`."""
    _reserve_descriptors(serve.guests)
    folder = party_folder()
    async with AsyncExitStack() as stack:
        stack.enter_context(_lock_folder(folder))
        guests, key = GuestList(folder / "guests.json"), ssh.load_host_key(folder / "host_key")
        host, port = await _resolve(serve.listen)
        sock = stack.enter_context(listener.listen(host, port))
        port = sock.getsockname()[1]
        code = guests.begin_party(serve.code, fresh=serve.new_code)
        if guests.format < FORMAT:
            await asyncio.to_thread(migrate, guests)
        address = PartyAddress(host, interfaces.reachable(host, port), code, key.get_fingerprint())
        directories = Directories(host)
        stack.callback(directories.close)
        server = Server(guests, address, await directories.open(guests, port), serve)
        server.early_warnings += [*guests.problems, *server.decks.replace_all(serve.decks)]
        server.listeners.append(lambda _: brief_guests(server))
        directories.follow(server)
        guests.save()
        if not ip_address(host).is_loopback:
            await stack.enter_async_context(_run_discovery(server))
        stack.push_async_callback(_cancel, asyncio.create_task(server.standings.run()))
        stack.push_async_callback(_cancel, asyncio.create_task(Handovers(server).run()))
        stack.push_async_callback(_cancel, asyncio.create_task(delete_expired_downloads()))
        stack.push_async_callback(server.close)
        await server.host_tables.resume()
        server.early_warnings += await server.tournaments.resume()
        accepting = listener.Listener(server, key, directories.find_address, serve.login_s)
        stack.push_async_callback(_cancel, asyncio.create_task(accepting.run(sock)))
        yield server


def _reserve_descriptors(guests: int) -> None:
    """Raise the limit on open files, which starts at 256 on macOS, or refuse so many guests."""
    needed = guests * _DESCRIPTORS_PER_GUEST + _SPARE_DESCRIPTORS
    wanted = needed + limits.MAX_LOGINS * _DESCRIPTORS_PER_LOGIN
    wanted += limits.MAX_WINDOWS * _DESCRIPTORS_PER_GUEST + MAX_HOST_TABLES * _DESCRIPTORS_PER_TABLE
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY and hard < needed:
        most = max(0, hard - _SPARE_DESCRIPTORS) // _DESCRIPTORS_PER_GUEST
        problem = f"the system allows {hard} open files, enough for {most} guests and not {guests}"
        raise CannotStore(f"{problem}: lower --guests, or raise the hard limit (ulimit -Hn)")
    if soft != resource.RLIM_INFINITY and soft < wanted:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


async def _resolve(listen: str | None) -> tuple[str, int]:
    host, port = split_address(listen or "")
    host = await interfaces.look_up(host or split_address(interfaces.default_host())[0])
    return host, DEFAULT_PORT if port is None else port


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])


@contextmanager
def _lock_folder(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "server.lock", blocking=False, thread_local=False)
    try:
        make_private_folder(data_folder())
        make_private_folder(folder)
        lock.acquire()
    except Timeout:
        advice = "stop it first, or give this one its own SIDELINE_HOME"
        raise CannotStore(f"a party is already being served from {folder}: {advice}") from None
    except OSError as error:
        advice = "set SIDELINE_HOME to a folder that you can write to"
        raise CannotStore(f"cannot write {folder}: {describe_os_error(error)}; {advice}") from None
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def _run_discovery(server: Server) -> AsyncIterator[None]:
    """Announce the guests' tables, and show the guests everybody else's."""
    announcer = Announcer(server.warn)
    server.listeners.append(lambda _: announcer.update(server.listings.tables))
    browser: Browser = Browser(lambda: server.set_nearby([*map(_drop_loopback, browser.tables)]))
    try:
        async with browser:
            yield
    finally:
        await announcer.close()


def _drop_loopback(table: Listing) -> Listing:
    """Remove loopback addresses: no announcement may point a guest inside the host's machine."""
    places = (split_address(address) for address in table.addresses)
    outside = (
        join_address(host, port or 0) for host, port in places if not ip_address(host).is_loopback
    )
    return evolve(table, addresses=tuple(outside))
