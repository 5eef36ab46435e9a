"""Snapshots. After a change that is meant, look at them, and run with --snapshot-update."""

import pytest

from engine.trivia import state as phases
from tests.tui.screens.match.playing import SIX, guess, is_in, play_on, request
from tests.tui.screens.piloting import reach, until
from tui.app.app import SidelineApp


def after_lead_of(spaces, phase):
    return lambda state: max(state.pawns) >= spaces and isinstance(state.phase, phase)


# The terminal's size and environment, the number of players, the board, and the moment to show.
SIXTEEN = {"TERM": "xterm", "COLORTERM": ""}
PICTURES = {
    "80x23-start": ((80, 23), {}, 6, "long", is_in(phases.ToRoll)),
    "80x23-16-colours": ((80, 23), SIXTEEN, 3, "standard", after_lead_of(6, phases.Choosing)),
    "80x23-no-colour": ((80, 23), {"NO_COLOR": "1"}, 3, "short", after_lead_of(6, phases.Choosing)),
    "100x30-challenge": ((100, 30), {}, 3, "standard", is_in(phases.OnChallenge)),
    "140x40-question": ((140, 40), {}, 4, "standard", after_lead_of(8, phases.Choosing)),
    "200x55-answer": ((200, 55), {}, 2, "short", after_lead_of(11, phases.ToRoll)),
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, monkeypatch, name):
    size, environment, seats, board, reached = PICTURES[name]
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)

    async def arrive(pilot):
        pilot.app.go(request(*SIX[:seats], board=board))
        screen = await reach(pilot, "MatchScreen")
        await play_on([screen.table], reached, guess)
        await until(pilot, lambda: screen.scene.moment is screen.recording.moments[-1])

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
