from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.terminal.keyboard import ESCAPE_WAIT_S, MAX_PASTE_LENGTH, InputParser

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
        ([b"\x1b[1:;5Cq"], ["q"]),
        ([b"\x1b[55296uq\x1b[99999999999999999999u"], ["q"]),
        ([b"\x1b[" + b"1;" * 40 + b"xq"], ["q"]),
        ([b"\x1b[12;34zq"], ["q"]),
        ([b"\x1b[?2048;2$y\x1b[48;40;140;0;0t\x1b[<35;10;5M"], ["MouseMove"]),
        ([b"\x1b[[A\x1b\x1b[B"], ["f1", "escape", "down"]),
        ([b"\x1b[200~ab", b"c\x1b", b"[20", b"1~q"], ["Paste", "q"]),
        ([b"\x1b[200~no end", SILENCE, b"q"], ["Paste", "q"]),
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


def test_a_paste_is_text_alone_and_has_a_limit():
    (paste,) = InputParser().feed(b"\x1b[200~a\x1b[2J\x07b\r\n" + b"c" * 20_000 + b"\x1b[201~")
    assert paste.text.startswith("ab\r\ncc")
    assert len(paste.text) <= MAX_PASTE_LENGTH


PARTS = "\x1b \x1b[ \x1b[< \x1b[? \x1bO 0 48 57344 200 201 2048 9999999999 ; : - $ ~ u t y M m R C"


@pytest.mark.parametrize("seed", range(5))
def test_after_any_bytes_and_a_pause_the_next_key_is_heard(seed):
    rng, parts = Random(seed), [*PARTS.encode().split(), b"\xff", b"\xe5", b"\0"]
    for _ in range(1000):
        noise = [b"".join(rng.choices(parts, k=rng.randint(1, 8))) for _ in range(3)]
        assert keys(*noise, SILENCE, b"q")[-1] == "q"
