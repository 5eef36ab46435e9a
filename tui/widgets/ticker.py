"""Draws the news from other tables in one row."""

from collections.abc import Sequence

from textual.content import Content

from tui.watching.ticker import Headline
from tui.widgets.canvas import MUTED


def format_ticker(headlines: Sequence[Headline]) -> Content:
    """Write the headlines after a label, with all but the first muted."""
    if not headlines:
        return Content()
    first, *older = headlines
    rest = [(f"  ·  {one.text}", MUTED) for one in older]
    return Content.assemble(
        (" ELSEWHERE ", "bold $accent reverse"), " ", (first.text, "bold"), *rest
    )
