"""The one search: alpha-beta over V̂, with captures played out and the draw rules known.

It is exact to its depth, unless the hypothesis asks for a selective search. Then it
spends less on what looks settled, and so sees deeper.
"""

import math

from checkers.bitboard import Board, signed
from checkers.jit import inline, kernel
from checkers.rules import (
    DRAW_PLIES,
    FROM_AND_TO,
    can_move,
    generate,
    is_threatened,
    jumpers,
    play,
    quiet_plies_after,
    taken,
)
from learner.endgames.tables import END, covers, rank_of, sign
from learner.search import transpositions
from learner.search.move_order import next_move, reward
from learner.search.state import MAX_PLY, Searcher, is_draw, key_of, shuffle_moves, table_key
from learner.search.transpositions import AT_LEAST, AT_MOST, EXACT
from learner.value.hypothesis import PROVEN, WIN, is_selective, plies_of, score, worth

NARROW = 1e-6  # the width of a window that only asks "is it better?"

# Near the leaves, an estimate settles a board if it beats beta by this margin for each ply left,
# and by more if the opponent threatens a capture.
SURE_DEPTH, SURE_MARGIN, THREAT_MARGIN = 3, 14.0, 20.0
# Further up, a search of this share of the depth does the same (Buro's ProbCut).
PROBE_SHARE, PROBE_MARGIN = 0.4, 4.0
# But no lead in pieces is safe for a side with so few moves, which may be running out of them.
FEW_MOVES = 4
# Moves this late in the order are first searched a ply less deep, and then two.
LATE, LATE_ON_BEST_LINE, VERY_LATE = 1, 3, 4
# From this depth on, a sacrifice straight after a capture is not, since it may be one of a chain.
CHAIN_DEPTH = 10


def root_score(searcher: Searcher, board: Board, depth: int, alpha: float, beta: float) -> float:
    """Search the moves that `shuffle_moves` has set out, to one depth."""
    return search(searcher, board, 0, searcher.state["quiet_plies"], depth, alpha, beta)


def move_score(searcher: Searcher, board: Board, move: int, depth: int) -> float:
    """The exact score of one move, by searching the root as if it had no other."""
    state, moves = searcher.state, searcher.state["moves"][0]
    root = moves[0], state["root_count"], state["best"], state["best_score"]
    moves[0], state["root_count"] = move, 1
    found = root_score(searcher, board, depth, -WIN, WIN)
    moves[0], state["root_count"], state["best"], state["best_score"] = root
    return found


@inline
def look_ahead(searcher: Searcher, board: Board, depth: int, seed: int) -> tuple[int, float]:
    """The best move in the real game, and its value. The seed breaks ties."""
    state, best = searcher.state, 0.0
    shuffle_moves(searcher, board, seed)
    for plies in range(2 - depth % 2, depth + 1, 2):
        # The ply is no literal 0, for which Numba would compile a second search.
        best = search(searcher, board, signed(0), state.quiet_plies, plies, -WIN, WIN)
    return state.best, worth(searcher.hypothesis, best)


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
    selective = is_selective(searcher.hypothesis)
    forced = selective and count == 1 and ply > 0
    remembered = depth > 0 and ply > 0 and not forced
    may_cut = selective and depth >= SURE_DEPTH and not capturing

    state.keys[state.quiet_plies + ply] = key_of(board)
    key = table_key(searcher, board, quiet, depth)
    hint = 0 if ply else state.best % FROM_AND_TO
    if remembered:
        hint, known = transpositions.recall(table, key, ply, depth, beta)
        if narrow and not math.isnan(known) and not _comes_too_late(known, ply, quiet):
            return known
    if may_cut and narrow and abs(beta) < PROVEN and count > FEW_MOVES:
        high = beta + PROBE_MARGIN * depth
        value = search(searcher, board, ply, quiet, int(depth * PROBE_SHARE), high - NARROW, high)
        if value >= high:
            return value if value > PROVEN else value - PROBE_MARGIN * depth

    left = depth if forced else depth - 1
    in_chain = depth >= CHAIN_DEPTH and ply > 0 and taken(state.moves[ply - 1, 0]) != 0
    best, bound = -WIN, AT_MOST
    for index in range(count):
        move = next_move(moves, index, count, hint, merit)
        after, then = play(board, move), quiet_plies_after(board, move, quiet)
        cut = min(_reduction(after, index, narrow, in_chain), left - 1) if may_cut else 0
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
                state.best, state.best_score = move, value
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
        rank = rank_of(searcher.tables.cells, board)
        if not (rank and quiet):  # a win is sure only while the count is at zero
            return rank + sign(rank) * (WIN - END - ply)
    if depth > 0:
        transpositions.expect(searcher.transpositions, table_key(searcher, board, quiet, depth))
    if ply < MAX_PLY and (jumpers(board) or depth > SURE_DEPTH * is_selective(searcher.hypothesis)):
        return math.nan
    value = score(searcher.hypothesis, board)
    if depth <= 0 or ply >= MAX_PLY:
        return value
    value -= SURE_MARGIN * depth + THREAT_MARGIN * is_threatened(board)
    return value if value >= beta > -PROVEN else math.nan


@inline
def _comes_too_late(score: float, ply: int, quiet: int) -> bool:
    """Whether the 40-move rule may stop a win that was proved when the count was lower."""
    return quiet > ply and abs(score) > PROVEN and quiet + plies_of(score) - ply > DRAW_PLIES


@inline
def _reduction(after: Board, index: int, narrow: bool, in_chain: bool) -> int:
    """How much less deep a move is searched at first. One that gives a piece away gets less."""
    if index < (LATE if narrow else LATE_ON_BEST_LINE) or (in_chain and jumpers(after)):
        return 0
    return 1 + (narrow and index >= VERY_LATE) + (jumpers(after) != 0)
