"""Totals of many matches between bots, for `sideline sim` and the simulation screen."""

from collections import Counter

from attrs import define, field

from engine import Playout


@define
class Tally:
    """Running totals. A shared win counts for each winner, and `commands` leaves out chance."""

    games: int = 0
    finished: int = 0
    wins: list[int] = field(factory=list)
    draws: int = 0
    commands: int = 0
    seconds: float = 0.0
    events: dict[str, int] = field(factory=dict)

    def add(self, playout: Playout) -> None:
        self.games += 1
        self.finished += playout.finished
        self.draws += playout.finished and not playout.winners
        self.commands += playout.commands
        self.events = dict(sorted((Counter(self.events) + playout.events).items()))
        for seat in playout.winners:
            self.wins[seat] += 1
