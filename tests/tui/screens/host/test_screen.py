"""The host's screen over a real server, whose guests have all gone home."""

import pytest
from attrs import evolve

from engine import GAMES, Level
from tests.tui.screens.piloting import reach, see
from tests.tui.screens.tables import CODE
from tui.app.app import SidelineApp
from tui.launch import planning
from tui.launch.requests import Serve

pytest.importorskip("termios", reason="a party needs POSIX")
from tui.screens.host.invitation import InvitationPanel
from tui.screens.host.new_table import GuestsDraft
from tui.server.guest_list import Guest
from tui.server.host_tables import keep_seat


def seats_for(*names):
    return tuple(keep_seat(Guest(f"{n}", name, "word")) for n, name in enumerate(names))


def test_a_seat_turns_through_the_guests_who_have_none_and_then_the_bots():
    ann, bo, cy = invitees = seats_for("Ann", "Bo", "Cy")
    game = GAMES["trivia"]
    draft = GuestsDraft(game, game.settle({}), (ann, bo), invitees=invitees)
    assert draft.cycle_seat(0, 1).seats == (cy, bo)
    assert draft.cycle_seat(0, 1).cycle_seat(0, 1).seats == (Level.EASY, bo)
    assert draft.add_seat().add_seat().seats == (ann, bo, cy, Level.NORMAL)


def test_picture(snap_compare, size):
    async def arrive(pilot):
        pilot.app.go(Serve(listen="127.0.0.1:0", code=CODE))
        screen = await reach(pilot, "HostScreen")
        server = screen._server
        shown = {"addresses": ("192.0.2.20:2222",), "fingerprint": "SHA256:" + "k" * 43}
        server.address = evolve(server.address, **shown)
        screen.query_one(InvitationPanel).refresh(recompose=True)
        guests = [server.guests.new_guest(name, None) for name in ("Bo", "Cy", "山田")]
        for guest in guests:
            server.guests.put(guest, let_in=server.address.normal_code)
        await server.host_tables.open(planning.make_plan("skate", [*map(keep_seat, guests)], {}))
        await see(pilot, "awaits 3 players", "192.0.2.20", "No match is finished")

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
