"""The signs of highlights, in colour, and the caption of a clip."""

from textual.content import Content

from tui.presentation.reporter import Mark
from tui.reports import Clip

STAR = Content.styled("★", "bold $accent")
_STYLES = {
    Mark.SCORE: "bold $success",
    Mark.BLOW: "bold $error",
    Mark.CAUTION: "bold $accent",
    Mark.LEAD: "bold $secondary",
    Mark.MISS: "$foreground",
    Mark.TABLE: "bold $warning",
    Mark.BREAK: "$foreground",
}


def sign(mark: Mark) -> Content:
    return Content.styled(mark.value, _STYLES[mark])


def format_caption(clip: Clip) -> Content:
    """Say what a clip showed, and its odds if they were long."""
    odds = f"  {clip.long_odds}" if clip.long_odds else ""
    return Content.assemble(sign(clip.mark), " ", (clip.text, "bold"), (odds, "$text-muted"))
