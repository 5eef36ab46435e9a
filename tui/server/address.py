"""How people get into a party."""

from attrs import frozen

from netplay import OPEN_CODE
from netplay.frontend import read_code, split_address

DEFAULT_PORT = 2222


@frozen
class PartyAddress:
    """`host` is what the party listens on, and `addresses` are how others reach that."""

    host: str
    addresses: tuple[str, ...]
    code: str
    fingerprint: str

    @property
    def spelled(self) -> str:
        return read_code(self.code)

    @property
    def open(self) -> bool:
        return self.spelled == read_code(OPEN_CODE)

    @property
    def ssh(self) -> str:
        host, port = split_address(self.addresses[0])
        return f"ssh {host}" if port == 22 else f"ssh -p {port} {host}"

    @property
    def join(self) -> str:
        """For a machine that has Sideline installed."""
        return f"sideline join {self.addresses[0]}" + ("" if self.open else f" --code {self.code}")
