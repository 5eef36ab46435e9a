"""An installed player's side of a tournament."""

from base64 import b64encode
from types import SimpleNamespace

import pytest

from netplay import read_log
from netplay.frontend import codec
from netplay.table.asking import ANSWER_WAIT_S
from tests.logs.check import FOLDER
from tui.launch.requests import Enter
from tui.tournament.questions import Answer, Question
from tui.watching import desk

LOG = FOLDER / "trivia-long-seeded.jsonl"


@pytest.mark.parametrize(("kbit_per_s", "most_pages"), [(16, 200), (100_000, 12)])
async def test_a_log_comes_whole_at_any_speed_and_no_page_is_late(
    monkeypatch, kbit_per_s, most_pages
):
    data, waits_s = LOG.read_bytes(), []

    async def answer(address, code, text, home):
        page = codec.decode(text.encode(), Question).page
        reply = codec.encode(Answer(page=b64encode(data[page.offset :][: page.size]).decode()))
        waits_s.append(len(reply) * 8 / 1000 / kbit_per_s)
        return reply.decode()

    monkeypatch.setattr(desk, "ask_party", answer)
    monkeypatch.setattr(desk, "monotonic", lambda: sum(waits_s))
    fixture = SimpleNamespace(number=0, match=read_log(LOG).id)
    recording = await desk.RemoteDesk(Enter("127.0.0.1:1")).fetch_recording(fixture)
    assert recording.data == data
    assert max(waits_s) < ANSWER_WAIT_S
    assert len(waits_s) <= most_pages
