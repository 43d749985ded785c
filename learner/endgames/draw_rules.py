"""An ending's true result in a real game, where repetition and the 40-move rule have a memory.

The tables know a board as if it had just been reached. Until the next capture or man move, a board
that has stood twice is a draw, and the plies are counted. So where that could matter, the boards
that kings' moves lead to are solved again, once for each number of plies that is left.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, Boards, board_at, put_board
from checkers.game import Game
from checkers.jit import inline, kernel
from checkers.rules import DRAW_PLIES, MAX_MOVES, Moves, generate, play, quiet_plies_after
from learner.endgames.index import DRAW, SIZE, Tables, index_of, plies_to_end

Places = NDArray[np.int32]
Ranks = NDArray[np.int16]
"""How good a board is for the side to move: DRAW - n for a win in n plies, and 0 for a draw."""

_MOST_BOARDS = 2 * 496 * 435 + 2  # two kings against two, with either side to move
_MOST_KING_MOVES = 12  # of three kings
_UNSEEN, _DRAWN, _ROOT = 0, 1, 2  # places


class Ending:
    """What best play leads to, in a game that the tables cover and in the lines that follow it."""

    def __init__(self, tables: Tables, game: Game) -> None:
        self._tables, self._start = tables, len(game.moves)
        quiet_plies = game.quiet_plies % DRAW_PLIES  # a game that plays on starts a new count
        latest_first = game.boards[::-1][: quiet_plies + 1]
        seen = Counter((board, back % 2) for back, board in enumerate(latest_first))
        twice = [2 * index_of(board) + side for (board, side), times in seen.items() if times > 1]
        after = (plies_to_end(tables, play(game.board, move.code)) for move in game.legal_moves())
        longest = max((plies + 1 for plies in after if plies != DRAW), default=0)
        self._left = DRAW_PLIES - quiet_plies
        self._ranks: list[Ranks] = []
        if longest and (twice or (quiet_plies and longest > self._left)):
            self._solve(game.board, twice)

    def plies_to_end(self, game: Game) -> int:
        """Odd if the side to move wins, even if it loses, or DRAW."""
        plies = len(game.moves) - self._start
        if not self._ranks or game.quiet_plies < plies:
            return plies_to_end(self._tables, game.board)
        ranks = self._ranks[min(self._left - plies, len(self._ranks) - 1)]
        return DRAW - abs(int(ranks[self._places[2 * index_of(game.board) + plies % 2]]))

    def _solve(self, root: Board, twice: list[int]) -> None:
        self._places = np.zeros(2 * SIZE, np.int32)  # by index and side. Unwritten memory is free.
        self._places[2 * index_of(root)] = _ROOT
        self._places[twice] = _DRAWN
        boards = np.empty((_MOST_BOARDS + _ROOT, 4), np.int64)
        boards[_ROOT] = *root, 0
        first, exits = np.zeros(len(boards) + 1, np.int32), np.zeros(len(boards), np.int16)
        later = np.empty(len(boards) * _MOST_KING_MOVES, np.int32)
        moves = np.empty(MAX_MOVES, np.int64)
        count = _explore(self._tables, self._places, boards, first, later, exits, moves)
        is_blocked = (exits[:count] == -DRAW) & (first[:count] == first[1 : count + 1])
        self._ranks.append(np.where(is_blocked, -DRAW, 0).astype(np.int16))
        while len(self._ranks) < self._left:
            self._ranks.append(exits[:count].copy())
            if not _one_ply_more(first, later, *self._ranks[-2:]):
                break


@kernel
def _explore(
    tables: Tables,
    places: Places,
    boards: Boards,
    first: Places,
    later: Places,
    exits: Ranks,
    moves: Moves,
) -> int:
    """List the boards that kings' moves lead to, each with its side, and return how many.

    Board i leads to those in later[first[i]:first[i + 1]], and `exits` has its best other move.
    """
    place, count, links = _ROOT, _ROOT + 1, 0
    while place < count:
        board, side = board_at(boards, place), 1 - boards[place, 3]
        exits[place] = -DRAW
        for move in moves[: generate(board, moves)]:
            after = play(board, move)
            plies, key = plies_to_end(tables, after), 2 * index_of(after) + side
            if plies == DRAW or not quiet_plies_after(board, move, 0):
                exits[place] = max(exits[place], _before((DRAW - plies) * (plies % 2 * 2 - 1)))
                continue
            if places[key] == _UNSEEN:
                put_board(boards, count, after)
                places[key], boards[count, 3] = count, side
                count += 1
            later[links] = places[key]
            links += 1
        place += 1
        first[place] = links
    return count


@kernel
def _one_ply_more(first: Places, later: Places, shorter: Ranks, ranks: Ranks) -> bool:
    """Returns whether the ply changes anything."""
    changed = False
    for place in range(len(ranks)):
        for after in later[first[place] : first[place + 1]]:
            ranks[place] = max(ranks[place], _before(shorter[after]))
        changed |= ranks[place] != shorter[place]
    return changed


@inline
def _before(rank: int) -> int:
    """The rank of the move that leaves the opponent this one."""
    return (rank > 0) - (rank < 0) - rank
