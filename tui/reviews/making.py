"""Review a recording: have the engine analyse it, and put the findings into words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from engine import Chance, Event, Holder
from engine.analysis import (
    Analysis,
    Cause,
    Decision,
    Progress,
    Swing,
    Transition,
    analyse,
    find_mistakes,
)
from engine.errors import NoOdds
from engine.evaluator import AnyEvaluator
from netplay import Left, Moment, Recording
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
    sides = tuple(reporter(header.game).sides(first, header.names))
    chances = _list_chances(analysis.swings, recording.entries)
    return Review(
        unit=evaluator.unit,
        sides=sides,
        chances=chances,
        turning_points=_find_turning_points(recording, analysis.swings, chances),
        seats=tuple(_review_seats(recording, evaluator, analysis, sides)),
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
            swung = [*steps]
            rises = [new.chances[side] - old.chances[side] for old, new in swung]
            chief = rises.index(max(rises))
            cause = swung[chief][1].cause
            gift = _tell_gift(recording, n, side) if cause is Cause.DECISION else ""
            text = gift or _tell_turn(recording, n, chief)
            points.append(TurningPoint(n, side, before[side], after[side], cause, text))
    points.sort(key=lambda point: point.before - point.after)
    return tuple(sorted(points[:MAX_TURNING_POINTS], key=lambda point: point.entry))


def _tell_turn(recording: Recording, n: int, chief: int = 0) -> str:
    """Tell entry n from its weightiest event on, or else from its transition number `chief`.

    If that leaves nothing to tell, tell the next entry.
    """
    moment = recording.moments[n]
    steps = [step.events for step in _split_entry(recording.moments[n - 1], moment)]
    events = [event for step in steps for event in step]
    lead = load_explainer(recording.game.name).find_lead(events)
    start = sum(map(len, steps[:chief])) if lead is None else lead
    told = " ".join(filter(None, _retell(events[start:], moment)))
    return told if told or n == recording.entries else _tell_turn(recording, n + 1)


def _tell_gift(recording: Recording, n: int, side: int) -> str:
    """Tell the decision of entry n and how it came out, if it was made by a rival of this side."""
    before, moment = recording.moments[n - 1 : n + 1]
    seat, explainer = before.position.actor, load_explainer(recording.game.name)
    if not isinstance(seat, int) or seat in recording.game.sides(before.state)[side]:
        return ""
    names, command = commentary.name_holders(before), next(_split_entry(before, moment)).command
    chose = f"{names[seat]} chooses to {explainer.describe(before.state, command, names)}."
    has_outcome = explainer.find_lead(moment.events) is not None
    return f"{chose} {_tell_turn(recording, n)}" if has_outcome else chose


def _retell(events: Sequence[Event], moment: Moment) -> Iterator[str]:
    explainer, names = load_explainer(moment.position.game.name), commentary.name_holders(moment)
    for event in events:
        brief = explainer.retell(event, moment.state, names)
        yield from commentary.tell_event(event, moment) if brief is None else [brief]


def _was_conceded(recording: Recording, seat: int) -> bool:
    """Say whether a concession settled the seat's result: its own, or one that ended the match."""
    return any(
        isinstance(event, Left)
        and event.holder is None
        and (event.seat == seat or moment.position.finished)
        for moment in recording.moments
        for event in moment.events
    )


def _review_seats(
    recording: Recording, evaluator: AnyEvaluator, analysis: Analysis, side_names: Sequence[str]
) -> Iterator[SeatReview]:
    sides, winners = recording.game.sides(recording.position.state), recording.winners
    costs = [sum(one.loss for one in analysis.decisions if one.seat in side) for side in sides]
    for seat, side in sorted((seat, n) for n, seats in enumerate(sides) for seat in seats):
        name, luck = recording.header.names[seat], analysis.luck[side]
        knowledge = analysis.knowledge[side] if evaluator.has_knowledge else None
        losses = [one.loss for one in analysis.decisions if one.seat == seat]
        summary = sum_up(
            name,
            seat in winners if winners and not _was_conceded(recording, seat) else None,
            evaluator.unit,
            luck=luck,
            knowledge=knowledge,
            cost=costs[side],
            rivals=[(side_names[n], cost) for n, cost in enumerate(costs) if n != side],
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
