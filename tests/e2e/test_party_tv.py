"""A TV of its own, and a guest's, at a real party."""

import pytest

from tests.e2e.process import SIDELINE
from tests.tui.server.guests import HOME, Party

pytestmark = pytest.mark.slow


def test_a_tv_follows_a_bot_match_through_a_restart_to_its_result(tmp_path):
    with Party(tmp_path) as party:
        party.serve()
        command = [*SIDELINE, "tv", party.address, "--code", party.code]
        tv = party.terminal(command, SIDELINE_HOME=str(tmp_path / "tv")).see(party.code)
        ann, bo = party.guest("Ann", key="ann"), party.guest("Bo")
        bo.press("s", "Bot matches").press("kk", "watch your matches").press("\r", "hidden")
        bo.press("\x1b", HOME).press("3", "Talk")
        ann.press("3", "Talk")
        tv.see("LIVE").see("Normal bot")
        assert [line.split(",")[0] for line in party.ask("tables")] == ["Ann's skate"]
        party.guest("Cy").press("t", "SIDELINE TV").see("LIVE").see("Ann")

        party.server.type("quit")
        party.server.finish()
        tv.see("has stopped answering")
        party.serve(listen=party.address)
        ann = party.back("Ann", then="Talk")
        tv.see("LIVE")
        ann.press("q", "Concede").press("x", "concede?").send("y")
        tv.see("RESULT").see("Standings, tonight")
        assert ann.word.encode() not in tv.output
        assert not party.errors()
