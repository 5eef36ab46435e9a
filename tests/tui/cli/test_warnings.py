"""A file that cannot be used says so where the player is looking, and is kept."""

import os

import pytest

import netplay
from netplay import TableError
from tests.tui.screens.match.playing import plan
from tests.tui.screens.piloting import SMALL, reach, running, see
from tests.tui.screens.tables import at, manner, write_deck
from tui.app.app import SidelineApp
from tui.launch import planning
from tui.launch.requests import Play


@pytest.fixture
async def seat(home):
    async with at(netplay.play(plan(), manner(home))):
        pass
    return netplay.unfinished(home)[0]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: b"", "is damaged: it is empty"),
        (lambda data: data[:50], "is damaged: it is not valid JSON"),
        (lambda data: b"{}", "is damaged: it is not a ticket"),
        (lambda data: data.replace(b'_ticket":', b'_ticket":9'), "a newer Sideline wrote it"),
    ],
)
async def test_a_ticket_that_cannot_be_used_is_named_and_kept(home, seat, spoil, why):
    seat.ticket.write_bytes(spoiled := spoil(seat.ticket.read_bytes()))
    for log in None, seat.log:
        with pytest.raises(TableError, match=f"{seat.ticket.name}.* {why}"):
            await netplay.resume(manner(home), log)
    assert seat.ticket.read_bytes() == spoiled


async def test_a_missing_log_is_named(home, seat):
    seat.log.unlink()
    with pytest.raises(TableError, match=f"{seat.log.name} is missing"):
        await netplay.resume(manner(home))


async def test_a_read_only_folder_lists_its_match_and_says_why_it_cannot_go_on(
    home, seat, monkeypatch
):
    def refuse(path, flags, *more, open_=os.open, **options):  # No mode would stop root.
        if flags & os.O_CREAT:
            raise PermissionError(13, "Permission denied", path)
        return open_(path, flags, *more, **options)

    with monkeypatch.context() as patched:
        patched.setattr(os, "open", refuse)
        assert netplay.unfinished(home) == [seat]
        with pytest.raises(TableError, match="permission denied; use a writable folder"):
            await netplay.resume(manner(home))


async def test_the_home_screen_leads_to_what_is_wrong_with_a_ticket(seat):
    seat.ticket.write_bytes(b"")
    async with running() as pilot:
        await see(pilot, "a saved seat cannot be used")
        await pilot.press("c")
        await see(pilot, "cannot be resumed")
        await pilot.press("enter")
        await see(pilot, "damaged", "empty")


def test_a_deck_too_large_for_one_match_says_how_much_of_it_is_played(tmp_path):
    deck = str(write_deck(tmp_path / "large.csv", categories=3, cards=500))
    assert "plays 1,000 of the 1,500 cards" in planning.deal("trivia", [deck]).warnings[-1]
    assert "1,000" not in str(planning.deal("trivia", [deck], ["Sport 1"]).warnings)


def test_the_screens_are_given_every_warning_that_was_printed(cli, home, tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr("tui.cli.tables.has_terminal", lambda: True)
    show = "tui.app.app.SidelineApp.run_in_terminal"
    monkeypatch.setattr(show, lambda app: given.extend(app._warnings))
    home.mkdir()
    (home / "settings.json").write_text('{"bell": "yes"}')
    (home / "met.txt").write_text("?")
    ran = cli("play", "trivia", "--deck", write_deck(tmp_path / "small.csv"))
    assert ran.err.splitlines() == [f"warning: {warning}" for warning in given]
    assert all(word in ran.err for word in ('"bell"', "met.txt", "cards will repeat"))


async def test_a_warning_shows_over_the_match_as_text():
    app = SidelineApp(Play(plan()), warnings=["cards [/ will repeat"])
    async with app.run_test(size=SMALL, notifications=True) as pilot:
        await reach(pilot, "MatchScreen")
        await see(pilot, "Cards [/ will repeat.")
