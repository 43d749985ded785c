"""A game's clock: so many seconds each, and an increment after every move."""

import re
import time

from checkers.pdn import Record
from checkers.pieces import SIDES, Side

CONTROL_TAG = "TimeControl"
FORFEIT = "time forfeit"


class Clock:
    def __init__(self, seconds: float, increment: float) -> None:
        self.increment = increment
        self.banked = dict.fromkeys(SIDES, seconds)  # when the clock was last pressed
        self.running: Side | None = None
        self._since = 0.0

    @classmethod
    def of(cls, record: Record) -> Clock | None:
        """Stopped, as the record's last moves left it. The tag reads `300+3`, in seconds."""
        control = re.fullmatch(r"(\d{1,6})(?:\+(\d{1,4}))?", record.tags.get(CONTROL_TAG, ""))
        if not control:
            return None
        clock = cls(int(control[1]), int(control[2] or 0))
        for node in record.root.line():
            if node.parent and node.clock is not None:
                clock.banked[node.parent.turn] = node.clock
        return clock

    def left(self, side: Side) -> float:
        spent = time.monotonic() - self._since if side == self.running else 0.0
        return max(self.banked[side] - spent, 0.0)

    def run(self, side: Side | None) -> None:
        """Let this side's time run, or nobody's."""
        self.banked = {each: self.left(each) for each in SIDES}
        self.running, self._since = side, time.monotonic()

    def press(self, side: Side) -> float:
        """This side has moved. Returns its time."""
        self.run(None)
        self.banked[side] += self.increment
        return self.banked[side]


def clock_text(seconds: float) -> str:
    """
    >>> clock_text(3725), clock_text(299.9), clock_text(9.46)
    ('1:02:05', '4:59', '0:09.4')
    """
    minutes, tenths = divmod(int(10 * seconds), 600)
    lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{lead}:{tenths // 10:02}" + f".{tenths % 10}" * (seconds < 10)
