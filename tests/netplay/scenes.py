"""A simulated table in good health, for a test to do one thing to."""

from engine import Level
from netplay import Warned
from netplay.protocol.core import messages
from tests.netplay.simulator.tables import Player, seat
from tests.netplay.simulator.world import World


class Scene:
    """Nobody moves until the test says so."""

    def __init__(self, players=3, options=None, seed=0, **manner):
        self.world = World(seed)
        self.network, self.run = self.world.network, self.world.run
        self.nodes = seat(self.world, players, options=options, **manner)
        self.run(3000)

    @property
    def position(self):
        return self.nodes[0].recording.position

    def writer_first(self):
        """The nodes, from the one whose turn it is."""
        writer = self.position.writer
        return self.nodes[writer:] + self.nodes[:writer]

    def move(self, node):
        position = node.recording.position
        command = position.game.bot(position.state, Level.HARD, self.world.rng)
        node.do(lambda peer: peer.match.play(str(command), None))
        self.run(100)

    def until_a_clock_runs(self):
        while not self.position.game.clock(self.position.state):
            self.move(self.writer_first()[0])

    def agree(self, *nodes):
        for node in nodes:
            node.do(lambda peer: peer.match.carry_on())
        self.run(500)

    def play_to_the_end(self, *nodes):
        nodes = nodes or self.nodes
        for node in nodes:
            Player(node)
        assert self.run(200_000, lambda: all(node.recording.finished for node in nodes))
        assert len({node.recording.head for node in nodes}) == 1

    def send(self, sender, receiver, message):
        """As a changed program would, past the sender's own machine."""
        data = message if isinstance(message, bytes) else messages.write(message)
        link = next(
            link for link in sender.peer.links.verified if link.key == receiver.identity.key
        )
        self.network.send(sender, link.id, data)


def away(node):
    return {absence.name: absence.why for absence in node.peer.view().away}


def warnings(node):
    return [warning.text for warning in node.told(Warned)]
