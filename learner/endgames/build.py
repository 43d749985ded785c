"""Builds one part of the tables, on all the threads of a pool."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import BITS, unsigned
from checkers.jit import kernel
from checkers.rules import DRAW_PLIES, jumpers
from learner.endgames.index import BLOCK, TIMED_PIECES, Armies, Material, Part, armies_of, facing
from learner.endgames.solver import Grading, Ranks, set_up, solve
from learner.endgames.tables import BYTE_END, CELLS, Stored, write_run

Rows = NDArray[np.int64]

GROUP_SIDE, GROUP_CELLS = 512, 2**18  # long rows are quick, while they fit in the cache
_NO_BOARD = 2  # among results
SHARE = 4096 * BLOCK  # the cells that a thread packs at a time


class PartBuilder:
    """The earlier parts must be in memory."""

    def __init__(self, part: Part, pool: Executor) -> None:
        self._part, self._pool = part, pool
        self._grading = Grading(1, BYTE_END if part.pieces <= TIMED_PIECES else 1)
        self._ranks = np.full(len(part.cells), self._grading.most + 1, np.int8)
        self._materials = a, b = part.matrices[0]
        self._armies = [armies_of(each.placings(), each.kings) for each in (a, b)]
        self._shares = self._ranks.reshape(len(part.matrices), -1)
        size = a.armies * b.armies
        self._matrices = (
            self._shares[0, :size].reshape(a.armies, b.armies),
            self._shares[-1, :size].reshape(b.armies, a.armies),
        )

    def solve(self) -> Iterator[int]:
        """Men never move back, so the most advanced come first. Yields each group's cells."""
        a, b = self._materials
        waves: dict[int, list[tuple[Rows, Rows]]] = defaultdict(list)
        for (ours, rows), (theirs, columns) in product(_by_advance(a), _by_advance(b)):
            if a != b or ours <= theirs:
                most_columns = max(GROUP_SIDE, GROUP_CELLS // rows.size)
                most_rows = max(GROUP_SIDE, GROUP_CELLS // columns.size)
                waves[ours + theirs] += product(
                    _split(rows, most_rows), _split(columns, most_columns)
                )
        for advance in sorted(waves, reverse=True):
            yield from self._pool.map(self._solve_group, waves[advance])

    def pack(self) -> Stored:
        shares: list[Stored] = []
        counts = []
        for side in range(len(self._part.matrices)):
            starts = range(0, self._shares.shape[1], SHARE)
            packed, tallies = zip(*self._pool.map(partial(self._pack, side), starts), strict=True)
            shares += packed
            counts.append(np.sum(tallies, axis=0))
        stored = {name: np.concatenate([each[name] for each in shares]) for name in shares[0]}
        return stored | {"counts": np.array(counts)}

    def _solve_group(self, group: tuple[Rows, Rows]) -> int:
        for side in range(2):
            rows, columns = group[side], group[1 - side]
            armies = self._armies[side][rows], self._armies[1 - side][columns]
            halves = set_up(CELLS, armies, self._grading, self._matrices[:: 1 - 2 * side])
            # A stored distance knows no limit: the rule cuts short no win of so few pieces.
            limit = DRAW_PLIES if self._grading.most == 1 else 2 * BYTE_END
            settled = solve(halves, limit) < limit
            _scatter(halves[0].ranks, rows, columns, self._matrices[side])
            if settled:
                _scatter(halves[1].ranks, columns, rows, self._matrices[1 - side])
                break
        return 2 * len(rows) * len(columns)

    def _pack(self, side: int, start: int) -> tuple[Stored, list[int]]:
        ranks, most = self._shares[side, start : start + SHARE], self._grading.most
        results = (ranks > 0) & (ranks <= most), ranks == 0, ranks < 0
        tally = [int(np.count_nonzero(each)) for each in results]
        if most > 1:
            return {"ranks": ranks}, tally
        runs, sizes = np.empty(len(ranks), np.uint8), np.empty(len(ranks) // BLOCK, np.uint16)
        _find_runs(ranks, start, self._armies[side], self._armies[1 - side], runs, sizes)
        return {"runs": runs[: sizes.sum()].copy(), "sizes": sizes}, tally


def _by_advance(material: Material) -> list[tuple[int, Rows]]:
    """For each sum of the men's rows, the armies' numbers, with a row for each placing of men."""
    placings = np.array(material.placings())
    rows_of_bits = np.array([(bit - bit // 9) // 4 for bit in range(BITS)])
    advances = (placings[:, None] >> np.arange(BITS) & 1) @ rows_of_bits
    numbers = np.arange(material.armies).reshape(len(placings), -1)
    return [(advance, numbers[advances == advance]) for advance in np.unique(advances)]


def _split(numbers: Rows, most: int) -> list[Rows]:
    shares = min(-(-numbers.size // most), len(numbers))
    return [share.ravel() for share in np.array_split(numbers, shares)]


@kernel
def _scatter(ranks: Ranks, rows: Rows, columns: Rows, matrix: Ranks) -> None:
    for row in range(unsigned(len(rows))):
        for column in range(unsigned(len(columns))):
            matrix[unsigned(rows[row]), unsigned(columns[column])] = ranks[row, column]


@kernel
def _find_runs(
    ranks: Ranks, start: int, ours: Armies, theirs: Armies, runs: Any, sizes: Any
) -> None:
    found = 0
    for block in range(len(sizes)):
        cells, first, since, result = ranks[block * BLOCK :], found, 0, _NO_BOARD
        for cell in range(BLOCK):
            if cells[cell] != result and cells[cell] != _NO_BOARD:
                row, column = divmod(start + block * BLOCK + cell, len(theirs))
                board = facing(ours[row, 0], ours[row, 1], theirs[column, 0], theirs[column, 1])
                if not jumpers(board):
                    if result != _NO_BOARD:
                        found, since = write_run(runs, found, cell - since, result), cell
                    result = cells[cell]
        found = write_run(runs, found, BLOCK, result)  # the last may overshoot
        sizes[block] = found - first
