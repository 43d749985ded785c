"""Features in words, such as "own men on 1-4".

    own|opponent  pieces|men|kings  [threatened]  [on SQUARES]
    own|opponent  moves

Squares are as the side to move sees them, so 1-4 is always its own back row.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from checkers.pieces import SQUARES

GRAMMAR = "own|opponent pieces|men|kings [threatened] [on SQUARES], or own|opponent moves"
PIECES = ("pieces", "men", "kings")
_PHRASE = re.compile(
    r"(own|opponent)(?:['’]?s)? (?:moves|(pieces|men|kings)( threatened)?(?: on (.+))?)"
)


class Phrase(NamedTuple):
    """
    >>> print(Phrase.read("Opponent's kings on 19, 18, 14-15"))
    opponent kings on 14 15 18 19
    """

    side: str
    counts: str
    """One of PIECES, or "moves"."""
    threatened: bool = False
    squares: frozenset[int] = frozenset(SQUARES)

    @staticmethod
    def read(text: str) -> Phrase:
        found = _PHRASE.fullmatch(" ".join(text.lower().split()))
        if not found:
            raise ValueError(f"{text!r:.60} is not a feature. Write {GRAMMAR}")
        side, counts, threatened, squares = found.groups()
        return Phrase(side, counts or "moves", bool(threatened), read_squares(squares or "1-32"))

    def opposite(self) -> Phrase:
        """The same count for the other side, from its end of the board."""
        side = "opponent" if self.side == "own" else "own"
        return self._replace(side=side, squares=frozenset(33 - each for each in self.squares))

    def __str__(self) -> str:
        where = f" on {squares_text(self.squares)}" * (len(self.squares) < len(SQUARES))
        return f"{self.side} {self.counts}{' threatened' * self.threatened}{where}"


def read_squares(text: str) -> frozenset[int]:
    squares: set[int] = set()
    for word in re.sub(r" ?[-–] ?", "-", text).replace(",", " ").split() or [text]:
        span = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", word)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last <= len(SQUARES):
            raise ValueError(f"{word!r:.20} is no square from 1 to 32, nor a range such as 1-4")
        squares.update(range(first, last + 1))
    return frozenset(squares)


def squares_text(squares: Iterable[int]) -> str:
    words = []
    for _, neighbours in groupby(enumerate(sorted(squares)), lambda pair: pair[1] - pair[0]):
        run = [str(square) for _, square in neighbours]
        words += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return " ".join(words)
