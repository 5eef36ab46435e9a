"""Remember reviews, so that each is made once.

The cache only saves time. A file that is damaged, or that other code made, is made again.
"""

import json
from contextlib import suppress
from pathlib import Path

import cattrs

from engine.analysis import Progress
from engine.errors import NoOdds
from netplay import Recording
from netplay.frontend import RELEASE
from tui.reviews.access import check_access
from tui.reviews.chances import make_evaluator
from tui.reviews.making import make_review
from tui.reviews.review import Review
from tui.storage.held_seats import may_hold_seat
from tui.storage.paths import CannotStore, data_folder, locked, store

FORMAT = 2
"""Raise it whenever a review's fields or the wording that all games share change."""
FOLDER = "reviews"
MAX_KEPT = 200
"""Beyond so many, the oldest are deleted."""


def load_review(recording: Recording, progress: Progress = float) -> Review:
    """Return a match's review, from the cache if it is there. Raises `ReviewRefused`.

    Making one takes seconds, and `progress` is called often meanwhile.
    """
    check_access(recording)
    if review := _read_cached(recording):
        return review
    review, path = make_review(recording, progress), _find_path(recording)
    if not review.no_odds:
        with suppress(CannotStore), locked(path.with_name(FOLDER)):
            store(
                path, json.dumps({**_make_stamp(recording), "review": cattrs.unstructure(review)})
            )
            _delete_oldest(path.parent)
    return review


def find_review(recording: Recording) -> Review | None:
    """Return a match's review if one is remembered, and this user may see it."""
    return None if may_hold_seat(recording) else _read_cached(recording)


def _read_cached(recording: Recording) -> Review | None:
    damage = OSError, ValueError, RecursionError, TypeError, KeyError, cattrs.BaseValidationError
    with suppress(NoOdds, *damage):
        stored = json.loads(_find_path(recording).read_bytes())
        if all(stored[key] == value for key, value in _make_stamp(recording).items()):
            review = cattrs.structure(stored["review"], Review)
            return review if len(review.chances) == len(recording.moments) else None
    return None


def _find_path(recording: Recording) -> Path:
    return data_folder() / FOLDER / f"{recording.id}.json"


def _make_stamp(recording: Recording) -> dict[str, object]:
    version = make_evaluator(recording.moments[:1]).version
    return {"sideline_review": FORMAT, "made_by": f"{RELEASE}/{version}", "head": recording.head}


def _delete_oldest(folder: Path) -> None:
    for path in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)[MAX_KEPT:]:
        path.unlink()
