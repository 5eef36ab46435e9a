"""How a table is on the network: under which code, and where it listens."""

from attrs import frozen

from netplay.addresses import PORTS, split_address
from netplay.net import interfaces
from netplay.net.codes import OPEN_CODE, read_code


@frozen
class Endpoint:
    """`listen` was asked for, and must be had. `before` is where it once was: only preferred."""

    code: str
    listen: str | None
    listens: bool = True
    before: str | None = None
    others: tuple[str, ...] = ()
    """Where the table's other peers were. They may be on this machine, and come back there."""

    @property
    def is_open(self) -> bool:
        return read_code(self.code) == read_code(OPEN_CODE)

    @property
    def ports(self) -> list[int]:
        """To try in this order. Port 0 is any that is free."""
        asked, before = split_address(self.listen or "")[1], split_address(self.before or "")[1]
        theirs = {split_address(address)[1] for address in self.others}
        spare = (port for port in PORTS if port not in theirs)
        return [*filter(None, [before]), *spare, 0] if asked is None else [asked]

    async def host(self) -> str:
        """The IP address to listen on. The one from before counts if the machine still has it."""
        asked, before = split_address(self.listen or "")[0], split_address(self.before or "")[0]
        ours = (interfaces.EVERYWHERE, "::", "::1", *interfaces.lan_hosts())
        before = before if before in ours or before.startswith("127.") else ""
        return await interfaces.look_up(asked or before or interfaces.default_host())
