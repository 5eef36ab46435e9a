"""Review a recording: have the engine analyse it, and put the findings into words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from engine import Chance, Holder
from engine.analysis import (
    Analysis,
    Decision,
    Progress,
    Swing,
    Transition,
    analyse,
    find_mistakes,
)
from engine.errors import NoOdds
from engine.evaluator import AnyEvaluator
from netplay import Moment, Recording
from netplay.frontend import Ordinary, find_command, rewind_chance
from tui.presentation import commentary
from tui.presentation.registry import load_explainer, reporter
from tui.reviews.chances import make_evaluator
from tui.reviews.review import Mistake, Review, SeatReview, TurningPoint
from tui.reviews.wording import sum_up

MAX_TURNING_POINTS = 5
LEAST_TURN = 0.1
"""The least rise in a side's chance of winning that makes a turning point."""


def make_review(recording: Recording, progress: Progress = float) -> Review:
    """Review a match as far as its log goes."""
    try:
        evaluator = make_evaluator(recording.moments[:1])
    except NoOdds as why:
        return Review(no_odds=str(why))
    first, header = recording.moments[0].state, recording.header
    analysis = analyse(evaluator, first, list_transitions(recording), progress)
    chances = _list_chances(analysis.swings, recording.entries)
    return Review(
        unit=evaluator.unit,
        sides=tuple(reporter(header.game).sides(first, header.names)),
        chances=chances,
        turning_points=_find_turning_points(recording, analysis.swings, chances),
        seats=tuple(_review_seats(recording, evaluator, analysis)),
        mistakes=tuple(
            _word_mistake(recording, one) for one in find_mistakes(analysis.decisions, progress)
        ),
    )


def list_transitions(recording: Recording) -> list[Transition]:
    return [step for pair in pairwise(recording.moments) for step in _split_entry(*pair)]


def _split_entry(before: Moment, moment: Moment) -> Iterator[Transition]:
    """Take an entry apart into its command, and each outcome of chance that followed."""
    position, entry = before.position, moment.entry
    if not isinstance(entry, Ordinary):
        yield Transition(moment.n, before.state, moment.state, moment.events)
        return
    state, events = rewind_chance(position, moment)
    if not isinstance(position.actor, Chance):
        command = None if _is_stand_in_to_act(before) else find_command(position, entry)
        yield Transition(moment.n, before.state, state, events, command)
    for outcome in entry.chance:
        after, events = position.game.resolve(state, outcome)
        yield Transition(moment.n, state, after, events, by_chance=True)
        state = after


def _is_stand_in_to_act(moment: Moment) -> bool:
    position, seat = moment.position, moment.position.actor
    return isinstance(seat, int) and (
        position.holders[seat] is Holder.BOT and not position.header.seats[seat].bot
    )


def _list_chances(swings: Sequence[Swing], entries: int) -> tuple[tuple[float, ...], ...]:
    latest = {swing.entry: swing.chances for swing in swings}
    chances: list[tuple[float, ...]] = []
    for n in range(entries + 1):
        chances.append(tuple(latest[n]) if n in latest else chances[-1])
    return tuple(chances)


def _find_turning_points(
    recording: Recording, swings: Sequence[Swing], chances: Sequence[Sequence[float]]
) -> tuple[TurningPoint, ...]:
    """Pick the entries at which some side's chance rose most."""
    points = []
    for n, steps in groupby(pairwise(swings), key=lambda pair: pair[1].entry):
        before, after = chances[n - 1], chances[n]
        side = max(range(len(after)), key=lambda side: after[side] - before[side])
        if after[side] - before[side] >= LEAST_TURN:
            rises = [(new.chances[side] - old.chances[side], new.cause) for old, new in steps]
            text = _tell_entry(recording, n)
            points.append(TurningPoint(n, side, before[side], after[side], max(rises)[1], text))
    points.sort(key=lambda point: point.before - point.after)
    return tuple(sorted(points[:MAX_TURNING_POINTS], key=lambda point: point.entry))


def _tell_entry(recording: Recording, n: int) -> str:
    """Give an entry's commentary or, if it has none, that of the next one that has."""
    told = (" ".join(filter(None, _retell(moment))) for moment in recording.moments[n:])
    return next(filter(None, told), "")


def _retell(moment: Moment) -> Iterator[str]:
    explainer, names = load_explainer(moment.position.game.name), commentary.name_holders(moment)
    for event in moment.events:
        brief = explainer.retell(event, names)
        yield from commentary.tell_event(event, moment) if brief is None else [brief]


def _review_seats(
    recording: Recording, evaluator: AnyEvaluator, analysis: Analysis
) -> Iterator[SeatReview]:
    sides, winners = recording.game.sides(recording.position.state), recording.winners
    costs = [sum(one.loss for one in analysis.decisions if one.seat in side) for side in sides]
    for seat, side in sorted((seat, n) for n, seats in enumerate(sides) for seat in seats):
        name, luck = recording.header.names[seat], analysis.luck[side]
        knowledge = analysis.knowledge[side] if evaluator.has_knowledge else None
        losses = [one.loss for one in analysis.decisions if one.seat == seat]
        summary = sum_up(
            name,
            seat in winners if winners else None,
            evaluator.unit,
            luck=luck,
            knowledge=knowledge,
            cost=costs[side],
            rivals_cost=fmean(costs[:side] + costs[side + 1 :]),
        )
        yield SeatReview(seat, side, name, luck, knowledge, len(losses), sum(losses, 0.0), summary)


def _word_mistake(recording: Recording, decision: Decision) -> Mistake:
    explainer = load_explainer(recording.game.name)
    names = commentary.name_holders(recording.moments[decision.entry - 1])
    assert decision.grade
    return Mistake(
        entry=decision.entry,
        seat=decision.seat,
        grade=decision.grade,
        loss=decision.loss,
        played=str(decision.played),
        best=str(decision.best),
        played_words=explainer.describe(decision.state, decision.played, names),
        best_words=explainer.describe(decision.state, decision.best, names),
        reason=explainer.explain(decision, names),
    )
