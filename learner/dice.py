"""Random numbers without state: each is a scramble of a seed and a count.

A game's luck depends only on the run's seed and the game's number, so pausing, resuming and
watching cannot change it.
"""

import numpy as np

from checkers.bitboard import Board
from checkers.jit import inline
from checkers.rules import Moves, generate


@inline
def roll(seed: int, count: int) -> int:
    """63 random bits, by the SplitMix64 generator. They serve as a new seed too."""
    bits = np.uint64(seed) + np.uint64(count + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]


@inline
def below(limit: int, luck: int) -> int:
    """A whole number from 0 to `limit` - 1."""
    return (luck & 0xFFFFFFFF) * limit >> 32


@inline
def happens(probability: float, luck: int) -> bool:
    return luck >> 32 < probability * 2**31


@inline
def random_move(board: Board, moves: Moves, luck: int) -> int:
    """Any legal move. There must be one."""
    return int(moves[below(generate(board, moves), luck)])
