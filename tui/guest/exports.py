"""A guest's exports: keeping one to be fetched, and plain mode's word `export`.

The screens' own dialogs are in `tui.screens.export`.
"""

import asyncio
import threading
from collections.abc import Callable, Sequence
from functools import partial

from engine import Refused
from netplay import Recording, read_log
from tui.guest import shares
from tui.guest.party import PartyLink
from tui.library.catalogue import Catalogue, StoredMatch
from tui.plain.output import BOARD, Output
from tui.reports import Outline
from tui.server import downloads, limits
from tui.storage.paths import CannotStore, data_folder, party_matches
from tui.system.priority import run_in_background

MAX_LISTED = 20
_PROGRESS_STEPS = 4
_USAGE = "export and a match's number for its web page; add highlights for those alone, or log"


def offer_download(link: PartyLink, data: bytes, name: str) -> tuple[str, str]:
    """Keep a file for this guest, and return the lines that fetch it. Raises `CannotStore`."""
    if why := shares.explain_full_disk():
        raise CannotStore(why)
    token = downloads.store_download(data_folder().name, data)
    link.send(exports=(*link.sent.exports, (token, name))[-limits.MAX_DOWNLOADS_PER_GUEST :])
    return downloads.format_fetch_lines(link.party.ssh, token, name)


async def export_in_words(words: Sequence[str], link: PartyLink, out: Output) -> None:
    """List the party's matches, or export the one that the words name. Raises `Refused`."""
    matches = await run_in_background(_number_matches)
    match words:
        case []:
            rows = [f"{n}: {_describe(match)}" for n, match in matches.items()][-MAX_LISTED:]
            out.show(BOARD, [*rows, f"Type {_USAGE}."] if rows else ["No match has finished yet."])
        case [number, *part] if number in matches and part in ([], ["highlights"], ["log"]):
            out.tell(f"Exporting {_describe(matches[number])}.")
            recording = await run_in_background(read_log, matches[number].log)
            data, ending = await _make_file(recording, "".join(part), out)
            lines = offer_download(link, data, downloads.name_download(recording) + ending)
            for where, line in zip(("On your own machine:", "On Windows:"), lines, strict=True):
                out.tell(where)
                out.announce("ssh", line)
        case _:
            raise Refused(f"type export for the list, or {_USAGE}")


def _number_matches() -> dict[str, StoredMatch]:
    """Number the finished matches, the oldest first."""
    catalogue = Catalogue([party_matches()])
    catalogue.scan()
    finished = [match for match in reversed(catalogue.matches()) if match.summary.result]
    return {str(number): match for number, match in enumerate(finished, 1)}


def _describe(match: StoredMatch) -> str:
    players = ", ".join(entrant.name for entrant in match.summary.entrants)
    return f"{match.summary.game}, {players}. {match.summary.result}"


async def _make_file(recording: Recording, part: str, out: Output) -> tuple[bytes, str]:
    """Return a file's bytes, and the end of its name."""
    if part == "log":
        if not downloads.may_take_log(recording):
            raise Refused("this log holds cards that were never asked, so only its page is offered")
        return recording.data, ".jsonl"
    loop, stopped, pages = asyncio.get_running_loop(), threading.Event(), list[bytes]()
    tell = partial(loop.call_soon_threadsafe, out.tell)

    def paint(rest: Callable[[], None]) -> None:
        from tui import export  # It loads Textual, which a plain guest otherwise does without.

        excerpt = (export.pick_highlights if part else export.pick_stretch)(Outline(recording))
        if not excerpt.entries:
            raise Refused("this match has no highlights")
        told = -1

        def note_progress(done: float) -> None:
            nonlocal told
            if stopped.is_set():
                raise asyncio.CancelledError
            rest()
            if told < (step := int(done * _PROGRESS_STEPS)) < _PROGRESS_STEPS:
                told = step
                tell(f"Painting the frames: {step / _PROGRESS_STEPS:.0%}")

        pages.append(export.export(excerpt, export.ExportFormat.PAGE, note_progress))

    try:
        await asyncio.to_thread(shares.run_below_play, paint)
    finally:
        stopped.set()
    return pages[0], "-best.html" if part else ".html"
