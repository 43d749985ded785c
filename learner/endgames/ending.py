"""An ending's true result in a real game, where repetition and the 40-move rule have a memory.

The tables know a board as if it had just been reached. Until the next capture or man move, a board
that has stood twice is a draw, and the plies are counted. Ranks rise all along a winning line, so a
win holds if it is nearer than any such board and than the limit. Where that is in doubt, the
game's group is solved again with its history.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from checkers.bitboard import Board, count, turned
from checkers.game import Game
from checkers.rules import DRAW_PLIES
from learner.endgames.index import TIMED_PIECES, armies_of, number_of
from learner.endgames.solver import FIXED, Grading, Half, Ranks, set_up, solve
from learner.endgames.store import load_tables
from learner.endgames.tables import BYTE_END, CELLS, END, UNTIMED, rank_of, sign

MOST_CELLS_KEPT = 10**7  # six kings would take too long to solve twice, and too much room

Group = tuple[tuple[int, int], ...]
"""For each side, where its men stand and how many kings it has."""


class Ending:
    """What best play leads to, in a game that the tables cover and in the lines that follow it."""

    def __init__(self, game: Game) -> None:
        self.is_timed = _is_timed(game.board)
        self._group, self._start = _group_of(game.board), len(game.moves)
        quiet_plies = game.quiet_plies % DRAW_PLIES  # a game that plays on starts a new count
        latest_first = game.boards[::-1][: quiet_plies + 1]
        seen = Counter((back % 2, board) for back, board in enumerate(latest_first))
        self._twice = [each for each, times in seen.items() if times > 1]
        self._left = DRAW_PLIES - quiet_plies
        self._ranks: Sequence[Ranks] = ()  # for the side to move now, and for the other
        # No win needs more plies to reach an exit. From a count of zero, no stored one is late.
        self._longest = 0 if self.is_timed and not quiet_plies else END
        self._exact_plies = 0  # how far on they hold as they are, once they know the history

    @property
    def cells(self) -> int:
        """A measure of the work of `refine`."""
        own, opponent = (_placings_of_kings(*side) for side in self._group)
        return 2 * own * opponent

    def refine(self) -> None:
        """Find the distances that the larger tables leave out, or else allow for the history."""
        if not (self.is_timed or self._ranks) and self.cells <= MOST_CELLS_KEPT:
            in_order = tuple(sorted(self._group))
            ranks, self._longest = _distances(in_order)
            self._ranks = ranks[:: 1 if in_order == self._group else -1]
            return
        halves = _set_up(self._group)
        for side, board in self._twice:
            halves[side].ranks[_place(board)], halves[side].exits[_place(board)] = 0, FIXED
        settled = solve(halves[::-1], self._left - 1) < self._left - 1
        self._ranks, self._exact_plies = (
            [half.ranks for half in halves],
            self._left if settled else 2,
        )

    def rank(self, game: Game) -> int | None:
        """For the side to move, a ply or more further on. None if that is still in doubt."""
        plies, stored = len(game.moves) - self._start, rank_of(CELLS, game.board)
        if not (stored and game.quiet_plies) or stored == -END:
            return stored
        if game.quiet_plies < plies:  # in another group
            return stored if _is_timed(game.board) else None
        if plies == self._left or (plies % 2, game.board) in self._twice:
            return 0
        if not (self.is_timed or self._ranks):
            return None
        rank = self._rank_in_group(plies % 2, game.board)
        nearest = max((abs(self._rank_in_group(*each)) for each in self._twice), default=0)
        is_in_time = min(END - abs(rank), self._longest) <= self._left - plies
        if plies <= self._exact_plies or (abs(rank) > nearest and is_in_time):
            return rank - sign(rank) * UNTIMED * (not self.is_timed)
        return None

    def _rank_in_group(self, side: int, board: Board) -> int:
        if not self._ranks:
            return rank_of(CELLS, board)
        rank = int(self._ranks[side][_place(board)])
        return rank + sign(rank) * (END - BYTE_END)


def load_solver() -> None:
    """So that no move's time goes on that."""
    load_tables(2)
    Ending(Game("B:WK21:BK9")).refine()


@lru_cache(8)  # a game stays in one group for many moves
def _distances(group: Group) -> tuple[list[Ranks], int]:
    halves = _set_up(group)
    return [half.ranks for half in halves], solve(halves, 2 * BYTE_END)


def _set_up(group: Group) -> tuple[Half, Half]:
    ours, theirs = (armies_of([men], kings) for men, kings in group)
    pieces = sum(men.bit_count() + kings for men, kings in group)
    # Where an exit's length is a guess, it must still leave room to count the plies up to it.
    grading = Grading(1 if pieces <= TIMED_PIECES else DRAW_PLIES + 1, BYTE_END)
    return set_up(CELLS, (ours, theirs), grading)


def _group_of(board: Board) -> Group:
    return tuple((own & ~kings, count(own & kings)) for own, _, kings in (board, turned(board)))


def _place(board: Board) -> tuple[int, ...]:
    """Its row and its column in its group."""
    sides = zip((board, turned(board)), _group_of(board), strict=True)
    return tuple(
        number_of(own, kings) % _placings_of_kings(*side) for (own, _, kings), side in sides
    )


def _placings_of_kings(men: int, kings: int) -> int:
    return math.comb(32 - men.bit_count(), kings)


def _is_timed(board: Board) -> bool:
    return (board[0] | board[1]).bit_count() <= TIMED_PIECES
