"""The formats of an export, and writing one to a file that does not exist yet."""

import os
from enum import Enum
from pathlib import Path

from netplay.frontend import describe_os_error
from tui.export.cast import make_cast
from tui.export.excerpt import Excerpt
from tui.export.film import Progress
from tui.export.page import make_page


class CannotExport(Exception):
    """An export was not written, and no file has changed. The text is for a player."""


class Format(Enum):
    """Each value is the ending of a file's name."""

    PAGE = ".html"
    CAST = ".cast"

    @classmethod
    def of(cls, path: Path) -> "Format":
        """Tell the format from a file's name. Raises `CannotExport`."""
        ending = path.suffix.lower()
        try:
            return cls.PAGE if ending == ".htm" else cls(ending)
        except ValueError:
            advice = ".html for a web page, or .cast for an asciicast"
            raise CannotExport(f"end the file's name in {advice}") from None


def export(excerpt: Excerpt, kind: Format, progress: Progress = lambda _: None) -> bytes:
    return (make_page if kind is Format.PAGE else make_cast)(excerpt, progress)


def check_target(path: Path) -> None:
    """Raise `CannotExport` now, if the file could plainly not be written after all the work."""
    if os.path.lexists(path):
        raise _refuse_existing(path)
    if not os.path.isdir(path.parent):  # noqa: PTH112 (pathlib's can raise)
        raise CannotExport(f"cannot write {path}: there is no folder {path.parent}")


def write_new_file(path: Path, data: bytes) -> None:
    """Write all of a new file, or leave none. Raises `CannotExport`."""
    try:
        file = path.open("xb")
        try:
            with file:
                file.write(data)
        except BaseException:
            path.unlink()
            raise
    except FileExistsError:
        raise _refuse_existing(path) from None
    except OSError as error:
        raise CannotExport(f"cannot write {path}: {describe_os_error(error)}") from None


def _refuse_existing(path: Path) -> CannotExport:
    return CannotExport(f"{path} exists, and is never overwritten: give another name")
