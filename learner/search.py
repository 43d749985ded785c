"""The one search: alpha-beta over V̂, with captures played out and the draw rules known.

With the six features it is exact to its depth. With patterns, whose scores can be trusted further,
it is selective: it spends less on what looks settled, and so sees deeper.
"""

import math

import numpy as np

from checkers.bitboard import Board
from checkers.jit import inline, kernel, merged
from checkers.rules import (
    DRAW_PLIES,
    can_move,
    generate,
    is_threatened,
    jumpers,
    play,
    quiet_plies_after,
)
from learner import transpositions
from learner.dice import below, roll
from learner.endgames import DRAW, covers, plies_to_end
from learner.move_order import FROM_AND_TO, next_move, reward
from learner.searcher import MAX_PLY, Searcher, is_draw, key_of, table_key
from learner.transpositions import AT_LEAST, AT_MOST, EXACT
from learner.value import PROVEN, WIN, score

NARROW = 1e-6  # the width of a window that only asks "is it better?"

# Near the leaves, an estimate settles a board if it beats beta by this margin for each ply left,
# and by more if the opponent threatens a capture.
SURE_DEPTH, SURE_MARGIN, THREAT_MARGIN = 3, 14.0, 20.0
# Further up, a search of this share of the depth does the same (Buro's ProbCut).
PROBE_SHARE, PROBE_MARGIN = 0.4, 4.0
# Moves this late in the order are first searched a ply less deep, and then two.
LATE, LATE_ON_BEST_LINE, VERY_LATE = 1, 3, 4


def root_score(searcher: Searcher, board: Board, depth: int, alpha: float, beta: float) -> float:
    """Search the moves that `list_moves` has set out, to one depth."""
    if depth == 0:
        return greedy(searcher, board)
    return search(searcher, board, 0, searcher.state["root"], depth, alpha, beta)


def move_score(searcher: Searcher, board: Board, move: int, depth: int) -> float:
    """The exact score of one move, by searching the root as if it had no other."""
    searcher.state["moves"][0, 0], searcher.state["root_count"] = move, 1
    return root_score(searcher, board, depth, -WIN, WIN)


@merged
def choose(searcher: Searcher, board: Board, depth: int, luck: int) -> tuple[int, float]:
    """The best move and its score, for the board last given to `reach`. Luck breaks ties."""
    state = searcher.state
    list_moves(searcher, board, luck)
    best = greedy(searcher, board) if depth == 0 else 0.0
    for plies in range(2 - depth % 2, depth + 1, 2):
        # The ply is no literal 0, for which Numba would compile a second search.
        best = search(searcher, board, np.int64(0), state.root, plies, -WIN, WIN)  # type: ignore[arg-type]
    return state.best, best


@inline
def list_moves(searcher: Searcher, board: Board, luck: int) -> None:
    """Set out the root's moves, shuffled."""
    state, moves = searcher.state, searcher.state.moves[0]
    state.root_count = generate(board, moves)
    for last in range(1, state.root_count):
        other = below(last + 1, roll(luck, last))
        moves[last], moves[other] = moves[other], moves[last]
    state.best = moves[0]


@inline
def greedy(searcher: Searcher, board: Board) -> float:
    """Depth 0, the book's choice: the root's move that leaves the opponent the lowest V̂."""
    state, best = searcher.state, -WIN
    state.nodes += state.root_count
    for index in range(state.root_count):
        move = state.moves[0, index]
        after = play(board, move)
        if not can_move(after):
            value = WIN - 1
        elif is_draw(searcher, after, 1, quiet_plies_after(board, move, state.root)):
            value = 0.0
        else:
            value = -score(searcher.weights, after)
        state.best, best = move if value > best else state.best, max(best, value)
    return best


@kernel
def search(
    searcher: Searcher, board: Board, ply: int, quiet: int, depth: int, alpha: float, beta: float
) -> float:
    """The score of a board if it lies between alpha and beta, and otherwise a bound on it.

    At ply 0 it searches the moves that were set out, and keeps the best so far in `state.best`.
    """
    state, table = searcher.state, searcher.transpositions
    if alpha >= WIN - ply:  # a shorter win is in hand
        return alpha
    capturing, narrow = jumpers(board) != 0, beta - alpha < 2 * NARROW
    moves, merit = state.moves[ply], state.merit[ply & 1]
    count = generate(board, moves) if ply else state.root_count
    forced = _is_selective(searcher) and count == 1 and ply > 0
    remembered = depth > 0 and ply > 0 and not forced
    may_cut = _is_selective(searcher) and depth >= SURE_DEPTH and not capturing

    state.keys[state.root + ply] = key_of(board)
    key = table_key(searcher, board, quiet, depth)
    hint = 0 if ply else state.best % FROM_AND_TO
    if remembered:
        hint, known = transpositions.recall(table, key, ply, depth, beta)
        if narrow and not math.isnan(known) and not _comes_too_late(known, ply, quiet):
            return known
    if may_cut and narrow and abs(beta) < PROVEN:
        high = beta + PROBE_MARGIN * depth
        value = search(searcher, board, ply, quiet, int(depth * PROBE_SHARE), high - NARROW, high)
        if value >= high:
            return value if value > PROVEN else value - PROBE_MARGIN * depth

    left = depth if forced else depth - 1
    best, bound = -WIN, AT_MOST
    for index in range(count):
        move = next_move(moves, index, count, hint, merit)
        after, then = play(board, move), quiet_plies_after(board, move, quiet)
        cut = min(_reduction(after, index, narrow), left - 1) if may_cut else 0
        value = -_leaf_score(searcher, after, ply + 1, then, left - cut, -alpha)
        if math.isnan(value):
            ceiling = alpha + NARROW if index and depth > 0 else beta
            value = -search(searcher, after, ply + 1, then, left - cut, -ceiling, -alpha)
            if value > alpha and (cut or (not narrow and ceiling < beta)):
                value = -search(searcher, after, ply + 1, then, left, -beta, -alpha)
            if state.nodes >= state.node_limit:
                return 0.0
        best = max(best, value)
        if value > alpha:
            alpha, hint, bound = value, move % FROM_AND_TO, EXACT
            if ply == 0:
                state.best = move
            if value >= beta or narrow:
                bound = AT_LEAST
                if depth > 0 and not capturing:
                    reward(moves, index, merit)
                break

    if remembered:
        transpositions.store(table, key, ply, depth, best, bound, hint, state.age)
    return best


@inline
def _leaf_score(
    searcher: Searcher, board: Board, ply: int, quiet: int, depth: int, beta: float
) -> float:
    """The score of a board where the search ends, or NaN if it must go on."""
    searcher.state.nodes += 1
    if not can_move(board):
        return ply - WIN
    if is_draw(searcher, board, ply, quiet):
        return 0.0
    if covers(searcher.tables, board):
        plies = plies_to_end(searcher.tables, board)
        return 0.0 if plies == DRAW else (WIN - ply - plies) * (plies % 2 * 2 - 1)
    if depth > 0:
        transpositions.expect(searcher.transpositions, table_key(searcher, board, quiet, depth))
    if ply < MAX_PLY and (jumpers(board) or depth > SURE_DEPTH * _is_selective(searcher)):
        return math.nan
    value = score(searcher.weights, board)
    if depth <= 0 or ply >= MAX_PLY:
        return value
    value -= SURE_MARGIN * depth + THREAT_MARGIN * is_threatened(board)
    return value if value >= beta > -PROVEN else math.nan


@inline
def _comes_too_late(score: float, ply: int, quiet: int) -> bool:
    """Whether the 40-move rule may stop a win that was proved when the count was lower."""
    return quiet > ply and abs(score) > PROVEN and quiet + WIN - abs(score) - ply > DRAW_PLIES


@inline
def _reduction(after: Board, index: int, narrow: bool) -> int:
    """How much less deep a move is searched at first. One that gives a piece away gets less."""
    if index < (LATE if narrow else LATE_ON_BEST_LINE):
        return 0
    return 1 + (narrow and index >= VERY_LATE) + (jumpers(after) != 0)


@inline
def _is_selective(searcher: Searcher) -> bool:
    return searcher.weights.ndim == 2
