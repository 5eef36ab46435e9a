"""Lost players, crashes and full disks, with real processes."""

import shlex
import signal

import pytest

from netplay import read_log
from tests.e2e.tables import ANY_PORT, QUICK, agreed, host, join, play_out, scholar, under_way

pytestmark = pytest.mark.slow


def resume(sideline, peer, *flags, **manner):
    return sideline("resume", "--pace", 0, "--wait", 60, *flags, home=peer.home, **manner)


def quit_(peer):
    peer.type("quit")
    peer.finish()


@pytest.mark.parametrize("killed", [["Bo"], ["Ann"], ["Ann", "Bo"]], ids="+".join)
def test_after_kill_9_resume_loses_nothing(sideline, killed):
    peers = dict(zip(("Ann", "Bo"), under_way(sideline), strict=True))
    before = peers["Ann"].log.read_bytes()
    for name in killed:
        peers[name].kill()
    for name in killed:
        peers[name] = resume(sideline, peers[name])
    recording = play_out(*peers.values())
    assert recording.carry_ons == 0
    assert peers["Bo"].log.read_bytes().startswith(before)


def test_peer_flag_finds_a_table_whose_addresses_have_all_changed(sideline):
    ann, bo = under_way(sideline)
    ann.kill()
    bo.kill()
    ann = resume(sideline, ann, *ANY_PORT)
    play_out(ann, resume(sideline, bo, *ANY_PORT, "--peer", ann.expect("listening:")))


def test_table_says_who_is_away_and_who_is_back(sideline):
    ann, bo = under_way(sideline)
    bo.process.send_signal(signal.SIGSTOP)
    assert ann.expect("away:") == "Bo"
    bo.process.send_signal(signal.SIGCONT)
    assert ann.expect("back:") == "Bo"
    play_out(ann, bo)


def test_table_carries_on_and_the_lost_player_chooses_when_to_return(sideline):
    ann, bo = under_way(sideline)
    ann.type("carry-on")
    assert ann.expect("illegal:") == "nobody is away"
    quit_(bo)
    assert ann.expect("away:") == "Bo"
    ann.type("carry-on")
    assert ann.expect("carried-on:") == "Bo"

    bo = resume(sideline, bo, terminal=True)
    assert bo.expect("carried-on:") == "Bo"
    bo.expect("- The table went on without you")
    bo.type("back")
    bo.expect("- You will have your seat again")
    assert play_out(ann, bo).carry_ons == 1
    assert ann.said("back:")[-1] == bo.said("back:")[-1] == "Bo"


def test_carry_on_is_not_held_up_by_a_command_that_waits_its_turn(sideline):
    ann = host(sideline, "--seed", 1)
    bo = join(sideline, ann)
    assert ann.expect("legal:") == "roll"
    bo.expect("- Lowest roll starts")
    bo.type("roll")
    quit_(ann)
    bo.expect("away:")
    bo.type("carry-on")
    assert bo.expect("carried-on:") == "Ann"
    bo.expect("- Bo rolls a")


def test_carry_on_after_finishes_a_match_that_the_opener_walked_out_of(sideline):
    ann = host(sideline, "--seed", 1)
    bo = join(sideline, ann, "--autoplay", "hard", "--carry-on-after", 0.1)
    bo.expect("- Lowest roll starts")
    ann.end_input()
    ann.finish()
    assert bo.expect("carried-on:") == "Ann"
    assert agreed(bo).carry_ons == 1


def test_both_sides_of_a_split_are_told(sideline):
    ann, bo = under_way(sideline)
    quit_(bo)
    ann.expect("away:")
    ann.type("carry-on")
    ann.expect("carried-on:")
    quit_(ann)
    bo = resume(sideline, bo, "--carry-on-after", 0)
    assert bo.expect("carried-on:") == "Ann"
    ann = resume(sideline, ann)
    assert "Bo" in ann.expect("split:")
    assert "Ann" in bo.expect("split:")
    assert not read_log(ann.log).damage
    assert not read_log(bo.log).damage


def test_anyone_pauses_anyone_restarts_and_leaving_concedes(sideline):
    ann, bo = under_way(sideline)
    bo.type("pause")
    assert ann.expect("paused:") == "Bo"
    ann.type("unpause")
    assert bo.expect("unpaused:") == "Ann"
    bo.type("leave")
    assert agreed(ann, bo).winners == (0,)
    assert ann.said("result:") == ["Ann wins, as Bo concedes"]


def test_seat_cannot_be_resumed_twice_nor_with_nobody_there(sideline):
    ann, bo = under_way(sideline)
    assert len(resume(sideline, bo).finish(1).splitlines()) == 1
    quit_(ann)
    quit_(bo)
    lonely = resume(sideline, bo, "--wait", 0.2)
    assert len(lonely.finish(1).splitlines()) == 1
    assert lonely.said("resume:")


def test_full_disk_stops_the_match_with_the_line_that_resumes_it(sideline):
    resource = pytest.importorskip("resource", reason="needs POSIX")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to limit a process that is running")
    ann = sideline("play", *QUICK, "--seed", 1)
    ann.expect("- Lowest roll starts")
    resource.prlimit(ann.process.pid, resource.RLIMIT_FSIZE, (6000, 6000))
    ann.play_on(scholar(ann))
    error = ann.finish(1).splitlines()[-1]
    assert "too large" in error
    again = sideline("--pace", 0, command=shlex.split(error.partition("run: ")[2]), home=ann.home)
    play_out(again)
