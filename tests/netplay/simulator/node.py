"""One machine: a peer, its disk, and the shell between them."""

import json
from random import Random

from netplay import Failed, codec
from netplay.keys import Identity
from netplay.log.recording import read_recording
from netplay.protocol.core import effects
from netplay.protocol.core.context import PeerContext
from netplay.protocol.peer import Peer


class Disk:
    """What lies beyond `synced` may not survive a crash."""

    def __init__(self):
        self.log, self.synced = b"", 0
        self.side_files, self.other_endings, self.ticket = [], [], None
        self.cards = ()

    def carry_out(self, effect):
        match effect:
            case effects.Append(line, sync):
                self.log += line + b"\n"
                self.synced = len(self.log) if sync else self.synced
            case effects.Rewrite(lines, abandoned):
                self.side_files += [abandoned] if abandoned else []
                self.log = b"".join(line + b"\n" for line in lines)
                self.synced = len(self.log)
            case effects.SaveTicket(memory):
                self.ticket = codec.encode(memory)
            case effects.SaveCards(decks):
                self.cards = decks
            case effects.DeleteTicket() | effects.RetireTicket():
                self.ticket, self.cards = None, ()
            case effects.KeepOtherEnding(lines=lines):
                self.other_endings.append(lines)

    def lose_power(self, rng):
        """Say whether a line was torn."""
        self.log = self.log[: rng.choice([self.synced, rng.randint(self.synced, len(self.log))])]
        return not self.log.endswith(b"\n") and bool(self.log)


class Node:
    def __init__(self, world, name, release="test", **manner):
        self.world, self.name, self.release, self.manner = world, name, release, manner
        self.identity = Identity(world.rng.randbytes(32))
        self.address = f"10.0.0.{len(world.nodes) + 1}:7447"
        self.disk, self.notices = Disk(), []
        self.firewalled = False
        self.crash_when = None
        """Given the effects at hand, says whether the power fails part of the way through them."""
        self.on_change = lambda: None
        self.run, self.asleep_until_ms = 0, 0
        world.nodes.append(self)
        self._boot()

    @property
    def recording(self):
        return self.peer.recording if self.peer else None

    def told(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    def do(self, action):
        if self.peer is None or self.world.now_ms < self.asleep_until_ms:
            return
        self.peer.set_time(self.world.now_ms)
        action(self.peer)
        todo = self.peer.drain()
        if self.crash_when and self.crash_when(todo):
            self._crash_amid(todo)
            return
        self._carry_out(todo)
        if self.peer:
            self._set_timer()
            self.on_change()

    def receive(self, run, link, data):
        if self.world.now_ms < self.asleep_until_ms:
            self.world.after(
                self.asleep_until_ms - self.world.now_ms, self.receive, run, link, data
            )
        elif run == self.run:
            self.do(lambda peer: peer.receive(link, data))

    def suspend(self, for_ms):
        self.asleep_until_ms = self.world.now_ms + for_ms
        self.world.after(for_ms, self.do, lambda peer: None)

    def crash(self):
        if self.recording and self.recording.position.roll:
            self.world.note("crash during a pending roll", self.name)
        if self.disk.lose_power(self.world.rng):
            self.world.note("torn write", self.name)
        self._halt()

    def quit(self):
        self._carry_out(self.peer.goodbye())
        self.disk.synced = len(self.disk.log)
        self._halt()

    def resume(self):
        if self.peer or self.disk.ticket is None:
            return
        recording = read_recording(self.disk.log) if self.disk.log else None
        if recording:
            assert recording.damage is None, recording.damage
            self.disk.carry_out(effects.Rewrite(tuple(m.line for m in recording.moments)))
        self._boot()
        self.asleep_until_ms = 0
        self.peer.ctx.decks.restore(json.loads(self.disk.ticket)["game"], self.disk.cards)
        self.do(
            lambda peer: peer.resume(codec.decode(self.disk.ticket, effects.ResumeState), recording)
        )

    def _boot(self):
        rng = Random(self.world.rng.random())
        me = PeerContext(
            self.identity, self.release, rng, lambda: "2026-01-01T12:00:00Z", **self.manner
        )
        me.addresses = (self.address,)
        self.peer, self.dialled, self._wake_ms = Peer(me), {}, None

    def _halt(self):
        self.peer, self.crash_when, self.asleep_until_ms, self.dialled = None, None, 0, {}
        self.run += 1

    def _crash_amid(self, todo):
        done = self.world.rng.randint(0, len(todo))
        self._carry_out(todo[:done])
        if done < len(todo) and isinstance(cut := todo[done], effects.Append):
            self.disk.log += cut.line[: self.world.rng.randrange(len(cut.line))]
        self.crash()

    def _carry_out(self, todo):
        for effect in todo:
            for watcher in self.world.watchers:
                watcher(self, effect)
            match effect:
                case effects.Send(link, data):
                    self.world.network.send(self, link, data)
                case effects.Dial(link, address):
                    self.dialled[link] = address
                case effects.HangUp(link):
                    del self.dialled[link]
                case (
                    effects.Append()
                    | effects.Rewrite()
                    | effects.SaveTicket()
                    | effects.SaveCards()
                    | effects.DeleteTicket()
                    | effects.RetireTicket()
                    | effects.KeepOtherEnding()
                ):
                    self.disk.carry_out(effect)
                case _:
                    self.notices.append(effect)
        if any(isinstance(effect, Failed) for effect in todo):
            self._halt()

    def _set_timer(self):
        wake_ms = self.world.now_ms + self.peer.wake_in_ms
        if self._wake_ms is None or not self.world.now_ms < self._wake_ms <= wake_ms:
            self._wake_ms = wake_ms
            self.world.after(wake_ms - self.world.now_ms, self._wake, self.run, wake_ms)

    def _wake(self, run, wake_ms):
        if (run, wake_ms) == (self.run, self._wake_ms):
            self.do(lambda peer: None)
