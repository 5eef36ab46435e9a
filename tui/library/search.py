"""The library's filter, which looks in a match's row and in what happened in it."""

import re


class Search:
    """Some words, in any case. Each must be in a match's row, or start a word of one happening.

    So "red card" does not find a yellow card for Fred, and "Ann goal" finds her matches with goals.
    """

    def __init__(self, wanted: str) -> None:
        self._words = wanted.casefold().split()
        self._starts = [re.compile(rf"(?<![a-z]){re.escape(word)}") for word in self._words]

    def finds(self, row: str, happened: str) -> bool:
        """Say whether a match fits. `happened` has a line for each thing that did."""
        row, happened = row.casefold(), happened.casefold()
        if all(word in row for word in self._words):
            return True
        if not all(word in row or word in happened for word in self._words):
            return False
        return any(self.finds_happening(row, line) for line in happened.splitlines())

    def finds_happening(self, row: str, line: str) -> bool:
        """Say whether this line has the words that the match's row lacks, if it lacks any."""
        row, line = row.casefold(), line.casefold()
        lacking = [start for start in self._starts if not start.search(row)]
        return bool(lacking) and all(start.search(line) for start in lacking)
