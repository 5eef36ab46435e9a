"""Skate, as the screens and plain mode see it.

It reports no card as `seen`. A trick is no worse for having come up last week, and a skate card
has no fingerprint that would outlast a release.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from math import prod
from typing import ClassVar

from engine import Event
from engine.skate import Card, events, features_of, in_play, phases, without_features
from engine.skate.phases import Ending
from engine.skate.state import State
from tui.games.skate import commentary, prompts
from tui.games.skate.figures import count_numbers, describe_numbers, figures
from tui.games.skate.wording import spelled
from tui.presentation.commentary import format_count, name_seats
from tui.presentation.presenter import Checklist, Figures, Names, Presenter, Statistic

BEAT_S = 0.7
_PAUSES_S: dict[type, float] = {
    events.Drew: 0.9,
    events.Rolled: 0.7,
    events.Landed: 1.0,
    events.Bailed: 0.8,
    events.RefusedTrick: 1.2,
    events.Scrapped: 1.2,
    events.GotLetter: 0.4,
    events.FinalRound: 1.2,
}
_TOPICS: dict[type, str] = {
    phases.Contradicted: "Can't be done",
    phases.Voting: "Skating for real",
    phases.Deserted: "When somebody is away",
    phases.Over: "The end",
}


class SkatePresenter(Presenter[State]):
    title = "Skate"
    tagline = "Draw a trick, add to it if you dare, and land it"
    level_options: ClassVar[Mapping[str, str]] = {"equal_turns": "on", "order": "chance"}
    has_heats = True

    def tell(self, event: Event, state: State, names: Names) -> Sequence[str]:
        return commentary.tell(event, state, names)

    def spell_out(self, event: Event, state: State, names: Names) -> Sequence[str]:
        return prompts.face(event.card, state) if isinstance(event, events.Drew) else ()

    def prompt(self, state: State, names: Names) -> Sequence[str]:
        return prompts.prompt(state, names)

    def picture(self, state: State, names: Names) -> Sequence[str]:
        return prompts.picture(state, names)

    def result(self, state: State, names: Names) -> str:
        assert isinstance(state.phase, phases.Over)
        winners, first = state.phase.winners, state.phase.winners[0]
        won = f"{name_seats(winners, names)} {'wins' if len(winners) == 1 else 'share the win'}"
        if state.phase.ending is Ending.CONCEDED:
            return f"{won}, as {names[1 - first]} concedes"
        if state.rules.letters:
            return f"{won} with {spelled(state.skaters[first].letters) or 'no letters'}"
        rivals = [score for seat, score in enumerate(state.scores) if seat not in winners]
        cards = format_count(state.score(first), "card")
        return f"{won}, {cards} to {max(rivals)}" if rivals else f"{won}, with {cards} each"

    def figures(self, events: Sequence[Event], state: State, names: Names) -> Sequence[Figures]:
        return figures(events, state, names)

    def count_numbers(self, events: Sequence[Event], seat: int) -> Mapping[str, int]:
        return count_numbers(events, seat)

    def describe_numbers(self, totals: Counter[str], matches: int) -> Sequence[Statistic]:
        return describe_numbers(totals, matches)

    def offers_hints(self, options: Mapping[str, str]) -> bool:
        return options["skating"] == "dice"

    def topic(self, state: State) -> str:
        if topic := _TOPICS.get(type(state.phase)):
            return topic
        topics = {
            "S.K.A.T.E.": state.rules.letters,
            "Locked down": state.locked,
            "The end": state.final_turns,
            "Stars and combos": state.trick and state.trick.cards[-1].star,
            "Dice": isinstance(state.phase, phases.Attempting) and not state.rules.real,
        }
        return next((topic for topic, holds in topics.items() if holds), "A turn")

    def checklist(self, options: Mapping[str, str], cards: Sequence[Card]) -> Checklist | None:
        if options["skating"] != "real":
            return None
        return Checklist(
            "What does your spot lack?",
            "Cards that need what you tick are left out of this match.",
            features_of(in_play(cards, options)),
            partial(without_features, cards),
        )

    def estimate_minutes(self, options: Mapping[str, str], people: int, bots: int) -> float:
        seats, person_s = people + bots, 20 if options["skating"] == "real" else 5
        return estimate_commands(options, seats) * (people * person_s + bots * 2) / seats / 60

    def pace(self, state: State, events: Sequence[Event]) -> float:
        return BEAT_S + sum(_PAUSES_S.get(type(event), 0) for event in events)


def estimate_commands(options: Mapping[str, str], seats: int) -> float:
    """Estimate the commands in a match. The figures are fitted to matches between bots."""
    factors = {"beginner": 0.42, "full_tilt": 2.0, "locked_down": 0.8}
    return 17 * (seats + 2) * prod(factors[key] for key in factors if options[key] == "on")
