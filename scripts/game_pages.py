"""Write each game's page of the manual from its rules: `python scripts/game_pages.py`."""

from pathlib import Path

from tui.presentation.registry import PACKAGES
from tui.presentation.rulebook import rulebook

DOCS = Path(__file__).parent.parent / "docs"


def page(game: str) -> str:
    source = f"{PACKAGES[game].replace('.', '/')}/rules.md"
    return f"<!-- Made from {source} by scripts/game_pages.py. Edit it there. -->\n{rulebook(game)}"


if __name__ == "__main__":
    DOCS.mkdir(exist_ok=True)
    for name in PACKAGES:
        (DOCS / f"{name}.md").write_text(page(name), encoding="utf-8", newline="\n")
