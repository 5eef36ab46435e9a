"""The part of a log's file name that tells a person which match it is."""

import os
import unicodedata
from itertools import groupby

from netplay.log.header import Header

MAX_PLAYERS_BYTES = 96
"""Most file systems allow 255 in all, and a log's side files add to its name."""


def name_match(header: Header) -> str:
    """Return the game and the players, as in `GAME-Ann-Easy_bot`.

    Only the letters and digits of a name are kept, so it is safe on any system and in any shell.
    """
    share = MAX_PLAYERS_BYTES // len(header.names)
    players = (_join_words(name).encode()[:share].decode(errors="ignore") for name in header.names)
    return "-".join([header.game, *filter(None, (name.rstrip("_") for name in players))])


def _join_words(name: str) -> str:
    return "_".join("".join(word) for kept, word in groupby(name, _is_kept) if kept)


def _is_kept(character: str) -> bool:
    try:
        os.fsencode(character)
    except UnicodeEncodeError:
        return False
    return unicodedata.category(character)[0] in "LMN"
