from tests.tui.screens.piloting import reach, running, shown, until
from tui.screens.rules import RulesScreen


async def test_the_rules_open_at_the_topic_of_the_moment():
    async with running() as pilot:
        await pilot.app.push_screen(rules := RulesScreen("trivia", "Safe cards"))
        await until(pilot, lambda: rules.topic == "Safe cards")
        assert "Safe cards" in shown(pilot.app).splitlines()[1][25:]
        await pilot.press("left")
        assert rules.topic == "Challenge spaces"
        await pilot.press("question_mark")
        await reach(pilot, "HomeScreen")
