"""Whole matches of every variant, painted and put into words at each of their moments."""

from random import Random

import pytest
from rich.cells import cell_len

import netplay
from engine import Level
from engine.skate import commands
from tests.tui.games.skate.playing import BUILT_IN, JUDGED, REAL, paint, plan
from tests.tui.screens.tables import at, manner
from tui.games.skate import PRESENTER
from tui.games.skate.board import BOARD
from tui.presentation.commentary import tell, tell_result
from tui.presentation.registry import rules_text
from tui.widgets.scene import Scene
from tui.widgets.seats import symbol

SIZES = (80, 19), (140, 35), (100, 23), (40, 12), (164, 53)
VARIANTS = {
    "dice": (8, {"order": "chance"}),
    "beginner": (2, {"beginner": "on"}),
    "full tilt": (2, {"full_tilt": "on", "weird": "off"}),
    "locked to 10": (3, {"locked_down": "on", "first_to_10": "on"}),
    "letters": (3, {"letters": "on"}),
    "real": (5, {**REAL, "locked_down": "on"}),
    "judged": (9, JUDGED),
    "judged letters": (4, {**JUDGED, "letters": "on"}),
}


def any_move(position, rng):
    """A real match is stopped only once it has gone on for a while."""
    game, state = position.game, position.state
    if not state.rules.real:
        return game.bot(state, Level.RANDOM if rng.random() < 0.1 else Level.NORMAL, rng)
    late = position.commands > 120
    return rng.choice([move for move in game.legal(state) if late or move != commands.STOP])


async def recorded(folder, seats, options):
    rng = Random(1)
    async with at(netplay.play(plan(seats, BUILT_IN, **options), manner(folder))) as table:
        while await table.until(lambda: table.view.to_act is not None or _over(table), 30):
            if _over(table):
                return table.recording
            table.play(str(any_move(table.recording.position, rng)))
    pytest.fail("the match stalled")


def _over(table):
    return table.recording and table.recording.finished


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
async def test_every_moment_is_painted_and_told(tmp_path, variant):
    recording = await recorded(tmp_path, *VARIANTS[variant])
    names, rules = recording.header.names, rules_text("skate")
    for moment in recording.moments:
        state, actor = moment.state, moment.position.actor
        to_act = actor if isinstance(actor, int) else None
        board = BOARD(Scene(recording, moment, (0,) * (moment.n % 2), to_act))
        size = SIZES[moment.n % len(SIZES)]
        frame = moment.n % board.frames() if board.frames() and moment.n % 7 == 0 else None
        rows = paint(board, size, frame).split("\n")
        assert {*map(cell_len, rows)} == {size[0]}
        assert frame is not None or all(symbol(seat) in "".join(rows) for seat in range(len(names)))
        assert board.headline().plain
        assert tell(moment) or not moment.events
        assert PRESENTER.picture(state, names)
        assert to_act is None or PRESENTER.prompt(state, names)
        assert f"# {PRESENTER.topic(state)}\n" in rules
    assert all(names[seat] in tell_result(recording) for seat in recording.winners)
