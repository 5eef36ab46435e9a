"""Replays to take away: a match, its highlights or one clip, as a web page or an asciicast.

The frames are painted by the same boards as the screens', with no app running. An export holds
those pictures and their commentary, and nothing else of the log, so no unasked card is in one.
"""

from tui.export.excerpt import Excerpt, pick_clip, pick_highlights, pick_stretch
from tui.export.formats import ExportFormat, export

__all__ = [
    "Excerpt",
    "ExportFormat",
    "export",
    "pick_clip",
    "pick_highlights",
    "pick_stretch",
]
