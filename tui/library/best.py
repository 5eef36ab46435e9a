"""Best of the night: the most unlikely and decisive clips across an evening's matches."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from attrs import frozen

from tui.library.catalogue import StoredMatch
from tui.library.standings import BREAK
from tui.reports import Clip

M = TypeVar("M", bound=Hashable)

REEL_LENGTH = 10
REPEAT_WEIGHT = 0.75
"""Each further clip of one match counts this much of the last, so that no match fills the reel."""


@frozen
class StoredClip:
    """A clip, and the log that it is in."""

    log: Path
    clip: Clip


def rank_clips(matches: Iterable[tuple[M, Iterable[Clip]]]) -> list[tuple[M, Clip]]:
    """Pick a reel from each match's best clips, and put the best of all first."""
    taken: Counter[M] = Counter()
    weighed = []
    for match, clips in matches:
        for clip in sorted(clips, key=lambda clip: -clip.drama):
            weighed.append((clip.drama * REPEAT_WEIGHT ** taken[match], match, clip))
            taken[match] += 1
    weighed.sort(key=lambda one: -one[0])
    return [(match, clip) for _, match, clip in weighed[:REEL_LENGTH]]


def pick_best_of(night: Iterable[StoredMatch]) -> list[StoredClip]:
    """Pick the reel of these matches, best first. An ending that does not count is left out."""
    found = ((match.log, match.summary.clips) for match in night if match.counts)
    return [StoredClip(log, clip) for log, clip in rank_clips(found)]


def find_night(matches: Sequence[StoredMatch], one: StoredMatch) -> list[StoredMatch]:
    """List the matches of the evening in which `one` was played: a `BREAK` ends an evening."""
    times = sorted({one.when, *(match.when for match in matches)})
    breaks = [(last, first) for last, first in pairwise(times) if first - last > BREAK]
    start = max((first for _, first in breaks if first <= one.when), default=times[0])
    end = min((last for last, _ in breaks if last >= one.when), default=times[-1])
    return [match for match in matches if start <= match.when <= end]
