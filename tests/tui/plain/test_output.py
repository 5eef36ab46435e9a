from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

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
