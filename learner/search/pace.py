"""Giving a hard choice more of a flexible limit, and an easy one less."""

# Shares of the usual amount. No depth begins after a search's share, and the last one takes about
# as long as all the others. Each change of the best move adds to it, and fades with each depth.
SETTLED, EACH_CHANGE, FADING, MOST = 0.4, 0.6, 0.7, 4.0
# A score that has lately fallen by so many points doubles the share.
RECENT_DEPTHS, FALL, MOST_FALLS = 3, 8.0, 1.5


class Pace:
    """One search's share, by what its depths have found.

    >>> pace = Pace()
    >>> pace.share(1115, 5.0), pace.share(914, 5.0), round(pace.share(914, -3.0), 2)
    (0.4, 1.0, 1.64)
    """

    def __init__(self) -> None:
        self._best, self._changes, self._scores = 0, 0.0, list[float]()

    def share(self, best: int, score: float) -> float:
        self._changes = FADING * self._changes + (self._best not in (0, best))
        self._best, self._scores = best, [*self._scores, score][-RECENT_DEPTHS:]
        falls = min((max(self._scores) - score) / FALL, MOST_FALLS)
        return (SETTLED + EACH_CHANGE * self._changes) * (1 + falls)
