"""The transposition table: what the search has found out about boards, in a fixed space.

A key's low bits choose a pair of places, and its high bits are the lock that tells boards apart.
Threads share it without waiting for each other. An entry is two words, and the first is mixed with
the second, so that halves which two threads wrote at once fit no lock.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from checkers.bitboard import unsigned
from checkers.jit import call_llvm, compiled_as, inline
from checkers.machine import aligned_zeros
from learner.value.hypothesis import PROVEN

Transpositions = NDArray[np.int64]

AT_LEAST, AT_MOST = 1, 2
EXACT = AT_LEAST | AT_MOST
_AGES = 64
# The first word has the lock in its upper half, and below it these. The second is the score.
_MOVE, _DEPTH, _AGE = 16, 8, 2  # where each begins. The bound is last.


def new_table(bits: int) -> Transpositions:
    """2^bits entries of 16 bytes."""
    return aligned_zeros((2 * 2**bits,), np.int64)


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
    facts, bits = _read(table, place + unsigned(2 * ((_read(table, place)[0] ^ key) >> 32 != 0)))
    if (facts ^ key) >> 32:
        return 0, math.nan
    score = _later(float(np.int64(bits).view(np.float64)), ply)
    settles = (
        facts >> _DEPTH & 255 >= depth and facts & (AT_LEAST if score >= beta else AT_MOST) != 0
    )
    return facts >> _MOVE & 0xFFFF, score if settles else math.nan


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
    place = _place(table, key)
    first, second = _read(table, place)[0], _read(table, place + unsigned(2))[0]
    is_new = first >> _AGE & _AGES - 1 == age % _AGES
    keep_first = is_new and first >> _DEPTH & 255 > second >> _DEPTH & 255
    takes_second = (first ^ key) >> 32 != 0 and ((second ^ key) >> 32 == 0 or keep_first)
    place += unsigned(2 * takes_second)
    facts = key >> 32 << 32 | move << _MOVE | depth << _DEPTH | age % _AGES << _AGE | bound
    bits = int(np.float64(_later(score, -ply)).view(np.int64))
    table[place], table[place + unsigned(1)] = facts ^ _mixed(bits), bits


@inline
def _read(table: Transpositions, place: int) -> tuple[int, int]:
    bits = table[place + unsigned(1)]
    return table[place] ^ _mixed(bits), bits


@inline
def _mixed(bits: int) -> int:
    """Any change in a score changes the upper half."""
    return bits ^ bits << 32


@inline
def _place(table: Transpositions, key: int) -> int:
    return unsigned(2 * key & (len(table) - 4))


@inline
def _later(score: float, plies: int) -> float:
    """The table counts a win's plies from its own board, and the search from the root."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score
