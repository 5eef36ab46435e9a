"""The recorded matches in some folders, and the ratings and standings that they give.

Importing this does not load Textual. The screen is `tui.screens.library.screen.LibraryScreen`.
"""

from tui.library.catalogue import Catalogue, StoredMatch, list_library_folders, matches_folder

__all__ = ["Catalogue", "StoredMatch", "list_library_folders", "matches_folder"]
