"""The formats of an export."""

from enum import Enum
from pathlib import Path

from tui.export.cast import make_cast
from tui.export.excerpt import Excerpt
from tui.export.film import Progress
from tui.export.page import make_page
from tui.storage.paths import CannotStore


class ExportFormat(Enum):
    """Each value is the ending of a file's name."""

    PAGE = ".html"
    CAST = ".cast"

    @classmethod
    def of(cls, path: Path) -> "ExportFormat":
        """Tell the format from a file's name. Raises `CannotStore`."""
        ending = path.suffix.lower()
        try:
            return cls.PAGE if ending == ".htm" else cls(ending)
        except ValueError:
            advice = ".html for a web page, or .cast for an asciicast"
            raise CannotStore(f"end the file's name in {advice}") from None


def export(excerpt: Excerpt, kind: ExportFormat, progress: Progress = lambda _: None) -> bytes:
    return (make_page if kind is ExportFormat.PAGE else make_cast)(excerpt, progress)
