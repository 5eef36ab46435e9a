"""The design's four promises, checked on every effect of every peer, by code of their own."""

import json
from functools import lru_cache

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from engine.trivia.events import DeckChanged, Withdrawn
from netplay import Appended, CameBack, Failed, Rewound, Split, Warned
from netplay.log.entries import CarryOn, read_entry
from netplay.protocol.core import effects, messages


class Promises:
    def __init__(self, world, players):
        self.world, self.players = world, players
        self.forging = False
        self._successors, self._moments, self._proposers = {}, {}, {}
        self._kept = {}
        self._owed_notice = set()
        world.watchers.append(self.check)

    def check(self, node, effect):
        match effect:
            case effects.Send(data=data):
                self._only_what_is_on_the_disk_is_sent(node, data)
            case effects.Append(line=line, sync=True):
                self._kept.setdefault(node, set()).add(line)
            case effects.Rewrite(lines, abandoned):
                self._a_line_ends_early_only_by_a_carry_on(node, lines, abandoned)
                self._nothing_vanishes(node, [lines, abandoned])
            case Appended(moment):
                assert (node, node.run) not in self._owed_notice, (
                    "promise 4: entries were left out untold"
                )
                self._peers_on_one_line_agree(node, moment)
            case Rewound():
                self._owed_notice.discard((node, node.run))
                self.world.note("switch", node.name)
            case Split():
                self.world.trace(node.name, effect)
            case Warned(text):
                expected = self.forging and "signature does not match" in text
                assert expected, f"{node.name} suspects an honest peer: {text}"
            case Failed(error):
                raise AssertionError(f"{node.name} failed: {error}")

    def _peers_on_one_line_agree(self, node, moment):
        entry, position = moment.entry, moment.position
        known = self._moments.setdefault(position.head, moment)
        assert (known.line, known.state) == (moment.line, moment.state), "promise 1: two states"
        if known is not moment:
            return
        self.world.trace(node.name, moment.line.partition(b',"prev"')[0].decode())
        if isinstance(entry, CarryOn):
            self._everyone_present_signed(moment)
            self.world.note("carry-on")
        else:
            successor = self._successors.setdefault(entry.prev, position.head)
            assert successor == position.head, "promise 1: two entries for one position"
        if any(isinstance(event, CameBack) for event in moment.events):
            self.world.note("return")
        if DeckChanged(1) in moment.events:
            self.world.note("spare deck")
        if any(isinstance(event, Withdrawn) for event in moment.events):
            self.world.note("withdrawn question")

    def _everyone_present_signed(self, moment):
        header = moment.position.header
        body, _, joined = moment.line.rpartition(b',"sig":"')
        signatures = [
            bytes.fromhex(joined[n : n + 128].decode()) for n in range(0, len(joined) - 2, 128)
        ]
        for peer in moment.position.present:
            key = header.peers[peer].key
            assert any(_signs(key, body, s) for s in signatures), (
                "promise 2: a signature is missing"
            )
            player = next(p for p in self.players if p.node.identity.key == key)
            seats = {seat for away in moment.entry.away for seat in header.seats_of(away)}
            automatic = player.node.manner.get("carry_on_after_ms") is not None
            assert automatic or seats <= player.agreed, "promise 2: signed without consent"

    def _a_line_ends_early_only_by_a_carry_on(self, node, lines, abandoned):
        if abandoned:
            new = set(lines) - set(abandoned)
            following = node.recording.header.peer_with(node.identity.key) is None
            assert following or any(b'"cmd":"carry-on"' in line for line in new), "promise 2"
            last = self._moments.get(read_entry(abandoned[-1]).hash)
            assert not (last and last.position.finished), "promise 3: a finished line was given up"
            self._owed_notice.add((node, node.run))

    def _nothing_vanishes(self, node, files):
        kept = {line for lines in [*files, *node.disk.side_files] for line in lines}
        assert self._kept.get(node, set()) <= kept, "promise 4: an entry vanished"

    def _only_what_is_on_the_disk_is_sent(self, node, data):
        """Or a crash could make the peer contradict itself."""
        disk, key = node.disk, node.identity.key
        if data.startswith(b'{"type":"entries"') and disk.synced < len(disk.log):
            mine = node.recording.header.peer_with(key)
            for line in disk.log[disk.synced :].splitlines():
                own = json.loads(line).get("by", "nobody") == mine
                assert not (own and line.decode() in json.loads(data)["lines"]), (
                    "sent before synced"
                )
        elif b'\\"vote\\"' in data and (vote := _vote_in(data)) and vote[0] == key:
            assert json.loads(disk.ticket).get("round", 0) >= vote[1].round, "voted before saving"
            self._count_rivals(node, vote[1])

    def _count_rivals(self, node, entry):
        """Two peers propose different carry-ons on one predecessor, each needing the other."""
        proposers = self._proposers.setdefault(entry.prev, {})
        mine = node.recording.header.peer_with(node.identity.key)
        if entry not in proposers:
            others = [(rival, by) for rival, by in proposers.items() if by != mine]
            if any(by not in entry.away and mine not in rival.away for rival, by in others):
                self.world.note("rival proposals", node.name)
            proposers[entry] = mine

    def at_the_end(self):
        """Promise 3: one line, or a split that everybody has been told of."""
        nodes = [player.node for player in self.players]
        for node in nodes:
            self._nothing_vanishes(node, [node.disk.log.splitlines()])
        if len({node.recording.head for node in nodes}) > 1:
            self.world.note("split")
            for node in nodes:
                assert node.told(Split), f"promise 3: {node.name} was not told of the split"


@lru_cache(maxsize=64)
def _vote_in(data):
    signed = messages.read_message(data)
    vote = messages.read_payload(signed).vote
    return vote and (signed.key, vote.entry)


def _signs(key, body, signature):
    try:
        VerifyKey(bytes.fromhex(key)).verify(body, signature)
    except BadSignatureError:
        return False
    return True
