"""What every game's board inherits."""

import pytest

from engine import Level
from engine.trivia import state as phases
from engine.trivia.commands import Roll
from tests.tui.screens.match.playing import (
    ANN,
    DECK,
    answer,
    is_in,
    last_command,
    playing,
    press_on,
)
from tests.tui.screens.piloting import see, until
from tui.storage import settings
from tui.widgets import board
from tui.widgets.keys import Key


class Bare(board.Board):
    """The least that a game must write, with a key for each thing that the base offers."""

    def paint(self, canvas):
        canvas.write(0, 0, f"hint: {self.hint}")

    def keys(self):
        return [
            self.hint_key,
            Key("x", lambda: self.give("take safe"), "Break a rule"),
            Key("a", lambda: self.give("answer a")),
        ]


@pytest.fixture
def use(monkeypatch):
    return lambda kind: monkeypatch.setattr("tui.games.trivia.board.BOARD", kind)


@pytest.fixture
def _slow_motion(monkeypatch):
    settings.save(animation=True)
    monkeypatch.setattr(board, "FRAME_S", 100)
    monkeypatch.setattr(board, "MAX_ANIMATION_S", 1000)


async def test_the_only_legal_command_is_given_for_the_player(use):
    use(Bare)
    async with playing() as (pilot, screen):
        await until(pilot, lambda: is_in(phases.Choosing)(screen.scene.state))
        assert last_command(screen) == "roll"
        await see(pilot, "i Hint", "x Break a rule", ", your turn")


async def test_a_refused_command_names_its_rule(use):
    use(Bare)
    async with playing() as (pilot, screen):
        await until(pilot, lambda: is_in(phases.Choosing)(screen.scene.state))
        await pilot.press("x")
        await see(pilot, "The question must be answered first")


async def test_a_hint_lasts_for_one_prompt(use):
    class Waiting(Bare):
        def forced(self):
            return None

    use(Waiting)
    async with playing() as (pilot, screen):
        await pilot.press("i")
        await see(pilot, "hint: roll")
        screen.table.play("roll")
        await until(pilot, lambda: is_in(phases.Choosing)(screen.scene.state))
        assert screen.board.hint is None


async def test_one_key_gives_the_commands_of_several_seats(use):
    class Voting(Bare):
        def forced(self):
            return Roll() if Roll() in self.scene.legal else None

        def keys(self):
            def few_asked(state):
                return sum(len(pile.layers) - 1 for pile in state.decks[0].piles) <= 2

            return [Key("a", lambda: self.give("answer a", again_while=few_asked))]

    use(Voting)
    async with playing(cards=DECK * 5, seed=6) as (pilot, screen):
        await until(pilot, lambda: is_in(phases.Choosing)(screen.scene.state))
        await pilot.press("a")
        await until(pilot, lambda: screen.scene.position.commands == 5)
        commands = [
            moment.entry.cmd for moment in screen.recording.moments[2:] if not moment.entry.deal
        ]
        assert commands == ["roll", "answer a", "roll", "answer a", "roll"]


async def test_a_key_that_comes_too_soon_does_not_answer_the_new_prompt(monkeypatch):
    async with playing() as (pilot, screen):
        await press_on(pilot, is_in(phases.Choosing))
        monkeypatch.setattr(board, "SETTLE_S", 1000)
        await pilot.press("a")
        assert last_command(screen) == "roll"
        monkeypatch.setattr(board, "SETTLE_S", 0)
        await answer(pilot, "a")


@pytest.mark.usefixtures("_slow_motion")
async def test_a_key_skips_the_animation_and_answers_nothing():
    async with playing() as (pilot, screen):
        await answer(pilot, "enter")
        assert screen.board.frame == 0
        assert "spare balls" not in screen.board.text
        await pilot.press("a")
        assert screen.board.frame is None
        assert "spare balls" in screen.board.text
        assert last_command(screen) == "roll"


async def test_an_animation_ends_by_itself():
    settings.save(animation=True)
    async with playing() as (pilot, screen):
        await answer(pilot, "enter")
        await see(pilot, "spare balls")
        assert screen.board.frame is None


async def test_the_setting_turns_animation_off(monkeypatch):
    monkeypatch.setattr(board, "FRAME_S", 100)
    monkeypatch.setattr(board, "MAX_ANIMATION_S", 1000)
    async with playing() as (pilot, screen):
        await answer(pilot, "enter")
        assert screen.board.frame is None


@pytest.mark.usefixtures("_slow_motion")
async def test_animation_never_holds_the_board_behind_a_fast_table():
    async with playing(Level.HARD, Level.HARD, Level.HARD) as (pilot, screen):
        await until(pilot, lambda: screen.recording.finished)
        assert screen.scene.moment is screen.recording.moments[-1]


async def test_the_bell_rings_when_a_turn_comes_and_not_for_each_prompt(monkeypatch):
    settings.save(bell=True)
    async with playing(ANN, Level.HARD) as (pilot, screen):
        await until(pilot, lambda: screen.scene.to_act == 0)
        rung = []
        monkeypatch.setattr(pilot.app, "bell", lambda: rung.append(screen.scene.state.phase))
        await answer(pilot, "enter")
        assert rung == []
        await answer(pilot, "s" if is_in(phases.OnChallenge)(screen.scene.state) else "a")
        await until(pilot, lambda: screen.scene.to_act == 0)
        assert len(rung) == 1
