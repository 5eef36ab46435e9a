"""What a LAN party does to a match. Each fault undoes itself after a while, or at the healing."""

import re

from netplay.protocol.core import effects

SECONDS = (1000, 4000, 7000, 12_000, 20_000)


class Faults:
    def __init__(self, world, players, promises):
        self.world, self.rng, self.network = world, world.rng, world.network
        self.nodes = [player.node for player in players]
        self.promises = promises
        self.moved = set()
        self.over = False
        self._rounds = {}
        world.watchers.append(self._upset_the_vote)

    def strike(self):
        if self.over:
            return
        weights = {
            self.partition: 5,
            self.one_way: 3,
            self.bad_weather: 3,
            self.slow_link: 1.5,
            self.suspend: 2,
            self.crash: 2,
            self.crash_amid_a_write: 2,
            self.crash_during_a_roll: 2,
            self.crash_while_a_deal_is_owed: 1.5,
            self.power_cut: 0.5,
            self.quit: 1,
            self.move: 1,
            self.pause: 0.5,
            self.leave: 0.3,
            self.forge: 1,
        }
        (fault,) = self.rng.choices([*weights], [*weights.values()])
        node = self.rng.choice(self.nodes)
        self.world.note(fault.__name__.replace("_", " "), node.name)
        fault(node)
        self.world.after(self.rng.randint(0, 6000), self.strike)

    def heal(self):
        self.over = True
        self.network.heal()
        for node in self.nodes:
            node.crash_when, node.asleep_until_ms = None, 0
            node.resume()
            node.do(lambda peer: None)
        for node in self.nodes:
            # As with `--peer`: a machine that takes no links, or has moved, is told where to look.
            if node in self.moved or node.firewalled:
                for other in self.nodes:
                    node.do(lambda peer, address=other.address: peer.try_address(address))

    def partition(self, node):
        before = set(self.network.cut)
        others = [other for other in self.nodes if other is not node]
        self.network.partition(
            [n.name for n in [node, *self.rng.sample(others, self.rng.randrange(len(others)))]]
        )
        self._later(self._mend, self.network.cut - before)

    def one_way(self, node):
        pairs = {(node.name, other.name)[:: self.rng.choice([1, -1])] for other in self.nodes}
        self.network.cut |= pairs
        self._later(self._mend, pairs)

    def bad_weather(self, _):
        self.network.loss = self.rng.choice([0, 0.05, 0.3])
        self.network.doubling = self.rng.choice([0, 0.2])
        self.network.delay_ms = self.rng.choice([(1, 20), (1, 400), (200, 1500)])

    def slow_link(self, _):
        self.network.bits_per_second = self.rng.choice([64_000, 256_000, 1_000_000])
        self._later(setattr, self.network, "bits_per_second", None)

    def suspend(self, node):
        node.suspend(self.rng.choice(SECONDS))

    def crash(self, node):
        if node.peer:
            node.crash()
        self._later(node.resume)

    def crash_amid_a_write(self, node):
        writes = effects.Append | effects.Rewrite | effects.SaveTicket | effects.SaveCards
        self._crash_when(node, lambda todo: any(isinstance(effect, writes) for effect in todo))

    def crash_during_a_roll(self, node):
        self._crash_when(node, lambda _: node.recording and node.recording.position.roll)

    def crash_while_a_deal_is_owed(self, _):
        opener = self.nodes[0]
        self._crash_when(opener, lambda todo: any(map(_is_deal, todo)))

    def power_cut(self, _):
        for node in self.nodes:
            self.crash(node)

    def quit(self, node):
        """Only while it would keep its seat: the schedule needs everybody at the end."""
        position = node.recording and node.recording.position
        if position and not (position.finished or position.left or node.peer.match.writer.leave):
            node.quit()
            self._later(node.resume)

    def move(self, node):
        node.address = f"10.0.{self.rng.randrange(1, 250)}.{self.nodes.index(node) + 1}:7447"
        self.moved.add(node)
        if node.peer:
            node.peer.ctx.addresses = (node.address,)

    def pause(self, node):
        def press(peer):
            if peer.recording and peer.match.branch.mine in peer.recording.position.present:
                peer.match.pause(paused=not peer.match.paused)

        node.do(press)

    def leave(self, node):
        def press(peer):
            for seat in peer.view().may_leave:
                peer.match.writer.request_leave(seat)

        node.do(press)

    def forge(self, _):
        """Somebody on the path, who has the code, alters the entries that pass for a while."""
        self.promises.forging = True
        commit = re.compile(rb'(\\"reveal\\":\\"[0-9a-f]{64}\\",\\"commit\\":\\")[0-9a-f]{8}')
        self.network.meddle = lambda data: commit.sub(rb"\g<1>00000000", data)
        self.world.after(1500, setattr, self.network, "meddle", None)

    def _upset_the_vote(self, node, effect):
        """The worst moment for the network to change is just as somebody signs a carry-on."""
        if isinstance(effect, effects.SaveTicket) and effect.memory.round > self._rounds.get(
            node, 0
        ):
            self._rounds[node] = effect.memory.round
            if not self.over and self.rng.random() < 0.4:
                self.world.note("upset vote", node.name)
                self.network.cut.clear()
                self.network.delay_ms = (100, 2500)
                self.rng.choice([self.one_way, self.partition, lambda _: None])(node)

    def _crash_when(self, node, condition):
        def trigger(todo):
            if struck := condition(todo):
                self._later(node.resume)
            return struck

        node.crash_when = trigger

    def _mend(self, pairs):
        self.network.cut -= pairs

    def _later(self, action, *arguments):
        self.world.after(self.rng.choice(SECONDS), action, *arguments)


def _is_deal(effect):
    return isinstance(effect, effects.Append) and b'"cmd":"deal"' in effect.line
