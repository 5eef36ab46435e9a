"""A party's address and code, and the command lines that lead to it."""

import shlex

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
    def normal_code(self) -> str:
        return read_code(self.code)

    @property
    def is_open(self) -> bool:
        return self.normal_code == read_code(OPEN_CODE)

    @property
    def ssh_command(self) -> str:
        host, port = split_address(self.addresses[0])
        return f"ssh {host}" if port == 22 else f"ssh -p {port} {host}"

    @property
    def join_command(self) -> str:
        """The command for a machine that has Sideline installed."""
        code = () if self.is_open else ("--code", self.code)
        return shlex.join(("sideline", "join", self.addresses[0], *code))
