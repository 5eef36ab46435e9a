import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.trivia.commands import Answer, Challenge, Dare, Roll
from tui.plain import choices
from tui.plain.output import BOARD, Output


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    st.lists(st.sampled_from(["\n", "\r", "\x85", "\u2028", "\x1b", " ", "legal: x"])).map("".join)
)
def test_other_peoples_text_never_starts_a_line(capsys, text):
    Output().tell(text)
    Output().announce("chat", text)
    out = capsys.readouterr().out
    assert [line[0] for line in out.splitlines()] == ["-", "c"]
    assert "\x1b" not in out


def test_board_keeps_its_spacing(capsys):
    Output().show(BOARD, ["  a   b"])
    assert capsys.readouterr().out == "|   a   b\n"


def test_more_than_30_choices_are_offered_as_patterns():
    legal = [Roll(), *map(Dare, range(30))]
    assert choices.offered(legal) == "roll | dare <category>"
    assert choices.offered(legal[:30]).count(" | ") == 29


@pytest.mark.parametrize(
    ("typed", "legal", "meant"),
    [
        ("", [Roll()], "roll"),
        ("B", [Answer("a"), Answer("b")], "answer b"),
        ("", [Answer("a"), Answer("b")], ""),
        ("", [Answer("<text>")], ""),
        ("2", [Challenge(1), Dare(1)], "2"),
    ],
)
def test_shortcut_is_expanded_only_if_it_can_mean_one_thing(typed, legal, meant):
    assert choices.expanded(typed, legal) == meant
