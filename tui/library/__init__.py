"""The recorded matches in some folders, and the standings that they give.

Importing this does not load Textual. The screen is `tui.screens.library.screen.LibraryScreen`.
"""

from tui.library.catalogue import Catalogue, StoredMatch, matches_folder
from tui.library.standings import Standing, standings

__all__ = ["Catalogue", "Standing", "StoredMatch", "matches_folder", "standings"]
