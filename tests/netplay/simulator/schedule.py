"""One seed's whole story: faults first, then healing, and then the match must end."""

from netplay.log.position import Gone
from netplay.model.view import AbsenceReason
from tests.netplay.simulator.faults import Faults
from tests.netplay.simulator.promises import Promises
from tests.netplay.simulator.tables import Player, any_table, spectator
from tests.netplay.simulator.world import World

FAULTS_MS = 30_000
HEALING_MS = 300_000
MUST_INCLUDE = (
    "carry-on",
    "rival proposals",
    "return",
    "split",
    "crash during a pending roll",
    "spare deck",
)


def simulate(seed, trace=False):
    """What the schedule included. Raises `AssertionError`, with the seed, if a promise broke."""
    world = World(seed, trace)
    try:
        _play(world)
    except Exception as error:
        raise AssertionError(f"seed {seed}, at {world.now_ms} ms: {error!r}") from error
    return world.seen


def _play(world):
    rng = world.rng
    nodes = any_table(world)
    players = [_player(node) for node in nodes]
    promises = Promises(world, players)
    viewer = spectator(world, nodes[0]) if rng.random() < 0.25 else None
    if rng.random() < 0.2:
        rng.choice(nodes[1:]).firewalled = True
    faults = Faults(world, players, promises)
    world.after(rng.choice([0, 500, 3000]), faults.strike)
    world.run(FAULTS_MS)

    world.trace("", "healing")
    faults.heal()
    for player in players:
        player.think_ms = (5, 5)
        player.agrees = lambda away: all(absence.why is AbsenceReason.SPLIT for absence in away)
    if viewer and (faults.moved or not viewer.recording):
        viewer.do(lambda peer: peer.try_address(nodes[0].address))
    everyone = [*nodes, *filter(None, [viewer])]
    for _ in range(HEALING_MS // 500):
        for node in nodes:
            node.do(_restart_the_clocks)
        world.run(500)
        ends = {node.recording.head for node in nodes if _has_the_ending(node)}
        if all(node.recording and node.recording.head in ends for node in everyone):
            break
    else:
        raise AssertionError("promise 3: the match did not end")
    if len({node.recording.head for node in nodes}) > 1:
        world.run(8000)
    promises.at_the_end()
    if viewer:
        assert viewer.recording.head in {node.recording.head for node in nodes}


def _has_the_ending(node):
    """One who has left cannot play on: if it is alone on its branch, it keeps the other's end."""
    if not node.recording:
        return False
    left = node.recording.position.peers[node.peer.match.branch.mine] == Gone()
    return node.recording.finished or (left and bool(node.disk.other_endings))


def _player(node):
    rng = node.world.rng
    if rng.random() < 0.3:
        node.manner["carry_on_after_ms"] = node.peer.ctx.carry_on_after_ms = rng.choice([0, 3000])
    eagerness = rng.choice([0.1, 0.6, 1])
    return Player(node, (50, 1500), lambda _: rng.random() < eagerness)


def _restart_the_clocks(peer):
    if (
        peer.recording
        and peer.match.paused
        and peer.match.branch.mine in peer.recording.position.present
    ):
        peer.match.pause(paused=False)


def check_coverage(seen):
    missing = [what for what in MUST_INCLUDE if not seen[what]]
    assert not missing, f"these schedules prove too little: they had no {', no '.join(missing)}"
