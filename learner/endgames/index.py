"""Where the tables keep each board.

An army is one side's pieces and the kings among them, as that side sees the board. The armies of
one material are numbered by where the men stand, and then by the kings' places among the squares
that are left. Two materials make a matrix, with a row for each army of the side to move and a
column for each of the opponent's. A cell whose two armies would share a square is no board.
"""

import math
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import ALL_SQUARES, Board, bit_of, count, mirrored, unsigned
from checkers.jit import inline, kernel

Armies = NDArray[np.int64]
"""The pieces and the kings of an army in each row."""

MOST_PIECES = 6
TIMED_PIECES = 4  # so few have their distance to the end stored, and more have only their result
BLOCK = 1024  # cells. Each matrix starts a new block.
_MEN_SQUARES = 28


class Material(NamedTuple):
    men: int
    kings: int

    @property
    def armies(self) -> int:
        return math.comb(_MEN_SQUARES, self.men) * math.comb(32 - self.men, self.kings)

    def placings(self) -> list[int]:
        """Each way for the men to stand, in the order of the armies' numbers."""
        bits = [1 << bit_of(square + 1, "black") for square in range(_MEN_SQUARES)]
        return sorted(map(sum, combinations(bits, self.men)))


class Part(NamedTuple):
    """What is built and stored together: two materials, with either side to move."""

    pieces: int
    men: int
    matrices: tuple[tuple[Material, Material], ...]
    cells: range

    @property
    def name(self) -> str:
        return "-".join(f"{men}m{kings}k" for men, kings in self.matrices[0])


def _lay_out() -> tuple[list[Part], NDArray[np.int64]]:
    """A capture or a crowning leads to an earlier part."""
    materials = [Material(*both) for both in product(range(MOST_PIECES), repeat=2) if any(both)]
    pairs = sorted((sum(a + b), a.men + b.men, a, b) for a, b in product(materials, repeat=2))
    parts, first, end = [], np.zeros((MOST_PIECES**2, MOST_PIECES**2), np.int64), 0
    for pieces, men, a, b in pairs:
        if pieces <= MOST_PIECES and a <= b:
            start, matrices = end, tuple(dict.fromkeys([(a, b), (b, a)]))
            for own, opponent in matrices:
                first[materials.index(own) + 1, materials.index(opponent) + 1] = end
                end += -(-own.armies * opponent.armies // BLOCK) * BLOCK
            parts.append(Part(pieces, men, matrices, range(start, end)))
    return parts, first


PARTS, _FIRST = _lay_out()
_CHOOSE = np.array([[math.comb(n, k) for n in range(33)] for k in range(MOST_PIECES)])
_ARMIES = np.array([Material(*divmod(n, MOST_PIECES)).armies for n in range(MOST_PIECES**2)])


@inline
def cell_of(board: Board) -> int:
    own, opponent, kings = board
    ours, theirs = _material(own, kings), _material(opponent, kings)
    row, column = number_of(own, kings), number_of(mirrored(opponent), mirrored(kings))
    return int(_FIRST[ours, theirs] + row * _ARMIES[theirs] + column)


@inline
def facing(pieces: int, kings: int, their_pieces: int, their_kings: int) -> Board:
    """The board on which the first army is to move."""
    return pieces, mirrored(their_pieces), kings | mirrored(their_kings)


@inline
def number_of(pieces: int, kings: int) -> int:
    men, kings = pieces & ~kings, pieces & kings
    placings_of_kings = _CHOOSE[unsigned(count(kings)), unsigned(32 - count(men))]
    return int(_rank(men, 0) * placings_of_kings + _rank(kings, men))


@inline
def _material(pieces: int, kings: int) -> int:
    return unsigned(count(pieces & ~kings) * MOST_PIECES + count(pieces & kings))


@inline
def _rank(bits: int, taken: int) -> int:
    """The place of a set among all sets of its size on the squares that are not taken."""
    rank = nth = 0
    while bits:
        nth += 1
        rank += _CHOOSE[unsigned(nth), unsigned(count((bits - 1) & ~bits & ALL_SQUARES & ~taken))]
        bits &= bits - 1
    return rank


def armies_of(placings: list[int], kings: int) -> Armies:
    """With the men placed in each of these ways, and the kings in every way."""
    each = math.comb(32 - placings[0].bit_count(), kings)
    armies = np.empty((len(placings), each, 2), np.int64)
    _place_kings(np.array(placings), kings, armies)
    return armies.reshape(-1, 2)


@kernel
def _place_kings(placings: NDArray[np.int64], kings: int, armies: Armies) -> None:
    for placing, men in enumerate(placings):
        bits, free = 0, ALL_SQUARES & ~men
        for number in range(armies.shape[1]):
            while count(bits) < kings:
                bits |= free & ~bits & -(free & ~bits)
            armies[placing, number, 0], armies[placing, number, 1] = men | bits, bits
            # As in counting: the lowest run of kings carries one up, and the rest start again.
            bits = (bits | ~free) + (bits & -bits) & free
