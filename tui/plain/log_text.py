"""Print a log as lines of text. A live match and its replay use the same functions."""

from engine.text import listed
from netplay import CameBack, CarriedOn, Moment, Recording
from tui.plain.output import BOARD, Output
from tui.presentation import commentary
from tui.presentation.registry import presenter
from tui.reports import format_report, make_report

_ANNOUNCED = {CarriedOn: "carried-on", CameBack: "back"}


def tell_opening(out: Output, recording: Recording) -> None:
    header = recording.header
    out.tell(f"{presenter(header.game).title}: {listed([*header.names], 'and')}.")
    if header.options:
        out.tell(
            f"Options: {', '.join(f'{key}={value}' for key, value in header.options.items())}."
        )
    if header.hints and presenter(header.game).offers_hints(header.options):
        out.tell("Hints are on: the screens offer them, and each one taken is told.")
    if header.seeded:
        out.tell(f"The dice and the bots follow from seed {header.seed}.")


def tell_moment(out: Output, moment: Moment) -> None:
    header, names = moment.position.header, commentary.name_holders(moment)
    for event in moment.events:
        if isinstance(event, CarriedOn | CameBack):
            for seat in event.seats:
                out.announce(_ANNOUNCED[type(event)], header.names[seat])
        out.tell(*commentary.tell_event(event, moment))
        out.tell(*presenter(header.game).spell_out(event, moment.state, names))


def show_board(out: Output, moment: Moment) -> None:
    header = moment.position.header
    out.show(BOARD, presenter(header.game).picture(moment.state, header.names))


def tell_report(out: Output, recording: Recording) -> None:
    report = make_report(recording)
    out.show(BOARD, format_report(report))
    if report.result:
        out.announce("result", report.result)


def tell_replay(out: Output, recording: Recording, at: int = 0) -> None:
    """Print the whole match at once, from entry `at` to wherever the log ends."""
    tell_opening(out, recording)
    if at > 1:
        show_board(out, recording.moments[at - 1])
    for moment in recording.moments[at:]:
        tell_moment(out, moment)
    if recording.finished:
        tell_report(out, recording)
    elif not recording.damage:
        out.tell(f"The log ends at entry {recording.entries}, with the match unfinished.")
        show_board(out, recording.moments[-1])
