"""Lists of tables and a party with their real defaults, on a network of the tests' own."""

import pytest

from tests.e2e.tables import QUICK
from tests.tui.server.guests import Party, open_table

pytestmark = pytest.mark.slow


def screens(party, machine, *arguments):
    command, environment = machine.manner["command"], machine.manner["env"]
    return party.terminal([*command, *arguments], **environment)


def test_a_party_and_its_neighbours_see_one_anothers_tables(lan, sideline, tmp_path):
    hosts, guests, players = lan.machines(3)
    with Party(tmp_path).serve(listen=None, **hosts.manner) as party:
        assert party.server.expect("ssh:") == "ssh -p 2222 192.0.2.1"
        ann = open_table(party.guest("Ann", prefix=guests.prefix))

        bo = screens(party, players, "join").see("1 free seat, by code")
        assert bo.text.count("Ann's trivia") == 1
        bo.press("\r", "This table needs its code").press("\r", "Capitals and look-alikes")
        bo.press(f"{party.code}\r", "Trivia at Ann's table")
        ann.see("All seated")

        cy = sideline("watch", **guests.manner)
        assert cy.expect("table:") == "1 192.0.2.1:7448 Ann's trivia, full"
        ann.press("q", "Close the table?").press("y", "Quick match")
        assert cy.expect("gone:") == "1"

        di = sideline("host", *QUICK, "--name", "Di", "--open", **players.manner)
        assert cy.expect("table:").endswith("Di's trivia, 1 free seat, open")
        cy.type("2")
        ann.press("i", "Di's trivia").press("\r", "FINISH")
        for peer in (cy, di):
            peer.expect("- Lowest roll starts")


def test_a_tv_with_no_address_follows_the_lans_open_tables(lan, sideline, tmp_path):
    hosts, players, projector = lan.machines(3)
    with Party(tmp_path) as party:
        tv = screens(party, projector, "tv").see("SIDELINE TV")
        sideline("host", *QUICK, "--name", "Di", "--open", **hosts.manner).expect("listening:")
        ed = sideline("join", "--name", "Ed", **players.manner)
        ed.type(ed.expect("table:").split()[0])
        tv.see("LIVE").see("Di").see("Ed")


def test_with_multicast_blocked_the_screen_says_so_and_the_address_works(lan, tmp_path):
    hosts, players = lan.machines(2)
    players.drop_incoming("udp dport 5353")
    with Party(tmp_path).serve("--open", listen=None, **hosts.manner) as party:
        open_table(party.guest("Ann", prefix=players.prefix))
        bo = screens(party, players, "join").see("multicast is blocked")
        bo.press("192.0.2.1\r\r", "Ann's trivia").press("\r", "Trivia at Ann's table")


def test_a_party_on_all_ipv6_addresses_prints_lines_that_work(lan, sideline, tmp_path):
    hosts, players = lan.machines(2)
    with Party(tmp_path).serve(listen="[::]:2222", **hosts.manner) as party:
        assert party.server.expect("ssh:") == "ssh -p 2222 192.0.2.1"
        open_table(party.guest("Ann", prefix=players.prefix))
        _, *line = party.server.expect("join:").split()
        assert sideline(*line, **players.manner).expect("seated:")
        assert party.server.expect("arrived:") == "Ann, from 192.0.2.2"
