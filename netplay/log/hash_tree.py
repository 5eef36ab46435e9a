"""A hash tree: one root commits to a list of hashes, and a short path proves any one of them."""

from collections.abc import Iterable, Sequence

from netplay.keys import Digest, digest

PADDING = Digest("0" * 64)
"""Fills the list up to a power of two."""


def join(hashes: Iterable[Digest]) -> Digest:
    return digest("".join(hashes).encode())


def depth_for(count: int) -> int:
    """Return the length of every path in a tree of this many hashes."""
    return (count - 1).bit_length()


class HashTree:
    def __init__(self, hashes: Sequence[Digest]) -> None:
        level = [*hashes, *[PADDING] * (2 ** depth_for(len(hashes)) - len(hashes))]
        self._levels: list[list[Digest]] = []
        while len(level) > 1:
            self._levels.append(level)
            level = [join(level[n : n + 2]) for n in range(0, len(level), 2)]
        self.root = level[0]

    def path(self, index: int) -> tuple[Digest, ...]:
        """List the siblings on the way from this hash up to the root."""
        return tuple(level[(index >> up) ^ 1] for up, level in enumerate(self._levels))


def root_from(node: Digest, index: int, path: Sequence[Digest]) -> Digest:
    for up, sibling in enumerate(path):
        node = join((sibling, node) if (index >> up) & 1 else (node, sibling))
    return node
