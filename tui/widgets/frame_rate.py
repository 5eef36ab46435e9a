"""Drawing fewer frames on a busy machine, so that animation never makes anybody's key wait.

A process that shares its cores with a room full of guests is woken late. The later that is, the
more of an animation's frames it leaves out. An animation takes as long as ever.
"""

from attrs import define

MAX_GAP_S = 1.0
_ON_TIME_S = 0.004
_MAX_LATENESS_S = 0.06
"""One long stall does not make a busy machine."""
_GAP_PER_LATENESS = 40
_WEIGHT = 0.1
"""Of the latest frame, in the mean lateness."""


@define
class FrameRate:
    _late_s: float = 0

    def note_lateness(self, seconds: float) -> None:
        self._late_s += _WEIGHT * (min(max(seconds, 0), _MAX_LATENESS_S) - self._late_s)

    @property
    def least_gap_s(self) -> float:
        """The least time between two frames. It is nothing on a machine that keeps up."""
        return min(MAX_GAP_S, _GAP_PER_LATENESS * max(self._late_s - _ON_TIME_S, 0))


FRAME_RATE = FrameRate()
"""The whole process's."""
