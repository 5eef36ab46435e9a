from tui.widgets.board import FRAME_S
from tui.widgets.frame_rate import MAX_GAP_S, FrameRate


def find_gap_s(*lateness_s):
    rate = FrameRate()
    for seconds in lateness_s:
        rate.note_lateness(seconds)
    return rate.least_gap_s


def test_a_machine_that_keeps_up_draws_every_frame():
    assert find_gap_s(*[0.002, -0.001] * 50) == 0


def test_the_later_a_process_is_woken_the_fewer_frames_it_draws():
    assert FRAME_S < find_gap_s(*[0.01] * 50) < find_gap_s(*[0.02] * 50) < MAX_GAP_S
    assert find_gap_s(*[5] * 50) == MAX_GAP_S


def test_every_frame_is_drawn_again_soon_after_one_long_stall():
    assert find_gap_s(30, *[0] * 4) == 0


def test_every_frame_is_drawn_again_once_the_room_is_quiet():
    assert find_gap_s(*[0.05] * 50, *[0] * 30) == 0
