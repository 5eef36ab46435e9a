"""Start a party's server, listener and discovery, and stop them however the party ends."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from ipaddress import ip_address
from pathlib import Path

from attrs import evolve
from filelock import FileLock, Timeout

from netplay import Announcer, Browser, Directory, Listing
from netplay.frontend import describe_os_error, interfaces, join_address, split_address
from tui.launch.requests import Serve
from tui.server import listener, ssh
from tui.server.address import DEFAULT_PORT, PartyAddress
from tui.server.guest_list import GuestList
from tui.server.server import Server
from tui.storage.paths import CannotStore, data_folder


@asynccontextmanager
async def open_party(serve: Serve) -> AsyncIterator[Server]:
    """Serve a party for the length of the block. Raises `TableError` and `CannotStore`."""
    folder = data_folder().absolute() / "party"
    async with AsyncExitStack() as stack:
        stack.enter_context(_lock_folder(folder))
        guests, key = GuestList(folder / "guests.json"), ssh.load_host_key(folder / "host_key")
        host, port = await _resolve(serve.listen)
        sock = stack.enter_context(listener.listen(host, port))
        addresses = interfaces.reachable(host, sock.getsockname()[1])
        code = serve.code or guests.generated_code(fresh=serve.new_code)
        guests.save()
        server = Server(
            folder, guests, PartyAddress(host, addresses, code, key.get_fingerprint()), serve.guests
        )
        directory = await Directory.open(host, code, server.tables)
        stack.callback(directory.close)
        if not ip_address(host).is_loopback:
            await stack.enter_async_context(_run_discovery(server))
        stack.push_async_callback(server.close)
        accepting = listener.Listener(server, key, directory.addresses[0], serve.login_s)
        stack.push_async_callback(_cancel, asyncio.create_task(accepting.run(sock)))
        yield server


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
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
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
    server.listeners.append(lambda _: announcer.update(server.tables()))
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
