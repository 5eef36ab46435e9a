import subprocess
import sys

from engine import Level
from netplay import Stage
from tests.tui.screens.piloting import burst, crash, reach, running, see, shown, until, write
from tests.tui.screens.tables import ANN, plan
from tests.tui.server.guests import BRIEFING
from tui.app.app import SidelineApp
from tui.launch.requests import Play, Replay
from tui.screens.rules import RulesScreen
from tui.storage import settings


async def test_a_quick_match_is_one_key_and_is_offered_again_after_leaving_it():
    async with running() as pilot:
        await pilot.press("enter")
        table = (await reach(pilot, "MatchScreen")).table
        assert [seat.bot for seat in table.recording.header.seats] == [None, Level.NORMAL]
        pilot.app.screen.finish()
        await see(pilot, "Trivia with Normal bot")
        assert str(table.log_path) in pilot.app.last_words()[1]

        await pilot.press("c")
        resumed = (await reach(pilot, "MatchScreen")).table
        assert resumed.recording.id == table.recording.id
        pilot.app.screen.finish()
        await reach(pilot, "HomeScreen")

        await pilot.press("r")
        await see(pilot, "Unfinished matches", "Trivia with Normal bot")
        await pilot.press("escape", "p")
        await see(pilot, "1 match", "Ann, Normal bot")
        await pilot.press("enter")
        await reach(pilot, "ReplayScreen")


async def test_a_log_that_does_not_open_says_why_and_returns_to_the_list(tmp_path):
    (log := tmp_path / "empty.jsonl").touch()
    async with running() as pilot:
        await pilot.press("p", "o")
        await reach(pilot, "Ask")
        await write(pilot, str(log))
        await see(pilot, "the file is empty")
        await pilot.press("enter")
        await reach(pilot, "LibraryScreen")


async def test_the_failure_of_the_apps_own_errand_ends_it(tmp_path):
    app = SidelineApp(Replay(tmp_path / "missing.jsonl"))
    await app.run_async(headless=True)
    assert (app.exit_code, app.failure.split()[:2]) == (1, ["cannot", "read"])


def test_the_first_paint_waits_for_no_game_deck_or_socket():
    code = "import sys, tui.app.app, tui.screens.home; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"zmq", "netplay", "decks", "engine"} & set(loaded.stdout.split())


async def test_settings_take_effect_and_are_remembered():
    async with running() as pilot:
        await pilot.press("s", "enter")
        await reach(pilot, "Ask")
        await write(pilot, "[/ 山田")
        await see(pilot, "Remembered", "[/ 山田")
        await pilot.press("down", "right", "down", "right", "down", "enter")
        assert pilot.app.theme == "daylight"
    kept = settings.load()
    assert (kept.name, kept.theme, kept.bell, kept.animation) == (
        "[/ 山田",
        "daylight",
        True,
        False,
    )
    assert SidelineApp().theme == "daylight"


async def test_a_setting_that_cannot_be_stored_says_so_and_holds_for_now(home):
    home.write_text("a file where the folder should be")
    async with running() as pilot:
        await pilot.press("s", "down", "right")
        await see(pilot, "Cannot write")
        assert pilot.app.theme == "daylight"


async def test_the_rules_open_at_the_topic_of_the_moment():
    async with running() as pilot:
        await pilot.app.push_screen(rules := RulesScreen("trivia", "Safe cards"))
        await until(pilot, lambda: rules.topic == "Safe cards")
        assert "Safe cards" in shown(pilot.app).splitlines()[1][25:]
        await pilot.press("left")
        assert rules.topic == "Challenge spaces"
        await pilot.press("question_mark")
        await reach(pilot, "HomeScreen")


async def test_a_small_terminal_gets_a_notice_that_takes_no_keys_and_recovers():
    async with running(size=(60, 15)) as pilot:
        await see(pilot, "too small", "60×15")
        await until(pilot, lambda: not pilot.app.screen.show_vertical_scrollbar)
        await pilot.press("n")
        await pilot.resize_terminal(80, 23)
        await see(pilot, "Quick match")
        assert "too small" not in shown(pilot.app)


async def test_the_notice_also_covers_a_screen_that_comes_beneath_it():
    async with running(Play(plan(ANN, Level.EASY)), size=(79, 23)) as pilot:
        await reach(pilot, "MatchScreen")
        await see(pilot, "too small")
        await pilot.resize_terminal(80, 23)
        await see(pilot, "Easy bot")


async def test_a_guest_is_offered_no_path_and_no_address():
    async with running(party=BRIEFING) as pilot:
        await pilot.press("i")
        join = await reach(pilot, "JoinScreen")
        assert [field.id for field in join.query("Input")] == ["code", "name"]
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        await pilot.press("p")
        assert not (await reach(pilot, "LibraryScreen")).check_action("open", ())
        await pilot.press("escape", "d", "c", "i", "e")
        assert "file…" not in shown(pilot.app)
        assert type(pilot.app.screen).__name__ == "DecksScreen"


async def test_a_simulation_counts_every_match():
    async with running() as pilot:
        await pilot.press("b", "up", "up", "left", "s")
        screen = await reach(pilot, "SimulationScreen")
        await see(pilot, "Done", "Hard bot", "commands")
        assert screen.tally.games == sum(screen.tally.wins) == 10


async def test_ctrl_c_quits_from_a_dialog_with_a_field_in_it():
    async with running() as pilot:
        await pilot.press("s", "enter")
        await reach(pilot, "Ask")
        await pilot.press("ctrl+c")
        assert pilot.app.return_code == 0


async def test_keys_typed_ahead_reach_the_screen_that_they_open():
    async with running() as pilot:
        burst(pilot, "n", "a", "a")
        await see(pilot, "4 Bot")
        await pilot.press("escape")
        burst(pilot, "question_mark", "right", "right")
        await until(pilot, lambda: getattr(pilot.app.screen, "topic", "") == "The track")
        burst(pilot, "tab", "escape")
        await reach(pilot, "HomeScreen")
        burst(pilot, "i", *"127.0.0.1")
        await see(pilot, " 127.0.0.1 ")


async def test_the_demo_is_watched_and_leaving_it_returns_home():
    async with running() as pilot:
        await pilot.press("m", "enter")
        match = await reach(pilot, "MatchScreen")
        assert match.table.view.spectator
        match.finish()
        await reach(pilot, "HomeScreen")
        assert match.table.view.stage is Stage.CLOSED


async def test_the_footer_follows_the_screen_and_its_keys_can_be_clicked():
    async with running() as pilot:
        await pilot.press("p")
        await reach(pilot, "LibraryScreen")
        await see(pilot, "esc Back")
        footer = shown(pilot.app).splitlines()[-1]
        await pilot.click(offset=(footer.index("esc Back"), pilot.app.size.height - 1))
        await reach(pilot, "HomeScreen")


async def test_a_traceback_shows_no_variables(capfd):
    await crash(running(), "a [/bug", BRIEFING.word)
    told = "".join(capfd.readouterr())
    assert "RuntimeError: a [/bug" in told
    assert BRIEFING.word not in told
