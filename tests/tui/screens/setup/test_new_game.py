from engine import Level
from netplay import OPEN_CODE
from tests.tui.screens.piloting import HOSTILE, reach, running, see, write
from tests.tui.screens.tables import write_deck
from tui.presentation.presenter import Checklist
from tui.presentation.registry import presenter
from tui.storage import settings


async def choose(pilot, form, key, *keys):
    pilot.app.screen.query_one(form).point_at(key)
    await pilot.pause()
    await pilot.press(*keys)


async def pick_file(pilot, path):
    await pilot.press("n")
    await choose(pilot, "#table", "deck", "enter")
    await reach(pilot, "Tick")
    await pilot.press("up", "enter")
    await reach(pilot, "Ask")
    await write(pilot, str(path))


async def test_the_match_is_the_one_that_was_set_up_and_its_options_are_remembered():
    async with running() as pilot:
        await pilot.press("n", "down", "enter")
        await reach(pilot, "Ask")
        await write(pilot, HOSTILE[1])
        await see(pilot, "Seats", HOSTILE[1][:10])
        await pilot.press("j", "l", "a", "tab", "right")
        await choose(pilot, "#options", "answer_seconds", "enter")
        await reach(pilot, "Ask")
        await write(pilot, "45")
        await see(pilot, "‹ 45 ›")
        await pilot.press("s")
        header = (await reach(pilot, "MatchScreen")).table.recording.header
        assert [seat.bot or seat.name for seat in header.seats] == [HOSTILE[1], *[Level.HARD] * 2]
        assert (header.options["board"], header.options["answer_seconds"]) == ("long", "45")
        pilot.app.screen.finish()
        await reach(pilot, "HomeScreen")
        await pilot.press("n")
        await see(pilot, "‹ long ›", "‹ 45 ›")
    assert settings.load().options["trivia"] == header.options


async def test_a_mix_that_does_not_work_is_refused_with_the_reason():
    settings.save_options("skate", {"full_tilt": "on"})
    async with running() as pilot:
        await pilot.press("n")
        await choose(pilot, "#options", "letters", "right")
        await see(pilot, "! Letters does not combine with full_tilt")
        assert (pilot.app.focused.row.value, pilot.app.focused.row.muted) == ("off", True)


async def test_a_free_seat_makes_a_hosted_table_which_may_be_open():
    async with running() as pilot:
        await pilot.press("n", "down", "down", "left", "left")
        await choose(pilot, "#table", "entry", "right", "down", "enter")
        assert (await reach(pilot, "LobbyScreen")).table.code == OPEN_CODE


async def test_a_deck_with_too_many_categories_asks_and_a_tiny_one_warns(tmp_path):
    async with running() as pilot:
        await pick_file(pilot, write_deck(tmp_path / "[red]quiz.csv", categories=8))
        await see(pilot, "Which categories?")
        await pilot.press(*["space", "down"] * 7)
        await see(pilot, "At most 6")
        await pilot.press("enter")
        await see(pilot, "[red]quiz.csv, 6 cards", "cards will repeat")
        await pilot.press("s")
        deck = (await reach(pilot, "MatchScreen")).table.recording.header.decks[0]
        assert [name for name, _ in deck.piles] == [f"Sport {n}" for n in range(6)]


async def test_a_file_that_is_no_deck_is_told_and_changes_nothing():
    async with running() as pilot:
        await pick_file(pilot, "/no/such/[/file")
        await see(pilot, "There is no file or deck called", "built in")


async def test_a_game_adds_a_step_of_its_own(monkeypatch):
    def checklist(self, options, cards):
        def kept(ticked):
            return [card for card in cards if card.category not in ticked]

        return Checklist("What bores you?", "", ("golf", "football"), kept)

    monkeypatch.setattr(type(presenter("trivia")), "checklist", checklist)
    async with running() as pilot:
        await pilot.press("n", "s")
        await see(pilot, "What bores you?")
        await pilot.press("space", "enter")
        deck = (await reach(pilot, "MatchScreen")).table.recording.header.decks[0]
        assert {name for name, _ in deck.piles} == {"basketball", "football", "baseball"}
