"""The signs of highlights, in colour."""

from textual.content import Content

from tui.presentation.reporter import Mark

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
