"""Goals and results from the tables of a list, each told once."""

from collections import deque
from collections.abc import Container, Iterable

from attrs import frozen

from netplay import Listing
from tui.launch.listings import format_score

MAX_HEADLINES = 20
FRESH_S = 30.0


@frozen
class Headline:
    table: str
    text: str
    at: float


class Ticker:
    def __init__(self) -> None:
        self._headlines: deque[Headline] = deque(maxlen=MAX_HEADLINES)
        self._told: dict[str, int] = {}
        """The entry of each listed table's latest news."""

    def read(self, tables: Iterable[Listing], now: float) -> list[Headline]:
        """Return what is new in these listings. What a table had when first seen is not news."""
        before, self._told, new = self._told, {}, []
        for table in tables:
            score = table.score
            known = before.get(table.id, score.news_at)
            self._told[table.id] = max(known, score.news_at)
            if score.news and score.news_at > known:
                text = score.news if score.over else f"Goal! {format_score(score)}, {score.clock}"
                new.append(Headline(table.id, text, now))
        self._headlines += new
        return new

    def forget(self, table: str) -> None:
        """Drop a table's headlines, as it has been seen for itself."""
        self._headlines = deque(
            (one for one in self._headlines if one.table != table), MAX_HEADLINES
        )

    def list_fresh(self, now: float, besides: Container[str] = ()) -> list[Headline]:
        """List the recent headlines of all other tables, the latest first."""
        recent = (one for one in reversed(self._headlines) if now - one.at < FRESH_S)
        return [one for one in recent if one.table not in besides]
