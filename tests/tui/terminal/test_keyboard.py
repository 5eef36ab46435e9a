from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.terminal.keyboard import ESCAPE_WAIT_S, InputParser

SILENCE = None


def keys(*pieces):
    keyboard = InputParser()
    events = [e for p in pieces for e in (keyboard.feed(p) if p else keyboard.time_out())]
    return [getattr(event, "key", type(event).__name__) for event in events]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([b"\x1b", SILENCE], ["escape"]),
        ([b"\x1b", b"[A"], ["up"]),
        ([b"\x1b[", b"B"], ["down"]),
        ([b"\x1b", b"O", b"C"], ["right"]),
        ([b"\x1b", b"q"], ["escape", "q"]),
        ([b"\x1b", b"\x1b", SILENCE], ["escape", "escape"]),
        ([b"\x1b[<0;5", b";7M"], ["MouseDown"]),
        ([b"\x1b[1;", SILENCE, b"q"], ["q"]),
        ([b"\xff\xe9q"], ["q"]),
        ([b"\xe5\xb1", b"\xb1"], ["山"]),
    ],
)
def test_pieces_make_the_keys_that_were_pressed(pieces, expected):
    assert keys(*pieces) == expected


def test_only_a_sequence_that_has_begun_is_waited_for_longer_than_a_lone_escape():
    keyboard = InputParser()
    assert not list(keyboard.feed(b"\x1b"))
    assert keyboard.timeout_s == ESCAPE_WAIT_S < 0.2
    assert not list(keyboard.feed(b"["))
    assert keyboard.timeout_s > 0.5


@given(st.sets(st.integers(1, 19)))
def test_it_does_not_matter_where_the_bytes_are_cut(cuts):
    data = "\x1b[Aa\x1b[1;2B山\x1b[3~\x1bOP".encode()
    edges = [0, *sorted(cuts), len(data)]
    pieces = [data[start:end] for start, end in pairwise(edges)]
    assert keys(*pieces) == ["up", "a", "shift+down", "山", "delete", "f1"]
