"""Which address is shown. The systems here are model-written imitations of what psutil reports."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from netplay.net import interfaces

LAN = "192.168.1.20"
CARD, MADE_UP = "3c:22:fb:00:00:01", "02:42:ac:00:00:01"
GUID = "{6B29FC40-CA47-1067-B31D-00DD010662DA}"


def interface(ip, mac, mask="255.255.255.0", flags="broadcast", up=True):
    addresses = [SimpleNamespace(family=socket.AF_INET, address=ip, netmask=mask)]
    addresses += [SimpleNamespace(family=psutil.AF_LINK, address=mac)] if mac else []
    return addresses, SimpleNamespace(isup=up, flags=flags)


RIVALS = {
    "lxdbr0": interface("10.93.0.1", "00:16:3e:00:00:01"),
    "podman0": interface("10.88.0.1", MADE_UP, "255.255.0.0"),
    "bridge100": interface("172.16.64.1", MADE_UP),
    GUID: interface("172.20.0.1", "00-15-5D-00-00-01", "255.255.240.0", flags=""),
    "corporate": interface("10.8.0.6", None, flags="pointopoint"),
    "mesh": interface("100.64.0.7", MADE_UP, "255.255.255.255"),
    "unplugged": interface("10.0.0.5", CARD, up=False),
    "no lease": interface("169.254.3.4", CARD, "255.255.0.0"),
}


@pytest.fixture
def hosts_with(monkeypatch, tmp_path):
    def list_hosts(system):
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: i[0] for n, i in system.items()})
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: i[1] for n, i in system.items()})
        return interfaces.lan_hosts()

    monkeypatch.setattr(interfaces, "_SYSFS", tmp_path)
    return list_hosts


@pytest.mark.parametrize("mac", [CARD, MADE_UP], ids=["ethernet", "private wi-fi address"])
@pytest.mark.parametrize("name", RIVALS)
def test_the_lan_comes_before_any_other_network_whatever_they_are_called(hosts_with, name, mac):
    system = {name: RIVALS[name], "docker0": interface(LAN, mac)}
    assert hosts_with(system) == [LAN, RIVALS[name][0][0].address]


def test_a_card_comes_before_a_bridge_even_if_it_is_the_lans_router(hosts_with):
    system = {"a": RIVALS["podman0"], "b": interface("192.168.0.1", CARD)}
    assert hosts_with(system)[0] == "192.168.0.1"


def test_a_cable_with_no_router_comes_before_a_bridge_and_a_vpn(hosts_with):
    system = {name: RIVALS[name] for name in ("podman0", "corporate", "no lease")}
    assert hosts_with(system)[0] == "169.254.3.4"


def test_loopback_is_no_network(hosts_with):
    assert hosts_with({"lo": interface("127.0.0.1", "00:00:00:00:00:00", "255.0.0.0")}) == []


async def test_a_resumed_table_listens_where_the_variable_says_and_else_as_before(monkeypatch):
    endpoint = interfaces.Endpoint("code", None, before="0.0.0.0:7447")
    monkeypatch.setenv("SIDELINE_LISTEN", "127.0.0.1")
    assert await endpoint.host() == "127.0.0.1"
    monkeypatch.delenv("SIDELINE_LISTEN")
    assert await interfaces.Endpoint("code", None, before="127.0.0.2:7447").host() == "127.0.0.2"
