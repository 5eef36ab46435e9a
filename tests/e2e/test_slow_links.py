"""Real processes behind `tc`."""

import pytest

from tests.benchmarks.slow_link import SEATS, time_start

pytestmark = pytest.mark.slow


def test_six_seats_start_on_a_shared_megabit_and_nobody_is_away(lan, sideline):
    (machine,) = lan.machines(1)
    _, peers = time_start(sideline, machine, "trivia", "--seats", SEATS)
    assert [peer.said("away:") + peer.said("warning:") for peer in peers] == [[]] * SEATS


def test_a_header_that_takes_longer_than_the_wait_loads_with_progress(lan, sideline):
    here, there = lan.machines(2)
    ann = sideline("host", "skate", "--seats", 2, "--bots", 1, "--name", "Ann", **here.manner)
    door = (ann.expect("listening:"), "--code", ann.expect("code:"))
    ann.expect("- Options:")
    here.run("tc qdisc add dev eth0 root tbf rate 32kbit burst 2kb latency 2s")
    viewer = sideline("watch", *door, "--wait", 3, **there.manner)
    viewer.expect("- Options:")
    assert len(viewer.said("- Loading the match:")) > 1


def test_players_who_finish_wait_for_a_spectator_on_a_slow_link(lan, sideline):
    here, there = lan.machines(2)
    bots = ("--autoplay", "normal", "--pace", 0)
    ann = sideline("host", "skate", "--seats", 2, "--seed", 1, *bots, **here.manner)
    door = (ann.expect("listening:"), "--code", ann.expect("code:"))
    viewer = sideline("watch", *door, **there.manner)
    viewer.expect("- At the")
    here.run("tc qdisc add dev eth0 root tbf rate 32kbit burst 2kb latency 2s")
    sideline("join", *door, *bots, **here.manner)
    assert viewer.expect("result:") == ann.expect("result:")
    ann.finish()
    assert viewer.log.read_bytes() == ann.log.read_bytes()
