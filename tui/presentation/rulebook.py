"""A game's rules with its options, as `sideline rules` prints them and the manual has them."""

import textwrap

from engine import GAMES, Option
from tui.presentation.registry import rules_text

_WIDTH = 100


def rulebook(game: str) -> str:
    """Markdown that reads well as it is."""
    options = "\n".join(map(_described, GAMES[game].options))
    how = "Choose these on the new-game screen, or with `--set KEY=VALUE`."
    return f"{rules_text(game).rstrip()}\n\n## Options\n\n{how}\n\n{options}\n"


def _described(option: Option) -> str:
    text = f"- `{option.key}`: {option.expected}; by default {option.default}. {option.help}"
    return textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
