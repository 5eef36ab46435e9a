"""A match's protocol state, as its people see it."""

from typing import TYPE_CHECKING

from netplay.log import seating
from netplay.model.view import Stage, View

if TYPE_CHECKING:
    from netplay.protocol.match.match import Match


def view_of(match: "Match") -> View:
    line, header, heard = match.line, match.line.header, match.presence.heard
    mine, finished = line.mine, line.position.finished
    away, may_leave = match.absences.why, match.writing.may_leave
    rematch = [peer for peer, status in sorted(heard.items()) if status.wants_rematch]
    rematch += [mine] if match.heartbeat.wants_rematch and mine is not None else []
    agreeing = [peer for peer in sorted(heard) if away.keys() <= set(heard[peer].consent)]
    watching = sum(max(status.watching, 0) for status in heard.values())
    return View(
        stage=Stage.MATCH,
        opener=mine == 0,
        spectator=mine is None,
        seats=() if mine is None else header.seats_of(mine),
        to_act=match.to_act,
        waited_ms=match.stopwatch.so_far_ms,
        ticking=match.stopwatch.running and not finished,
        paused_by=header.name_of(match.stopwatch.pause.by) if match.paused else None,
        away=tuple(map(match.absences.of, away)),
        agreed=bool(away) and away.keys() <= set(match.carrying_on.consent),
        agreeing=tuple(header.name_of(peer) for peer in agreeing if away),
        undecided=tuple(map(header.name_of, match.carrying_on.undecided)),
        out=match.writing.out is not None and not finished,
        returning=match.writing.back is not None,
        may_leave=may_leave,
        concedes=tuple(seat for seat in may_leave if seating.concedes(line.position, seat)),
        reached=match.reached,
        catching_up=match.fetching.catching_up,
        watching=max(watching, 1) if mine is None else watching + match.heartbeat.watching,
        rematch=tuple(map(header.name_of, rematch)),
    )
