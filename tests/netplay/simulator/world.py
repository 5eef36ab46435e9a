"""The clock and the network."""

import heapq
from collections import Counter
from itertools import count
from math import ceil
from random import Random

FRAMING_BYTES = 170
"""CURVE, TCP, IP and Ethernet round a message, and its acknowledgement."""


class World:
    def __init__(self, seed, trace=False):
        self.rng = Random(seed)
        self.now_ms = 0
        self.nodes = []
        self.network = Network(self)
        self.seen = Counter()
        self.watchers = []
        """Each is called with (node, effect) before the effect is carried out."""
        self._queue, self._order, self._trace = [], count(), trace

    def after(self, delay_ms, action, *arguments):
        heapq.heappush(self._queue, (self.now_ms + delay_ms, next(self._order), action, arguments))

    def run(self, for_ms, until=lambda: False):
        """Say whether `until` came true in that time."""
        end_ms = self.now_ms + for_ms
        while self._queue and self._queue[0][0] <= end_ms:
            if until():
                return True
            self.now_ms, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        self.now_ms = end_ms
        return until()

    def note(self, what, who=""):
        self.seen[what] += 1
        self.trace(who, what)

    def trace(self, who, what):
        if self._trace:
            print(f"{self.now_ms / 1000:8.3f} {who:6} {what}")


class Network:
    """Worse than TCP: every message may be lost, late, doubled or out of order.

    With `bits_per_second`, all messages take turns on one medium, as on Wi-Fi.
    """

    def __init__(self, world):
        self.world = world
        self.heal()

    def heal(self):
        self.loss = self.doubling = 0
        self.delay_ms = (5, 5)
        self.cut = set()
        """(from, to), by name."""
        self.meddle = None
        self.bits_per_second = None
        self._free_at_ms = 0

    def partition(self, group):
        names = {node.name for node in self.world.nodes}
        pairs = {(inside, outside) for inside in group for outside in names - set(group)}
        self.cut |= pairs | {(outside, inside) for inside, outside in pairs}

    def send(self, sender, link, data):
        receiver, their_link = self._other_end(sender, link)
        rng = self.world.rng
        if receiver is None or (sender.name, receiver.name) in self.cut:
            return
        if self.loss and rng.random() < self.loss:
            return
        if self.meddle:
            data = self.meddle(data)
        for _ in range(2 if self.doubling and rng.random() < self.doubling else 1):
            delay_ms = self._wait_for_medium_ms(data) + rng.randint(*self.delay_ms)
            self.world.after(delay_ms, receiver.receive, receiver.run, their_link, data)

    def _wait_for_medium_ms(self, data):
        if not self.bits_per_second:
            return 0
        now_ms, bits = self.world.now_ms, 8 * (len(data) + FRAMING_BYTES)
        self._free_at_ms = max(self._free_at_ms, now_ms) + 1000 * bits / self.bits_per_second
        return ceil(self._free_at_ms - now_ms)

    def _other_end(self, sender, link):
        nodes = self.world.nodes
        if isinstance(link, int):
            address = sender.dialled[link]
            listeners = (n for n in nodes if n.address == address and not n.firewalled)
            return next(listeners, None), f"{nodes.index(sender)} {sender.run} {link}".encode()
        index, run, number = map(int, link.split())
        dialler = nodes[index]
        return dialler if dialler.run == run and number in dialler.dialled else None, number
