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
from tui.storage.paths import CannotStore, data_folder, locked, store

FORMAT = 1
FOLDER = "reviews"
MAX_KEPT = 200
"""Beyond so many, the oldest are deleted."""


def load_review(recording: Recording, progress: Progress = float) -> Review:
    """Return a match's review, from the cache if it is there. Raises `ReviewRefused`.

    Making one takes seconds, and `progress` is called often meanwhile.
    """
    check_access(recording)
    try:
        version = make_evaluator(recording.moments[:1]).version
    except NoOdds as why:
        return Review(no_odds=str(why))
    path = data_folder() / FOLDER / f"{recording.id}.json"
    stamp = {"sideline_review": FORMAT, "made_by": f"{RELEASE}/{version}", "head": recording.head}
    with suppress(
        OSError, ValueError, RecursionError, TypeError, KeyError, cattrs.BaseValidationError
    ):
        stored = json.loads(path.read_bytes())
        if all(stored[key] == value for key, value in stamp.items()):
            return cattrs.structure(stored["review"], Review)
    review = make_review(recording, progress)
    with suppress(CannotStore), locked(path.with_name(FOLDER)):
        store(path, json.dumps({**stamp, "review": cattrs.unstructure(review)}))
        _delete_oldest(path.parent)
    return review


def _delete_oldest(folder: Path) -> None:
    for path in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)[MAX_KEPT:]:
        path.unlink()
