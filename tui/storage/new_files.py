"""Save a file that a player has named, such as an export. Nothing is ever overwritten."""

import os
from pathlib import Path

from netplay.frontend import describe_os_error
from tui.storage.paths import CannotStore


def check_new_file(path: Path) -> None:
    """Raise `CannotStore` now, if the file could plainly not be written after all the work."""
    if os.path.lexists(path):
        raise _refuse_existing(path)
    if not os.path.isdir(path.parent):  # noqa: PTH112 (pathlib's can raise)
        raise CannotStore(f"cannot write {path}: there is no folder {path.parent}")


def write_new_file(path: Path, data: bytes) -> None:
    """Write all of a new file, or leave none. Raises `CannotStore`."""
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
        raise CannotStore(f"cannot write {path}: {describe_os_error(error)}") from None


def _refuse_existing(path: Path) -> CannotStore:
    return CannotStore(f"cannot write {path}: a file exists there already; choose another name")
