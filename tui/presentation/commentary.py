"""Wording for entries and notices. The screens and plain mode say the same things.

Every line is plain text that may start with somebody's name or card: never read it as markup.
"""

from collections.abc import Sequence
from fractions import Fraction

from engine import Event, Holder
from engine.text import listed
from netplay import (
    CameBack,
    CarriedOn,
    Chat,
    Failed,
    Hinted,
    Left,
    Moment,
    Notice,
    Paused,
    Recording,
    Returned,
    Rewound,
    Split,
    View,
    Warned,
    WentAway,
)
from netplay.frontend import Absence, Handover, Lobby
from tui.presentation.registry import presenter
from tui.storage.paths import hide_host_paths


def tell(moment: Moment) -> list[str]:
    """Word the commentary on one entry of a log. Many entries have none."""
    return [line for event in moment.events for line in tell_event(event, moment)]


def tell_event(event: Event, moment: Moment) -> Sequence[str]:
    names = moment.position.header.names
    match event:
        case CarriedOn(seats, holder):
            return [f"The table carries on without {name_seats(seats, names)}. {_stand_in(holder)}"]
        case CameBack(seats):
            return [
                f"{name_seats(seats, names)} {'is' if len(seats) == 1 else 'are'} "
                "back in the match."
            ]
        case Hinted(seat):
            return [f"{names[seat]} takes a hint."]
        case Left(seat, holder):
            return [f"{names[seat]} leaves the match. {_stand_in(holder)}".strip()]
        case _:
            told_by = presenter(moment.position.game.name)
            return told_by.tell(event, moment.state, name_holders(moment))


def name_holders(moment: Moment) -> tuple[str, ...]:
    """Name who plays each seat at a moment, so that a stand-in's deeds are not its person's."""
    header, holders = moment.position.header, moment.position.holders
    conceded = [e.seat for e in moment.events if isinstance(e, Left) and e.holder is None]
    return tuple(
        seat.name if holder is not Holder.BOT or seat.bot or n in conceded else f"{seat.name}'s bot"
        for n, (seat, holder) in enumerate(zip(header.seats, holders, strict=True))
    )


def tell_result(recording: Recording) -> str:
    """Say in a line how a finished match ended."""
    last = recording.moments[-1]
    return presenter(recording.game.name).result(last.state, name_holders(last))


def tell_replay_end(recording: Recording, last: int) -> str:
    return f"The replay ends at entry {last} of {recording.entries}."


def name_speaker(chat: Chat) -> str:
    return f"{chat.name} (watching)" if chat.spectator else chat.name


def tell_absence(absence: Absence) -> str:
    return f"{absence.name} {absence.why.value}."


def tell_handover(handover: Handover) -> list[str]:
    """Say how the ending came here, and how it stands with those who are being handed it."""
    waiting, handed, apart = (
        listed([*names], "and")
        for names in (handover.waiting_for, handover.handed_to, handover.apart)
    )
    lines = (
        handover.giver and f"The match ended without you. Its ending came from {handover.giver}.",
        handed and f"Handed the ending to {handed}.",
        apart and f"Sent the ending to {apart}, who went on separately. Both are kept.",
        waiting and f"Waiting for {waiting} to resume, to hand them the ending.",
    )
    return [line for line in lines if line]


def tell_deck_at_stake(view: View) -> str | None:
    """Say what carrying on would do to the cards, if those who are away are their last dealers."""
    if not view.loses_deck:
        return None
    if view.has_spare:
        return "Nobody else has these cards, so the built-in deck would take their place."
    return "Nobody else has these cards, so the next one would have to wait for them."


def tell_who_brought(lobby: Lobby) -> str | None:
    return f"Questions brought by {lobby.brought_by}" if lobby.brought_by else None


def tell_notice(notice: Notice) -> str | None:
    """Word a notice. `Changed` needs no words, and `Appended` has `tell`."""
    match notice:
        case WentAway(absence):
            return tell_absence(absence)
        case Returned(name):
            return f"{name} is here again."
        case Split(names, finished=True):
            return (
                f"{listed([*names], 'and')} finished this match without you. That ending is kept"
                " beside your log: if you finish yours too, the library shows a split."
            )
        case Split(names):
            others = listed([*names], "and")
            return f"The table has split: {others} went on separately. Both logs stay valid."
        case Paused(name, paused):
            return f"{name} {'pauses the match' if paused else 'restarts the match'}."
        case Rewound():
            return _rewound(notice)
        case Chat():
            return f"{name_speaker(notice)}: {notice.text}"
        case Warned(text):
            return add_full_stop(text)
        case Failed(error):
            return add_full_stop(str(error))
        case _:
            return None


def name_seats(seats: Sequence[int], names: Sequence[str]) -> str:
    return listed([names[seat] for seat in seats], "and")


def format_count(number: int, one: str, many: str | None = None) -> str:
    """Write a number with its noun: '1 space', '2 spaces'."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def format_percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage. Only what is certain reads as 0% or 100%."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def format_minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def format_duration(minutes: float) -> str:
    """Write an estimate no more exactly than it is known: 'about 25 minutes', 'about 2½ hours'."""
    if minutes >= 105:
        halves = round(minutes / 30)
        return f"about {halves // 2}{'½' * (halves % 2)} hours"
    rounded = 5 * round(minutes / 5) if minutes > 10 else max(1, round(minutes))
    return f"about {format_count(rounded, 'minute')}"


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def add_full_stop(text: str) -> str:
    """End a message with a full stop. Its first letter is left alone: it may be a name's."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _stand_in(holder: Holder | None) -> str:
    return {Holder.BOT: "A bot takes over.", None: ""}.get(holder, "Their turns are skipped.")


def _rewound(notice: Rewound) -> str:
    dropped = format_count(notice.dropped, "entry", "entries")
    yours = f", {notice.own} of them yours" if notice.own else ""
    kept = f" They are kept in {hide_host_paths(notice.kept_in)}" if notice.kept_in else ""
    return f"The others carried on from entry {notice.n}, which leaves out {dropped}{yours}.{kept}"
