"""The one solver. It works out a group: some armies of one side against some of the other.

Only kings move inside a group. A capture or a man's move is an exit, to a board that is solved
already. Starting from the last ply that the 40-move rule allows, each step finds the best ranks
with one ply more to spare. A king's move changes the row and keeps the column, so a step is done
for a whole row at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, lowest, mirrored, signed, turned, unsigned
from checkers.jit import inline, kernel
from checkers.rules import can_move, generate, jumpers, origin, play, room_for_moves, target
from learner.endgames.index import Armies, facing, number_of
from learner.endgames.tables import END, UNTIMED, before, rank_of, sign

Ranks = NDArray[np.int8]

FIXED = -128  # in place of an exit, where no king's move can change the rank
_TILE = 512  # rows whose cells fit in the processor's cache together
NO_PART: Ranks = np.empty((1, 0), np.int8)


class Grading(NamedTuple):
    """The least and the most that an exit's win ranks. From 1 to 1, only results are found."""

    least: int
    most: int


class Half(NamedTuple):
    """The boards of a group on which one side is to move."""

    armies: Armies
    links: NDArray[np.int32]
    """For each row, how many kings' moves it has, and the rows that they lead to."""
    steps: NDArray[np.int32]
    """For each row, its men's moves up to a 0, each with the army's new number or -1 to crown."""
    exits: Ranks
    ranks: Ranks
    arrivals: Ranks
    """The rank of a king's move that leaves this side's army in the row."""
    news: NDArray[np.bool_]
    """The rows of `arrivals` that changed in the last step."""


def set_up(
    cells: Any,
    armies: tuple[Armies, Armies],
    grading: Grading,
    building: Sequence[Ranks] = (NO_PART,) * 2,
) -> tuple[Half, Half]:
    """The group with no ply to spare. For each side to move, `building` may have the matrix of a
    part that is not in the tables yet."""
    halves = []
    for side in range(2):
        own, opponents = armies[side], armies[1 - side]
        shape = len(own), -(-len(opponents) // 8) * 8
        exits, ranks, arrivals = (np.empty(shape, np.int8) for _ in range(3))
        exits[:, len(opponents) :] = FIXED
        kings = int(own[0, 1]).bit_count()
        links = np.zeros((len(own), 1 + 4 * kings), np.int32)
        steps = np.zeros((len(own), 1 + 2 * (int(own[0, 0]).bit_count() - kings), 2), np.int32)
        halves.append(Half(own, links, steps, exits, ranks, arrivals, np.ones(len(own), np.bool_)))
        _look_at_boards(cells, halves[side], opponents, grading, building[1 - side])
    return halves[0], halves[1]


def solve(halves: tuple[Half, Half], plies: int) -> int:
    """Find the first half's ranks with so many plies to spare, and the second's with one fewer.

    Returns how many plies it took. If that is fewer, more would change neither half.
    """
    row = np.empty(max(half.ranks.shape[1] for half in halves), np.int8)
    for done in range(plies):
        side = (plies - 1 - done) % 2
        if not _one_ply_more(halves[side], halves[1 - side], done < 2, row) and done >= 2:
            return done
    return plies


@kernel
def _look_at_boards(
    cells: Any, half: Half, opponents: Armies, grading: Grading, part: Ranks
) -> None:
    armies = half.armies
    for row in range(len(armies)):
        _list_moves(half, row)
    # Down the columns, since the exits of one column lie close together in the tables.
    for tile in range(0, len(armies), _TILE):
        for column in range(unsigned(len(opponents))):
            pieces, kings = opponents[column, 0], opponents[column, 1]
            solved = part[number_of(pieces, kings) if part.size else 0]
            for row in range(unsigned(tile), unsigned(min(tile + _TILE, len(armies)))):
                board = facing(armies[row, 0], armies[row, 1], pieces, kings)
                arrival, is_fixed = 0 if can_move(turned(board)) else before(-grading.most), True
                if board[0] & board[1]:
                    rank, arrival = grading.most + 1, -grading.most
                elif jumpers(board):
                    rank = _best_capture(cells, board, grading)
                else:
                    rank, is_fixed = (
                        _best_step(cells, board, half.steps[row], grading, solved),
                        False,
                    )
                half.ranks[row, column], half.arrivals[row, column] = rank, arrival
                half.exits[row, column] = FIXED if is_fixed else rank


@inline
def _list_moves(half: Half, row: int) -> None:
    """Those that the army would have if it were alone."""
    pieces, kings, moves = half.armies[row, 0], half.armies[row, 1], room_for_moves()
    links, steps, men_moves = half.links[row], half.steps[row], 0
    for move in moves[: generate((pieces, 0, kings), moves)]:
        _, moved, crowned = play((pieces, 0, kings), move)
        number = number_of(mirrored(moved), mirrored(crowned))
        if kings >> origin(move) & 1:
            links[0] += 1
            links[links[0]] = row + number - number_of(pieces, kings)
        else:
            steps[men_moves, 0], steps[men_moves, 1] = (
                move,
                -1 if mirrored(crowned) != kings else number,
            )
            men_moves += 1


@inline
def _best_capture(cells: Any, board: Board, grading: Grading) -> int:
    moves, best = room_for_moves(), -grading.most
    for index in range(generate(board, moves)):
        if best < grading.most:
            best = max(best, before(_graded(rank_of(cells, play(board, moves[index])), grading)))
    return best


@inline
def _best_step(cells: Any, board: Board, steps: Any, grading: Grading, solved: Ranks) -> int:
    best, index = -grading.most, unsigned(0)
    while steps[index, 0] and best < grading.most:
        move, number = steps[index, 0], steps[index, 1]
        if number >= 0 and len(solved):  # a step onto a piece leads to no board, which ranks last
            best = max(best, before(solved[unsigned(number)]))
        elif not board[1] >> target(move) & 1:
            best = max(best, before(_graded(rank_of(cells, play(board, move)), grading)))
        index += unsigned(1)
    return best


@inline
def _graded(rank: int, grading: Grading) -> int:
    return sign(rank) * max(grading.most - (END - abs(rank)) % UNTIMED, grading.least)


@kernel
def _one_ply_more(half: Half, other: Half, is_first: bool, best: Ranks) -> bool:
    """Returns whether any rank changed."""
    width, changed = unsigned(half.ranks.shape[1]), False
    for column in range(len(other.news)):
        other.news[column] = is_first
    for row in range(len(half.armies)):
        links = half.links[row, 1 : 1 + half.links[row, 0]]
        is_stale = is_first
        for link in links:
            is_stale |= half.news[link]
        if not is_stale:
            continue
        exits, ranks = half.exits[row], half.ranks[row]
        for column in range(width):
            best[column] = exits[column]
        for link in links:
            arrivals = half.arrivals[link]
            for column in range(width):
                best[column] = max(best[column], arrivals[column])
        for column in range(width):
            best[column] = ranks[column] if exits[column] == FIXED else best[column]
        old, new = ranks.view(np.int64), best.view(np.int64)  # to compare eight at a time
        for word in range(unsigned(len(old))):
            differences = -1 if is_first else old[word] ^ new[word]
            old[word] = new[word]
            while differences:
                byte = lowest(differences) >> 3
                differences &= ~(255 << 8 * byte)
                column = unsigned(8 * signed(word) + byte)
                if column < unsigned(len(other.news)):
                    other.arrivals[column, unsigned(row)] = before(ranks[column])
                    other.news[column] = changed = True
    return changed
