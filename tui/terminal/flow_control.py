"""Keep a slow link from filling with frames, which would leave the screen behind the match.

Pipes, SSH and TCP all take far more than a slow link can carry, so only the terminal knows what
has arrived. It is asked for its status after every few kilobytes, and answers when it gets that
far. While too much is unanswered, frames are merged and not sent. A terminal that has never
answered is not waited for.
"""

from collections import deque
from time import monotonic

STATUS_QUERY, STATUS_ANSWER = "\x1b[5n", "\x1b[0n"
QUERY_EVERY_BYTES = 2048
MAX_UNANSWERED_BYTES = 4096
ANSWER_WAIT_S = 5.0
"""After this long an answer counts as lost."""


class FlowControl:
    """Counts the bytes on their way to a terminal. `on_answer` may come from another thread."""

    def __init__(self) -> None:
        self._queries: deque[tuple[int, float]] = deque()
        """For each query still unanswered: the bytes that it follows, and when it was sent."""
        self._unqueried = 0
        self._answers = False

    @property
    def awaits_answer(self) -> bool:
        return self._count_unanswered() > 0

    @property
    def is_backed_up(self) -> bool:
        return self._count_unanswered() >= MAX_UNANSWERED_BYTES

    def track(self, output: str) -> str:
        """Count output that is about to be written, and add a query to it if one is due."""
        self._unqueried += len(output.encode(errors="replace"))
        if self._unqueried < QUERY_EVERY_BYTES or (self._queries and not self._answers):
            return output
        self._queries.append((self._unqueried, monotonic()))
        self._unqueried = 0
        return output + STATUS_QUERY

    def on_answer(self) -> None:
        self._answers = True
        if self._queries:
            self._queries.popleft()

    def _count_unanswered(self) -> int:
        if not self._answers:
            return 0
        if (queries := [*self._queries]) and monotonic() - queries[-1][1] > ANSWER_WAIT_S:
            self._queries, queries = deque(), []
        return sum(size for size, _ in queries)
