"""Real processes with their real defaults, on a network of the tests' own."""

import sys
from pathlib import Path

import pytest

from tests.e2e.tables import QUICK, agreed, play_out, scholar

pytestmark = pytest.mark.slow

BROWSE = Path(__file__).with_name("browse.py")


def host(sideline, machine, *flags):
    opener = sideline("host", *QUICK, "--name", "Ann", *flags, **machine.manner)
    opener.door = (opener.expect("listening:"), "--code", opener.expect("code:"))
    return opener


def join(sideline, machine, opener, name):
    joiner = sideline("join", *opener.door, "--name", name, "--pace", 0, **machine.manner)
    joiner.expect("listening:")
    return joiner


def browse(sideline, machine):
    return sideline(**machine.manner | {"command": (*machine.prefix, sys.executable, BROWSE)})


def three_at_a_table(sideline, machines):
    ann = host(sideline, machines[0], "--seats", 3)
    peers = [ann, join(sideline, machines[1], ann, "Bo"), join(sideline, machines[2], ann, "Cy")]
    for peer in peers:
        peer.expect("- Lowest roll starts")
    return peers


def test_a_partition_is_carried_on_through_and_heals_at_a_new_address(lan, sideline):
    machines = lan.machines(3)
    ann, bo, cy = three_at_a_table(sideline, machines)
    assert ann.door[0] == "192.0.2.1:7447"
    machines[0].unplug()
    for peer in (bo, cy):
        assert peer.expect("away:") == "Ann"
        peer.type("carry-on")
    assert bo.expect("carried-on:") == "Ann"
    machines[0].move_to(77)
    machines[0].plug_in()
    assert ann.expect("carried-on:") == "Ann"
    for peer in (bo, cy):
        peer.play_on(scholar(peer))
    assert play_out(ann, bo, cy).carry_ons == 1


def test_two_who_accept_no_links_play_through_the_third(lan, sideline):
    machines = lan.machines(3)
    for machine in machines[1:]:
        machine.drop_incoming("tcp dport 7447-7546")
    peers = three_at_a_table(sideline, machines)
    assert play_out(*peers).carry_ons == 0


def test_a_table_is_listed_once_as_it_fills_starts_and_goes(lan, sideline):
    here, there = lan.machines(2)
    here.run("ip addr add 192.0.2.200/24 dev eth0")
    browser = browse(sideline, there)
    ann = host(sideline, here)
    browser.expect("tables: ['trivia/Ann/free 1/started False/open False/192.0.2.1:7447']")
    bo = join(sideline, there, ann, "Bo")
    browser.expect("tables: ['trivia/Ann/free 0/started True/open False/192.0.2.1:7447']")
    ann.type("quit")
    browser.expect("tables: ['trivia/Ann/free 0/started True/open False/192.0.2.2:7447']")
    bo.type("carry-on", "leave")
    agreed(bo)
    browser.expect("problem: no table found")
    assert not any(line.count("trivia") > 1 for line in browser.lines)


def test_a_table_that_dies_leaves_the_list_and_one_on_loopback_is_never_on_it(lan, sideline):
    here, there = lan.machines(2)
    host(sideline, there, "--listen", "127.0.0.1:0")
    ann = host(sideline, here, "--open")
    browser = browse(sideline, there)
    browser.expect("tables: ['trivia/Ann/free 1/started False/open True/192.0.2.1:7447']")
    ann.kill()
    browser.expect("problem: no table found")
    assert not any("127.0.0.1" in line for line in browser.lines)


def test_a_withdrawn_table_does_not_come_back_with_a_late_announcement(lan, sideline):
    (here,) = lan.machines(1)
    command = (*here.prefix, sys.executable, BROWSE.with_name("withdraw.py"), here.ip)
    counts = [*map(int, sideline(**here.manner | {"command": command}).expect("counts:").split())]
    assert counts == sorted(counts, reverse=True)
    assert counts[-1] == 1


def test_blocked_multicast_is_reported_and_the_address_still_works(lan, sideline):
    here, there = lan.machines(2)
    there.drop_incoming("udp dport 5353")
    ann = host(sideline, here)
    assert "join by address" in browse(sideline, there).expect("problem:")
    join(sideline, there, ann, "Bo").expect("- Lowest roll starts")


def test_the_lans_address_is_shown_beside_a_bridge_and_a_vpn_with_the_default_route(lan, sideline):
    (here,) = lan.machines(1)
    here.move_to(20)
    for name, kind, ip in [("lxdbr0", "bridge", "10.1.0.1"), ("office", "veth", "10.2.0.9/32")]:
        here.run(f"ip link add {name} up type {kind}")
        here.run(f"ip addr add {ip if '/' in ip else ip + '/24'} dev {name}")
    here.run("ip link set veth0 master lxdbr0 up")
    here.run("ip route add default dev office")
    assert host(sideline, here).door[0] == "192.0.2.20:7447"
