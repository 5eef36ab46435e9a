"""A review as lines of text, and as JSON."""

from collections.abc import Iterator

from attrs import asdict

from engine.text import listed
from netplay import Recording
from tui.presentation.commentary import format_count, format_percent, name_holders, tell_result
from tui.presentation.registry import presenter
from tui.reviews.review import Mistake, Review, SeatReview
from tui.reviews.wording import format_amount

CHART_WIDTH = 50


def format_review(review: Review, recording: Recording) -> Iterator[str]:
    header = recording.header
    yield f"Review of {presenter(header.game).title}: {listed([*header.names], 'and')}"
    if recording.finished:
        yield tell_result(recording)
    else:
        yield f"The log goes as far as entry {recording.entries}, with the match unfinished."
    if review.no_odds:
        yield review.no_odds
        return
    yield "Chance of winning through the match, in tenths from 0 to 9:"
    yield from _format_chart(review)
    if review.turning_points:
        yield "Turning points:"
    for point in review.turning_points:
        rise = f"from {format_percent(point.before)} to {format_percent(point.after)}"
        yield f"  Entry {point.entry}, {review.sides[point.side]} {rise}: {point.text}"
    yield "Luck and decisions:"
    for seat in review.seats:
        yield f"  {seat.summary}"
        yield f"    {_format_numbers(review, seat)}"
    yield "Worst decisions:" if review.mistakes else "No decision was clearly a mistake."
    for mistake in review.mistakes:
        yield from _format_mistake(review, mistake, recording)


def _format_chart(review: Review) -> Iterator[str]:
    last, width = len(review.chances) - 1, min(CHART_WIDTH, len(review.chances))
    columns = [review.chances[n * last // max(1, width - 1)] for n in range(width)]
    for side, name in enumerate(review.sides):
        tenths = "".join(str(min(int(10 * one[side]), 9)) for one in columns)
        yield f"  {tenths} {name} {format_percent(columns[-1][side])}"


def _format_numbers(review: Review, seat: SeatReview) -> str:
    if not seat.decisions:
        return "No decision was theirs to make."
    mean = format_amount(seat.loss, review.unit)
    return f"{format_count(seat.decisions, 'decision')}, with a mean loss of {mean}."


def _format_mistake(review: Review, mistake: Mistake, recording: Recording) -> Iterator[str]:
    name = name_holders(recording.moments[mistake.entry - 1])[mistake.seat]
    loss = format_amount(mistake.loss, review.unit)
    yield f"  Entry {mistake.entry}, {name}'s {mistake.grade}, which cost {loss}"
    yield f"    Played: {mistake.played_words}. Better: {mistake.best_words}."
    yield f"    {mistake.reason}"


def convert_to_json(review: Review) -> dict[str, object]:
    seats = [{**asdict(seat), "loss": seat.loss} for seat in review.seats]
    return {**asdict(review), "seats": seats, "no_odds": review.no_odds or None}
