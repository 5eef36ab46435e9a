import pytest

from tests.terminal import Screens
from tui.terminal import flow_control
from tui.terminal.flow_control import (
    ANSWER_WAIT_S,
    MAX_UNANSWERED_BYTES,
    STATUS_ANSWER,
    STATUS_QUERY,
    FlowControl,
)

FRAME = "x" * MAX_UNANSWERED_BYTES


def answering():
    flow = FlowControl()
    flow.track(FRAME)
    flow.on_answer()
    return flow


def test_a_terminal_that_never_answers_is_asked_once_and_not_waited_for():
    flow = FlowControl()
    assert "".join(flow.track(FRAME) for _ in range(5)).count(STATUS_QUERY) == 1
    assert not flow.is_backed_up


def test_the_link_is_backed_up_until_the_terminal_answers():
    flow = answering()
    assert (flow.track("small"), flow.is_backed_up) == ("small", False)
    assert (flow.track(FRAME), flow.is_backed_up) == (FRAME + STATUS_QUERY, True)
    flow.on_answer()
    assert not flow.awaits_answer


def test_a_lost_answer_does_not_freeze_the_screen(monkeypatch):
    flow = answering()
    flow.track(FRAME)
    later = flow_control.monotonic() + ANSWER_WAIT_S + 1
    monkeypatch.setattr(flow_control, "monotonic", lambda: later)
    assert not flow.is_backed_up


@pytest.mark.slow
def test_a_terminal_that_is_behind_is_sent_only_the_latest_screen(home):
    query, answered_to = STATUS_QUERY.encode(), 0

    def see_while_answering(text):
        def answer():
            nonlocal answered_to
            asked, last = terminal.output[answered_to:].count(query), terminal.output.rfind(query)
            answered_to = last + len(query) if asked else answered_to
            terminal.send(STATUS_ANSWER * asked)

        terminal.until(lambda: answer() or (answered_to and text in terminal.text))

    def repaint_until_backed_up():
        terminal.send("\x0c")
        unanswered = terminal.output[answered_to : terminal.output.rfind(query)]
        return len(unanswered.replace(query, b"")) >= MAX_UNANSWERED_BYTES

    with Screens(COLORTERM="truecolor") as terminal:
        see_while_answering("Quit")
        terminal.send("s")
        see_while_answering("What the other players see")
        terminal.until(repaint_until_backed_up)
        terminal.send("j\r")
        terminal.until((home / "settings.json").exists)
        assert "daylight" not in terminal.text
        see_while_answering("daylight")
