"""Large transfers over a simulated link with little bandwidth."""

import base64
import zlib
from random import Random

import pytest
from attrs import evolve

from netplay import Failed, Free, Person, Plan, Rewound, Split, Stage, WentAway
from netplay.errors import Unreadable
from netplay.limits import MAX_PAGE_BYTES
from netplay.model.view import AbsenceReason
from netplay.protocol.core import effects, paging
from netplay.protocol.core.messages import Have
from tests.netplay.scenes import Scene, away, warnings
from tests.netplay.simulator.node import Node
from tests.netplay.simulator.tables import Player, cards_for, spectator
from tests.netplay.simulator.world import World

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def heavy_cards(kib):
    """Skate cards that still take about this much once they are packed."""
    rng, card = Random(0), next(card for card in cards_for("skate") if card.pile == "trick")

    def noise():
        return base64.b64encode(rng.randbytes(90)).decode()

    more = (evolve(card, name=f"T{n}", how=noise(), rule=noise()) for n in range(kib * 4))
    return (*cards_for("skate"), *more)


def starting(players, kib, bits_per_second):
    """A table whose opener has just started its match."""
    world = World(0)
    nodes = [Node(world, name) for name in NAMES[:players]]
    plan = Plan("skate", (Person("Ann", "Ann"), *[Free()] * (players - 1)), {}, heavy_cards(kib))
    nodes[0].do(lambda peer: peer.open(plan))
    for node in nodes[1:]:
        node.do(lambda peer, n=node.name: peer.join([nodes[0].address], [Person(n, n)]))
    world.run(1000)
    world.network.bits_per_second = bits_per_second
    nodes[0].do(lambda peer: peer.opener.start())
    return world, nodes


def untroubled(*nodes):
    return not any(node.told(WentAway | Failed) or warnings(node) for node in nodes)


def test_six_seats_start_within_15_seconds_at_1_mbit():
    world, nodes = starting(6, 200, 1_000_000)
    assert world.run(15_000, lambda: all(node.recording for node in nodes))
    assert untroubled(*nodes)


def test_a_joiner_who_loads_for_minutes_is_not_away_and_both_sides_see_progress():
    world, (ann, bo) = starting(2, 200, 32_000)
    own, told = [], []
    while not world.run(2000, lambda: bo.recording):
        assert world.now_ms < 200_000
        own.append(bo.peer.view().progress)
        told += [one.percent for one in ann.peer.view().loading]
        assert not bo.peer.view().away
        assert not ann.peer.view().ticking
    assert world.now_ms > 65_000
    for percents in (own, told):
        assert percents == sorted(percents)
        assert percents[0] < 10 < 90 < percents[-1]
    world.run(3000)
    assert untroubled(ann, bo)
    assert (ann.peer.view().loading, bo.peer.view().progress) == ((), None)
    assert ann.peer.view().ticking


def test_a_download_goes_on_from_where_it_was_when_its_source_dies():
    world, (ann, bo, cy) = starting(3, 100, 256_000)
    world.network.partition(["Cy"])
    assert world.run(10_000, lambda: bo.recording)
    world.network.cut = {("Bo", "Cy"), ("Cy", "Bo")}
    assert world.run(20_000, lambda: (cy.peer.view().progress or 0) > 50)
    ann.crash()
    world.network.cut.clear()
    while not world.run(200, lambda: cy.recording):
        assert cy.peer.view().progress > 50


def test_a_joiner_whose_download_stalls_is_away():
    world, (ann, _) = starting(2, 100, 128_000)
    world.run(2000)
    world.network.meddle = lambda data: b"" if b"headerpage" in data else data
    assert world.run(20_000, lambda: away(ann) == {"Bo": AbsenceReason.SILENT})


def test_quitting_while_the_match_loads_keeps_the_seat():
    world, (_, bo) = starting(2, 50, 256_000)
    world.run(500)
    bo.quit()
    bo.resume()
    assert world.run(10_000, lambda: bo.recording)


def test_a_spectator_who_offers_a_header_and_sends_none_holds_up_nobody():
    world, (ann, bo) = starting(2, 5, None)
    world.network.partition(["Ann"])
    viewer = spectator(world, bo)
    viewer.peer.have = lambda: Have(1, ann.recording.head)
    world.run(1500)
    world.network.heal()
    assert world.run(3000, lambda: bo.recording)


@pytest.mark.parametrize("bits_per_second", [48_000, None])
def test_a_late_spectator_gets_a_long_log_once_and_in_small_pages(bits_per_second):
    scene = Scene(2, options={"board": "long"})
    scene.play_to_the_end()
    ann, sizes, percents = scene.nodes[0], [], set()

    def measure(node, effect):
        if isinstance(effect, effects.Send) and effect.data.startswith(b'{"type":"entries"'):
            sizes.append(len(effect.data))

    scene.world.watchers.append(measure)
    scene.network.bits_per_second = bits_per_second
    viewer = spectator(scene.world, ann)
    viewer.on_change = lambda: percents.add(viewer.peer.view().progress)
    assert scene.run(100_000, lambda: viewer.disk.log == ann.disk.log)
    assert untroubled(viewer, *scene.nodes)
    assert max(sizes) < 1.2 * MAX_PAGE_BYTES
    assert sum(sizes) < 1.3 * len(ann.disk.log.partition(b"\n")[2])
    assert len(percents) > 5 if bits_per_second else percents == {None}
    assert viewer.peer.view().stage is Stage.MATCH


def test_a_transfer_of_more_pages_than_the_rate_limit_allows_is_no_flood(monkeypatch):
    monkeypatch.setattr(paging, "MAX_PAGE_BYTES", 100)
    world, nodes = starting(2, 100, None)
    world.network.delay_ms = (0, 0)
    assert world.run(100, lambda: nodes[1].recording)
    assert untroubled(*nodes)


def test_a_peer_cannot_stop_the_clocks_for_ever_by_saying_that_it_loads(monkeypatch):
    monkeypatch.setattr("netplay.protocol.match.presence.MAX_LOADING_MS", 5000)
    scene = Scene(2)
    ann, bo = scene.nodes
    status = bo.peer.match._status
    bo.peer.match._status = lambda **more: evolve(status(**more), n=0, loading=50)
    assert scene.run(2000, lambda: not ann.peer.view().ticking)
    assert scene.run(6000, lambda: ann.peer.view().ticking)


@pytest.mark.parametrize(
    "data", [b"not zlib", zlib.compress(b"a\nb")[:-3], zlib.compress(bytes(10**7))], ids=range(3)
)
def test_a_packed_header_that_is_rubbish_cut_off_or_a_bomb_is_refused(data):
    with pytest.raises(Unreadable):
        paging.unpack_opening(base64.b64encode(data).decode())


def test_a_player_who_lost_its_log_gets_the_backlog_from_one_peer_and_is_not_away():
    scene = Scene(3, options={"board": "long"})
    ann, bo, cy = scene.nodes
    while scene.position.n < 120:
        scene.move(scene.writer_first()[0])
    cy.quit()
    scene.run(100)
    cy.disk.log, sizes, loading = b"", [], set()

    def measure(node, effect):
        if isinstance(effect, effects.Send) and effect.data.startswith(b'{"type":"entries"'):
            sizes.append(len(effect.data))

    scene.world.watchers.append(measure)
    scene.network.bits_per_second = 96_000
    cy.resume()
    assert scene.run(10_000, lambda: not away(ann) and not away(bo))
    while not scene.run(500, lambda: cy.disk.log == ann.disk.log):
        assert scene.world.now_ms < 100_000
        assert not away(ann)
        loading.update(ann.peer.view().loading)
    assert len(loading) > 3
    assert sum(sizes) < 1.5 * len(ann.disk.log.partition(b"\n")[2])


@pytest.mark.parametrize("moves", [1, 2, 3])
def test_a_spectator_who_missed_a_switch_of_branch_pages_on_to_the_fork(monkeypatch, moves):
    monkeypatch.setattr(paging, "MAX_PAGE_BYTES", 100)
    scene = Scene(4, options={"board": "long"})
    while scene.position.n < 30:
        scene.move(scene.writer_first()[0])
    first, *_, last = scene.writer_first()
    viewer = spectator(scene.world, first)
    scene.run(3000)
    scene.network.partition([last.name])
    for _ in range(moves):
        scene.move(scene.nodes[first.recording.position.writer])
    scene.run(7000)
    scene.agree(last)
    Player(last, think_ms=(100, 100))
    scene.run(2000)
    scene.network.heal()
    scene.network.partition([viewer.name])
    assert scene.run(2000, lambda: first.told(Rewound))
    scene.run(100)
    scene.network.heal()
    assert scene.run(10_000, lambda: viewer.told(Rewound))
    assert viewer.told(Rewound) == [evolve(first.told(Rewound)[0], own=0)]


def test_a_split_is_told_when_its_last_page_was_lost_and_pushed_entries_came_instead(monkeypatch):
    monkeypatch.setattr(paging, "MAX_PAGE_BYTES", 100)
    scene = Scene(2, options={"board": "long"})
    ann, bo = scene.nodes
    scene.network.partition(["Ann"])
    scene.run(7000)
    scene.agree(ann, bo)
    for node in scene.nodes:
        Player(node)
    assert scene.run(200_000, lambda: ann.recording.finished and bo.recording.finished)
    scene.network.heal()
    scene.network.meddle = lambda data: data.replace(b',"answer":true}', b"}")
    assert scene.run(30_000, lambda: ann.told(Split) and bo.told(Split))
    assert not any(node.peer.view().catching_up for node in scene.nodes)
