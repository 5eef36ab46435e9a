"""A party's tournament on the TV."""

import pytest
from attrs import evolve

from tests.tui.screens.piloting import see
from tests.tui.tournament.evenings import begin, play_on
from tests.tui.watching.test_tv import tv_of
from tui.screens.tv import tournament
from tui.tournament.overview import make_overview
from tui.watching.breaks import TOURNAMENT
from tui.watching.bulletin import Bulletin, read_bulletin, write_bulletin
from tui.watching.director import Segment


async def test_the_bracket_follows_the_results_and_ends_with_the_trophy(room, monkeypatch):
    monkeypatch.setattr(tournament, "PAGE_S", 1000)
    cup = begin("knockout", 11)
    room.bulletin = evolve(room.bulletin, tournament=make_overview(cup))
    async with tv_of(room.address) as pilot:
        pilot.station.pin(Segment(TOURNAMENT))
        await see(pilot, "Skate knock-out", "Quarter-finals", "P11", "Next P8 v P9")
        room.bulletin = evolve(room.bulletin, tournament=make_overview(play_on(cup)))
        await see(pilot, "P1 wins the skate knock-out")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda cup: evolve(cup, fixtures=(evolve(cup.fixtures[0], round=9),)),
        lambda cup: evolve(cup, bracket=(cup.bracket[0][::-1], cup.bracket[1])),
        lambda cup: evolve(
            cup,
            rows=(
                *cup.rows[:1],
                evolve(cup.rows[1], standing=evolve(cup.rows[1].standing, rank=7)),
                *cup.rows[2:],
            ),
        ),
    ],
)
def test_a_bracket_that_cannot_be_drawn_is_left_out(spoil):
    cup = make_overview(begin("knockout", 4))
    assert read_bulletin(write_bulletin(Bulletin(tournament=cup))).tournament == cup
    assert read_bulletin(write_bulletin(Bulletin(tournament=spoil(cup)))).tournament is None
