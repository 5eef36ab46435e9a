"""Print a log as lines of text. A live match and its replay use the same functions."""

from engine.text import listed
from netplay import CameBack, CarriedOn, Moment, Recording
from tui.plain.output import BOARD, Output
from tui.presentation import commentary
from tui.presentation.registry import presenter
from tui.reports import Outline, format_report, make_report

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


def tell_replay(out: Output, recording: Recording, at: int = 0, to: int | None = None) -> None:
    """Print a match at once, from entry `at` to entry `to`, or to wherever the log ends."""
    last = recording.entries if to is None else to
    tell_opening(out, recording)
    if at > 1:
        show_board(out, recording.moments[at - 1])
    for moment in recording.moments[at : last + 1]:
        tell_moment(out, moment)
    if last < recording.entries:
        out.tell(commentary.tell_replay_end(recording, last))
        show_board(out, recording.moments[last])
    elif recording.finished:
        tell_report(out, recording)
    elif not recording.damage:
        out.tell(f"The log ends at entry {recording.entries}, with the match unfinished.")
        show_board(out, recording.moments[-1])


def tell_highlights(out: Output, recording: Recording, at: int = 0, to: int | None = None) -> None:
    """Print each clip that ends from entry `at` to entry `to`, from its build-up to its outcome."""
    last = recording.entries if to is None else to
    reel = Outline(recording).cut_reel(at, last)
    tell_opening(out, recording)
    if not reel:
        out.tell("There are no highlights.")
    for number, clip in enumerate(reel, 1):
        entries = f"entries {clip.start + 1} to {clip.end}"
        out.tell(f"Highlight {number} of {len(reel)}, {clip.when} ({entries}):")
        for moment in recording.moments[clip.start + 1 : clip.end + 1]:
            tell_moment(out, moment)
    if recording.finished and last == recording.entries:
        out.announce("result", commentary.tell_result(recording))
