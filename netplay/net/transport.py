"""ZeroMQ under the protocol: one ROUTER to accept links, and a DEALER for each that we dial.

Every link uses CURVE, with keys that come from the join code. This is the only module that
imports zmq, and it knows nothing of what the messages say.
"""

import asyncio
from collections.abc import Callable, Iterable

import zmq
from zmq.utils import z85

from netplay.addresses import join_address
from netplay.errors import TableError, Trouble
from netplay.limits import MAX_MESSAGE_BYTES, MAX_QUEUED_MESSAGES
from netplay.net.codes import link_secrets
from netplay.net.handshake import refuses_key
from netplay.protocol.core.effects import LinkId

LINGER_MS = 300
"""How long closing waits to send the last messages. The default, for ever, would block the exit."""
RECONNECT_MS = 200
DEAD_LINK_S = 30
"""How long TCP keeps a connection whose other end has vanished."""
MAX_READS_PER_TURN = 32
"""The messages taken from one socket before the event loop gets its turn."""
_CURVE_OVERHEAD = 64
_ZAP = "inproc://zeromq.zap.01"
_EVENTS, _READABLE, _NO_WAIT = int(zmq.EVENTS), int(zmq.POLLIN), int(zmq.NOBLOCK)
_MORE = int(zmq.SNDMORE)


class _Reader:
    """Hands a socket's messages to a callback, straight from the event loop.

    A socket's descriptor signals only a change, and a send can swallow that signal. So every send
    must be followed by `schedule_read`.
    """

    def __init__(self, socket: zmq.Socket[bytes], deliver: Callable[[list[bytes]], None]) -> None:
        self.socket, self._deliver = socket, deliver
        self._loop, self._descriptor = asyncio.get_running_loop(), socket.fileno()
        self._read_scheduled = False
        self._loop.add_reader(self._descriptor, self._read)
        self.schedule_read()

    def schedule_read(self) -> None:
        if not self._read_scheduled:
            self._read_scheduled = True
            self._loop.call_soon(self._read)

    def close(self, linger_ms: int = 0) -> None:
        self._loop.remove_reader(self._descriptor)
        self.socket.close(linger_ms)

    def _read(self) -> None:
        self._read_scheduled = False
        for _ in range(MAX_READS_PER_TURN):
            if self.socket.closed or not int(self.socket.getsockopt(_EVENTS)) & _READABLE:
                return
            self._deliver(self.socket.recv_multipart(_NO_WAIT))
        self.schedule_read()


class Transport:
    def __init__(
        self,
        code: str,
        on_message: Callable[[LinkId, bytes], None],
        on_refused: Callable[[str], None],
    ) -> None:
        """`on_refused` is called with a dialled address that took a connection and closed it."""
        self._on_message, self._on_refused = on_message, on_refused
        self._listening, self._dialling = map(z85.encode, link_secrets(code))
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._router: _Reader | None = None
        self._zap: _Reader | None = None
        self._dealers: dict[int, tuple[_Reader, _Reader]] = {}

    def listen(self, host: str, ports: Iterable[int]) -> int:
        """Bind the first of the ports that is free, and return it. Port 0 is any."""
        zap = self._context.socket(zmq.REP)
        zap.bind(_ZAP)
        self._zap = _Reader(zap, lambda request: self._admit(zap, request))
        router = self._socket(zmq.ROUTER, ipv6=":" in host)
        router.curve_server, router.curve_secretkey = True, self._listening
        router.zap_domain = b"sideline"
        self._router = _Reader(router, self._from_router)
        problem = "no port was given"
        for port in ports:
            try:
                router.bind(f"tcp://{join_address(host, port)}")
                return int(router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
            except zmq.ZMQError as error:
                problem = f"{join_address(host, port)}: {zmq.strerror(error.errno or 0).lower()}"
        advice = "choose another address or port, or port 0 for any free one"
        raise TableError(Trouble.ADDRESS, f"cannot listen on {problem}; {advice}")

    def dial(self, link: int, address: str) -> None:
        dealer = self._socket(zmq.DEALER, ipv6=address.startswith("["))
        dealer.curve_serverkey = zmq.curve_public(self._listening)
        dealer.curve_publickey = zmq.curve_public(self._dialling)
        dealer.curve_secretkey = self._dialling
        dealer.reconnect_ivl = RECONNECT_MS
        monitor = dealer.get_monitor_socket(zmq.EVENT_DISCONNECTED, f"inproc://monitor-{link}")
        self._dealers[link] = (
            _Reader(dealer, lambda frames: self._deliver(link, frames)),
            _Reader(monitor, lambda _: self._on_refused(address)),
        )
        dealer.connect(f"tcp://{address}")

    async def has_other_code(self, address: str) -> bool:
        """Say whether a table listens at the address, and turns our code down."""
        return await refuses_key(address, z85.decode(zmq.curve_public(self._listening)))

    def hang_up(self, link: int, linger_ms: int = 0) -> None:
        dealer, monitor = self._dealers.pop(link)
        dealer.socket.disable_monitor()
        monitor.close()
        dealer.close(linger_ms)

    def send(self, link: LinkId, data: bytes) -> None:
        """Queue a message, or drop it if the link's queue is full: the protocol retries."""
        reader = self._dealers[link][0] if isinstance(link, int) else self._router
        if reader is None:
            return
        try:
            if isinstance(link, bytes):
                reader.socket.send(link, _NO_WAIT | _MORE)
            reader.socket.send(data, _NO_WAIT)
        except zmq.Again:
            pass
        reader.schedule_read()

    def close(self, *, flush: bool = True) -> None:
        """Close every socket. With `flush`, a dead link blocks this for up to `LINGER_MS`."""
        linger_ms = LINGER_MS if flush else 0
        for link in [*self._dealers]:
            self.hang_up(link, linger_ms)
        for reader in filter(None, (self._router, self._zap)):
            reader.close(linger_ms)
        self._context.term()

    def _socket(self, kind: int, *, ipv6: bool) -> zmq.Socket[bytes]:
        socket = self._context.socket(kind)
        socket.linger, socket.ipv6 = 0, ipv6
        socket.maxmsgsize = MAX_MESSAGE_BYTES + _CURVE_OVERHEAD
        socket.sndhwm = socket.rcvhwm = MAX_QUEUED_MESSAGES
        # Not ZMTP's heartbeats: libzmq 4.3.5 aborts when they meet a full receive queue.
        socket.tcp_keepalive, socket.tcp_keepalive_cnt = 1, 2
        socket.tcp_keepalive_idle = socket.tcp_keepalive_intvl = DEAD_LINK_S // 3
        socket.tcp_maxrt = DEAD_LINK_S * 1000
        return socket

    def _admit(self, zap: zmq.Socket[bytes], request: list[bytes]) -> None:
        """Answer a ZAP request. Without this check, a CURVE server admits any client key."""
        version, request_id, *_, mechanism, key = request
        ours = z85.decode(zmq.curve_public(self._dialling))
        status = b"200" if (mechanism, key) == (b"CURVE", ours) else b"400"
        zap.send_multipart([version, request_id, status, b"", b"", b""])

    def _from_router(self, frames: list[bytes]) -> None:
        self._deliver(frames[0], frames[1:])

    def _deliver(self, link: LinkId, frames: list[bytes]) -> None:
        """Pass on a one-frame message. Pass on any other as empty, so that it is refused."""
        self._on_message(link, frames[0] if len(frames) == 1 else b"")
