"""The transposition table: what the search has found out about boards, in a fixed space.

A key's low bits choose a pair of places, and its high bits are the lock that tells boards apart.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from checkers.jit import call_llvm, compiled_as, inline
from checkers.machine import aligned_zeros
from learner.value.hypothesis import PROVEN

Transpositions = NDArray[Any]

AT_LEAST, AT_MOST = 1, 2
EXACT = AT_LEAST | AT_MOST
_AGES = 64
_ENTRY = np.dtype(
    [
        ("score", np.float64),
        ("lock", np.int32),
        ("move", np.int16),
        ("depth", np.int8),
        ("bound", np.uint8),  # in two bits, and above them the age of the search that wrote it
    ],
    align=True,
)


def new_table(bits: int) -> Transpositions:
    """2^bits entries of 16 bytes."""
    return aligned_zeros((2**bits,), np.dtype((np.record, _ENTRY)))


@inline
def expect(table: Transpositions, key: int) -> None:
    """Start to fetch a key's places from memory, which takes longer than a node's other work."""
    _prefetch(table[_place(table, key) :])


@intrinsic
def _prefetch_instruction(_: Any, entries: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, args: Any) -> None:
        start = context.make_array(entries)(context, builder, args[0]).data
        to_read_into_every_cache = [ir.IntType(32)(option) for option in (0, 3, 1)]
        call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), [start, *to_read_into_every_cache])

    return types.void(entries), code


@compiled_as(_prefetch_instruction)
def _prefetch(entries: Transpositions) -> None:
    """Python has nothing to gain by it."""


@inline
def recall(table: Transpositions, key: int, ply: int, depth: int, beta: float) -> tuple[int, float]:
    """A board's best move or 0, and a score that settles which side of beta it is on or NaN."""
    place = _place(table, key)
    entry = table[place + (table[place].lock != key >> 32)]
    if entry.lock != key >> 32:
        return 0, math.nan
    score = _later(float(entry.score), ply)
    settles = entry.depth >= depth and entry.bound & (AT_LEAST if score >= beta else AT_MOST) != 0
    return int(entry.move), score if settles else math.nan


@inline
def store(
    table: Transpositions,
    key: int,
    ply: int,
    depth: int,
    score: float,
    bound: int,
    move: int,
    age: int,
) -> None:
    """Write over the board's own entry, or else over the older or shallower of the two."""
    place, lock = _place(table, key), key >> 32
    first, second = table[place], table[place + 1]
    keep_first = first.bound >> 2 == age % _AGES and first.depth > second.depth
    entry = table[place + (first.lock != lock and (second.lock == lock or keep_first))]
    entry.lock, entry.move, entry.depth = lock, move, depth
    entry.score, entry.bound = _later(score, -ply), bound | age % _AGES << 2


@inline
def _place(table: Transpositions, key: int) -> int:
    return key & (len(table) - 2)


@inline
def _later(score: float, plies: int) -> float:
    """The table counts a win's plies from its own board, and the search from the root."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score
