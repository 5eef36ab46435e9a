"""Seating a simulated table, and the people at it."""

from functools import cache

import decks
from engine import GAMES, Level
from netplay import Free, Person, Plan, SharedDeck, Stage
from tests.engine.trivia.positions import deck
from tests.netplay.simulator.node import Node

NAMES = ("Ann", "Bo", "Cy", "Di")
SHORT_MATCHES = {
    "trivia": [
        {"board": "short"},
        {"board": "short", "answers": "typed"},
        {"board": "short", "answers": "aloud", "answer_seconds": "2"},
    ],
    "soccer": [{"half_minutes": "2", "move_seconds": "10"}],
    "skate": [{"beginner": "on"}, {"beginner": "on", "skating": "real"}],
}


@cache
def cards_for(game):
    if game == "skate":
        return tuple(decks.load("skate").cards[::4])
    return deck() if game == "trivia" else ()


OWN_CARDS = deck(("darts", "polo", "judo", "luge", "sumo"))
"""An opener's own questions. Every node has those of `cards_for`, as if they were built in."""


def built_in(game):
    return [SharedDeck(game, cards_for(game))]


def seat(world, players, game="trivia", options=None, bots=0, cards=None, **manner):
    """Nodes for these many players, at the moment that the opener starts their match."""
    manner = {"shared_decks": built_in, **manner}
    nodes = [Node(world, name, **manner) for name in NAMES[:players]]
    seats = (Person("Ann", "Ann"), *[Free()] * (players - 1), *[Level.EASY] * bots)
    options = SHORT_MATCHES[game][0] if options is None else options
    plan = Plan(game, seats, options, cards or cards_for(game), start_when_full=True)
    nodes[0].do(lambda peer: peer.open(plan))
    for node in nodes[1:]:
        node.do(lambda peer, n=node.name: peer.join([nodes[0].address], [Person(n, n)]))
        world.run(100, lambda: nodes[0].recording)
    assert world.run(5000, lambda: nodes[0].recording)
    return nodes


def spectator(world, source, name="Viewer"):
    node = Node(world, name)
    node.do(lambda peer: peer.join([source.address], [], name))
    return node


def any_table(world):
    rng = world.rng
    name = rng.choice([game for game in ("trivia", "trivia", "skate", "soccer") if game in GAMES])
    game = GAMES[name]
    options = game.settle(rng.choice(SHORT_MATCHES[name]))
    count = rng.choice([count for count in game.seat_counts(options) if count <= len(NAMES)])
    bots = int(count > 2 and game.allows_bots(options) and rng.random() < 0.3)
    own = name == "trivia" and rng.random() < 0.6
    return seat(world, count - bots, name, options, bots, OWN_CARDS if own else None)


class Player:
    """Plays a node's seats and bots, and answers its questions about the table."""

    def __init__(self, node, think_ms=(10, 10), agrees=lambda absences: False):
        self.node, self.think_ms, self.agrees = node, think_ms, agrees
        self.agreed = set()
        """Every seat that this player has ever agreed to carry on without."""
        self._thinking = None
        node.on_change = self._look
        self._look()
        node.world.after(500, self._glance)

    def _look(self):
        node = self.node
        if node.peer and node.peer.bot_to_act(Level.HARD):
            turn = node.run, node.recording.head
            if turn != self._thinking:
                self._thinking = turn
                node.world.after(node.world.rng.randint(*self.think_ms), self._move)

    def _move(self):
        self._thinking = None
        self.node.do(self._play)

    def _play(self, peer):
        if peer.bot_to_act(Level.HARD):
            position = peer.recording.position
            level = Level.EASY if position.game.name == "soccer" else Level.HARD
            command = position.game.bot(position.state, level, self.node.world.rng)
            if command.for_bots and peer.match.to_act is not None:
                command = self.node.world.rng.choice(
                    [command, *position.game.legal(position.state)[:1]]
                )
            peer.match.play(str(command), position.commands, by_bot=peer.match.to_act is None)

    def _glance(self):
        self.node.do(self._answer)
        self.node.world.after(self.node.world.rng.randint(500, 2500), self._glance)

    def _answer(self, peer):
        view = peer.view()
        if view.stage is not Stage.MATCH:
            return
        playing = peer.match.branch.mine in peer.match.cheats.base.present
        if view.out:
            peer.match.writer.request_return()
        elif view.away and playing and self.agrees(view.away):
            self.agreed.update(seat for absence in view.away for seat in absence.seats)
            peer.match.carry_on()
