from textual.events import Paste

from netplay.limits import MAX_CHAT_LENGTH
from tests.tui.screens.match.playing import plan
from tests.tui.screens.piloting import SMALL, reach, see
from tui.app.app import SidelineApp
from tui.launch.requests import Play


async def test_a_paste_that_is_too_long_for_chat_is_cut_and_says_so():
    async with SidelineApp(Play(plan())).run_test(size=SMALL, notifications=True) as pilot:
        screen = await reach(pilot, "MatchScreen")
        await pilot.press("t", "a")
        pilot.app.post_message(Paste("one\r\ntwo " + "x" * 350))
        await see(pilot, f"cut to {MAX_CHAT_LENGTH} characters")
        assert screen.talk.value == "aone two ".ljust(MAX_CHAT_LENGTH, "x")
