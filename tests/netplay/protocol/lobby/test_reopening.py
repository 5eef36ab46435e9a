"""An opener who dies in the lobby, and a new table at their address."""

from netplay import Failed, Free, Person, Plan
from tests.netplay.simulator.node import Node
from tests.netplay.simulator.tables import cards_for, spectator
from tests.netplay.simulator.world import World


def open_table(world, name, free=2, in_place_of=None):
    node = Node(world, name)
    if in_place_of:
        node.address, in_place_of.address = in_place_of.address, "gone"
        node.peer.ctx.addresses = (node.address,)
    plan = Plan("skate", (Person(name, name), *[Free()] * free), {}, cards_for("skate"))
    node.do(lambda peer: peer.open(plan))
    return node


def join(world, opener, name):
    node = Node(world, name)
    node.do(lambda peer: peer.join([opener.address], [Person(name, name)]))
    world.run(1000)
    return node


def names(node):
    return {place.name for place in node.peer.view().lobby.places if not place.free}


def test_joiners_and_spectators_follow_an_opener_who_restarts():
    world = World(0)
    ann = open_table(world, "Ann")
    viewer, bo, cy = spectator(world, ann), join(world, ann, "Bo"), join(world, ann, "Cy")
    ann.crash()
    ann = open_table(world, "Ann", in_place_of=ann)
    assert world.run(6000, lambda: names(ann) == {"Ann", "Bo", "Cy"})
    ann.do(lambda peer: peer.opener.start())
    world.run(3000)
    assert {node.recording.id for node in (bo, cy, viewer)} == {ann.recording.id}


def test_nobody_is_moved_to_another_persons_table_at_the_same_address():
    world = World(0)
    ann = open_table(world, "Ann")
    bo = join(world, ann, "Bo")
    ann.crash()
    di = open_table(world, "Di", in_place_of=ann)
    assert world.run(65_000, lambda: bo.told(Failed))
    assert names(di) == {"Di"}


def test_a_match_that_had_started_comes_before_the_new_lobby():
    world = World(0)
    ann = open_table(world, "Ann")
    bo, cy = join(world, ann, "Bo"), join(world, ann, "Cy")
    world.network.cut.add(("Ann", "Cy"))
    ann.do(lambda peer: peer.opener.start())
    assert world.run(500, lambda: bo.recording)
    ann.crash()
    world.network.heal()
    ann = open_table(world, "Ann", in_place_of=ann)
    world.run(8000)
    assert cy.recording.id == bo.recording.id
    assert names(ann) == {"Ann"}
