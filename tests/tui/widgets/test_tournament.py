"""A tournament's drawing: everybody can be read, every match can be reached, and nothing breaks."""

from contextlib import asynccontextmanager
from itertools import islice

import pytest
from attrs import evolve
from rich.cells import cell_len

from engine import GAMES
from netplay import Person
from tests.tui.screens.piloting import HOSTILE, SMALL, running, shown
from tests.tui.tournament.evenings import START, begin, finish, live_through, play_on
from tui.app.app import SidelineApp
from tui.screens.base import Page
from tui.tournament import changes
from tui.tournament.overview import make_overview
from tui.tournament.record import Format, Settings, Tournament
from tui.widgets.canvas import Canvas
from tui.widgets.tournament.view import Pane, TournamentView

NAMES = [
    f"{first}{last}"
    for first in ("Alder", "Birch", "Cedar", "Hazel")
    for last in ("ford", "wood", "gate", "holm", "dale", "wick", "well", "mere")
]


class Holder(Page):
    def __init__(self):
        super().__init__()
        self.view, self.chosen = TournamentView(), []

    def body(self):
        yield self.view

    def on_tournament_view_chosen(self, event):
        self.chosen.append(event.fixture.number)


def rename(tournament, names=NAMES):
    pairs = zip(tournament.entrants, names, strict=False)
    return evolve(tournament, entrants=tuple(evolve(one, name=name) for one, name in pairs))


@asynccontextmanager
async def showing(tournament, you=None):
    async with running() as pilot:
        await pilot.app.push_screen(page := Holder())
        page.view.show(make_overview(tournament), you)
        await pilot.pause()
        yield pilot, page


@pytest.mark.parametrize("heats", [False, True])
@pytest.mark.parametrize("format_", Format)
async def test_32_entrants_are_all_readable_at_80_by_23_with_who_plays_next(format_, heats):
    async with showing(rename(play_on(begin(format_, 32, heats=heats), score, 5))) as (pilot, _):
        text = shown(pilot.app)
    assert [name for name in NAMES if name not in text] == []
    assert "Next " in text


async def test_every_entrant_of_64_is_reached_by_paging():
    for format_ in Format.KNOCKOUT, Format.LEAGUE:
        async with showing(begin(format_, 64)) as (_, page):
            page.view.can_focus, seen = False, set()
            for number in 1, 0:
                page.view.show_page(number)
                seen |= {*page.view.text.replace("─", " ").split()}
        assert {f"P{n + 1}" for n in range(64)} <= seen


async def test_each_finished_match_leads_to_its_replay_even_a_draw_that_was_played_again():
    tournament = play_on(finish(begin("knockout", 4), 0, (1, 1)))
    async with showing(tournament) as (pilot, page):
        assert "P1 wins the skate knock-out" in shown(pilot.app)
        await pilot.press("m", "left", "up", "enter", "down", "enter", "right", "enter")
        assert page.chosen == [2, 1, 3]
        await pilot.press("m", *["enter", "down"] * 4)
        assert page.chosen[3:] == [3, 2, 1, 0]


async def test_the_pointer_starts_on_your_match_and_stays_there_as_results_come():
    tournament = begin("league", 6)
    async with showing(tournament, you=2) as (_, page):
        mine = page.view.pointed
        assert 2 in mine.entrants
        page.view.show(make_overview(play_on(tournament, matches=7)), you=2)
        assert page.view.pointed.number == mine.number


async def test_a_ruling_is_marked_and_explained_and_names_stay_text():
    tournament = changes.advance(
        changes.award(rename(begin("knockout", 3), HOSTILE), 0, 2, START), START
    )
    async with showing(tournament, you=1) as (pilot, _):
        text = shown(pilot.app)
    assert all(part in text for part in ("R ruling", "ruling: awarded to 山田", *HOSTILE))
    assert {cell_len(line) for line in text.splitlines()} == {SMALL[0]}


async def test_those_who_have_signed_up_are_listed():
    tournament = Tournament(
        "test", START, Settings("skate", Format.KNOCKOUT, GAMES["skate"].settle({}))
    )
    async with showing(tournament) as (pilot, page):
        assert "Nobody has signed up yet" in shown(pilot.app)
        for name in NAMES:
            tournament = changes.enter(tournament, Person(name, name), START)
        page.view.show(make_overview(tournament))
        assert all(name in page.view.text for name in NAMES)
        page.view.show(make_overview(changes.stop(tournament, START)))
        assert "no winner" in page.view.text


@pytest.mark.parametrize("format_", Format)
async def test_every_state_of_an_untidy_evening_can_be_drawn_and_pointed_through(format_):
    async with showing(begin(format_, 2)) as (_, page):
        view = page.view
        for seed, entrants in enumerate((2, 3, 5, 11)):
            first = evolve(begin(format_, entrants, heats=seed % 2 == 1, minutes=5), id=str(seed))
            for tournament, _ in islice(live_through(first, seed), 40):
                view.show(make_overview(tournament).shorten(), you=0)
                for pane in Pane.BRACKET, Pane.MATCHES:
                    view.action_show_pane(pane.value)
                    view.action_move(seed % 3 - 1, 1)
                    view.paint(Canvas(30, 6))
                    assert "P1" in view.text


@pytest.mark.parametrize(
    "tournament",
    [
        pytest.param(lambda: play_on(begin("knockout", 32), score, 21), id="knockout"),
        pytest.param(lambda: play_on(begin("league", 32), score, 40), id="league"),
        pytest.param(lambda: play_on(begin("knockout", 11), score), id="trophy"),
    ],
)
def test_picture(snap_compare, size, tournament):
    async def arrive(pilot):
        await pilot.app.push_screen(page := Holder())
        page.view.show(make_overview(rename(tournament())), you=3)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)


def score(entrant, rivals):
    return (3 * entrant + rivals.index(entrant)) % 5
