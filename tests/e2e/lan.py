"""A LAN of the tests' own: network namespaces round a switch, with no way out."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.e2e.process import SIDELINE

TOOLS = ("ip", "tc", "nft")


def _run(line):
    subprocess.run(line.split(), check=True, capture_output=True, timeout=60)


class Machine:
    def __init__(self, lan, number):
        self._switch, self._port = lan.switch, f"port{number}"
        self.namespace = lan.namespace(number)
        self.run("ip link set lo up")
        self.run(f"ip link add eth0 type veth peer name {self._port} netns {self._switch}")
        self.run("ip link set eth0 up")
        _run(f"ip -n {self._switch} link set {self._port} master lan up")
        self.move_to(number)

    @property
    def prefix(self):
        return "ip", "netns", "exec", self.namespace

    @property
    def manner(self):
        """For the `sideline` fixture: run here, with the defaults that a player has."""
        defaults = {"SIDELINE_DISCOVERY": "", "SIDELINE_LISTEN": ""}
        return {"command": (*self.prefix, *SIDELINE), "env": defaults}

    def run(self, line):
        _run(f"{' '.join(self.prefix)} {line}")

    def move_to(self, number):
        self.ip = f"192.0.2.{number}"
        self.run("ip addr flush dev eth0")
        self.run(f"ip addr add {self.ip}/24 dev eth0")

    def unplug(self):
        """At the switch, so that the machine is not told."""
        _run(f"ip -n {self._switch} link set {self._port} nomaster")

    def plug_in(self):
        _run(f"ip -n {self._switch} link set {self._port} master lan")

    def throttle(self, device, rate):
        self.run(f"tc qdisc add dev {device} root tbf rate {rate} burst 16kb latency 200ms")

    def drop_incoming(self, rule):
        self.run("nft add table inet wall")
        self.run("nft add chain inet wall in { type filter hook input priority 0 ; }")
        self.run(f"nft add rule inet wall in {rule} drop")


class Lan:
    def __init__(self):
        self._name, self.namespaces = f"sideline-{secrets.token_hex(4)}", []

    def namespace(self, suffix):
        _run(f"ip netns add {self._name}-{suffix}")
        self.namespaces.append(f"{self._name}-{suffix}")
        return self.namespaces[-1]

    def machines(self, count):
        self.switch = self.namespace("switch")
        _run(f"ip -n {self.switch} link add lan up type bridge mcast_snooping 0")
        return [Machine(self, number) for number in range(1, count + 1)]


@contextmanager
def private_lan():
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and all(map(shutil.which, TOOLS))):
        pytest.skip("network namespaces need root, and Linux's ip, tc and nft")
    lan = Lan()
    try:
        try:
            lan.namespace("trial")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"this system allows no network namespaces: {error.stderr.decode()}")
        yield lan
    finally:
        for namespace in lan.namespaces:
            _run(f"ip netns del {namespace}")
