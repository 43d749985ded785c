"""The one search: alpha-beta over V̂, with captures played out and the draw rules known.

With the six features it is exact to its depth. With patterns, whose scores can be trusted further,
it spends less on moves that look bad, and so sees deeper.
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
from learner.dice import below, roll
from learner.endgames import DRAW, covers, plies_to_end
from learner.searcher import (
    AT_LEAST,
    AT_MOST,
    FROM_AND_TO,
    MAX_PLY,
    Searcher,
    entry_for,
    is_draw,
    key_of,
    lock_of,
)
from learner.value import PROVEN, WIN, score

NARROW = 1e-6  # the width of a window that only asks "is it better?"
SURE_MARGIN = 14.0  # for each ply left, how far above beta an estimate settles the matter
PROBE_MARGIN = 3.0  # the same for a shallow search
MAX_MERIT = 2**14


@merged
def choose(searcher: Searcher, board: Board, depth: int, luck: int) -> tuple[int, float]:
    """The best move and its score, for the board last given to `reach`. Luck breaks ties."""
    state = searcher.state
    list_moves(searcher, board, luck)
    best = greedy(searcher, board) if depth == 0 else 0.0
    for plies in range(2 - depth % 2, depth + 1, 2):
        # The ply is no literal 0, for which Numba would compile a second search.
        best = search(searcher, board, np.int64(0), state.root, plies, -WIN, WIN)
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


@inline
def _leaf_score(searcher: Searcher, board: Board, ply: int, quiet: int, depth: int) -> float:
    """The score of a board where the search ends, or NaN if it must go on."""
    searcher.state.nodes += 1
    if not can_move(board):
        return ply - WIN
    if is_draw(searcher, board, ply, quiet):
        return 0.0
    if covers(searcher.tables, board):
        plies = plies_to_end(searcher.tables, board, quiet)
        return 0.0 if plies == DRAW else (WIN - ply - plies) * (plies % 2 * 2 - 1)
    if (depth <= 0 and not jumpers(board)) or ply >= MAX_PLY:
        return score(searcher.weights, board)
    return math.nan


@kernel
def search(
    searcher: Searcher, board: Board, ply: int, quiet: int, depth: int, alpha: float, beta: float
) -> float:
    """The score of a board if it lies between alpha and beta, and otherwise a bound on it.

    At ply 0 it searches the moves that were set out, and keeps the best so far in `state.best`.
    """
    state, selective = searcher.state, searcher.weights.ndim == 2
    capturing = jumpers(board) != 0
    if alpha >= WIN - ply:  # a shorter win is in hand
        return alpha

    key = state.keys[state.root + ply] = key_of(board)
    key = table_key(searcher, key, quiet, depth)
    narrow = beta - alpha < 2 * NARROW
    hint = 0
    if ply == 0:
        hint = state.best % FROM_AND_TO
    elif depth > 0:
        entry = entry_for(searcher, key)
        if entry.lock == lock_of(key):
            hint, known = entry.move, _from_ply(entry.score, ply)
            settles = AT_LEAST if known >= beta else AT_MOST
            if narrow and entry.depth >= depth and entry.bound & settles:
                return known
        if selective and narrow and not capturing and abs(beta) < PROVEN:
            if depth <= 3 and not is_threatened(board):
                sure = score(searcher.weights, board) - SURE_MARGIN * depth
                if sure >= beta:
                    return sure
            if depth >= 4:
                high = beta + PROBE_MARGIN * depth
                value = search(searcher, board, ply, quiet, depth * 2 // 5, high - NARROW, high)
                if value >= high:
                    return value if value > PROVEN else value - PROBE_MARGIN * depth

    moves, merit = state.moves[ply], state.merit[ply & 1]
    count = generate(board, moves) if ply else state.root_count
    remaining = depth if selective and count == 1 and ply else depth - 1  # a forced move is free
    best, best_move, floor = -WIN, hint, alpha
    for index in range(count):
        move = _next_move(moves, index, count, hint, merit)
        after, then = play(board, move), quiet_plies_after(board, move, quiet)
        cut = 0
        if selective and depth >= 3 and not capturing and index >= (1 if narrow else 3):
            cut = 1 + (narrow and index >= 4 and depth > 3)
        ceiling = alpha + NARROW if index and depth > 0 else beta
        value = -_leaf_score(searcher, after, ply + 1, then, remaining)
        if math.isnan(value):
            value = -search(searcher, after, ply + 1, then, remaining - cut, -ceiling, -alpha)
            if value > alpha and (cut or (not narrow and ceiling < beta)):
                value = -search(searcher, after, ply + 1, then, remaining, -beta, -alpha)
            if state.nodes >= state.node_limit:
                return 0.0
        best = max(best, value)
        if value > alpha:
            alpha, best_move = value, move % FROM_AND_TO
            if ply == 0:
                state.best = move
            if value >= beta or narrow:
                if depth > 0 and not capturing:
                    _reward(moves, index, merit)
                break

    if depth > 0 and ply:
        entry = entry_for(searcher, key)
        entry.lock, entry.move, entry.depth = lock_of(key), best_move, depth
        entry.score = _from_ply(best, -ply)
        bound = AT_LEAST * (best > floor) + AT_MOST * (
            best <= floor or (best < beta and not narrow)
        )
        entry.bound = bound + (state.age & 63) * 4
    return best


@inline
def table_key(searcher: Searcher, key: int, quiet: int, depth: int) -> int:
    """Near the 40-move limit, a board's score depends on the count."""
    return key ^ (
        roll(searcher.state.salt, quiet) if quiet + depth >= DRAW_PLIES else searcher.state.salt
    )


@inline
def _from_ply(value: float, ply: int) -> float:
    """The table counts a win's plies from its own board, and the search from the root."""
    return value - ply if value > PROVEN else value + ply if value < -PROVEN else value


@inline
def _next_move(moves, index: int, count: int, hint: int, merit) -> int:
    """Swap the most promising of the untried moves into place."""
    pick = -1
    for place in range(index, count):
        short = moves[place] & (FROM_AND_TO - 1)
        promise = 2 * MAX_MERIT if short == hint else merit[short]
        pick = max(pick, (promise + MAX_MERIT) << 8 | place)
    pick &= 255
    moves[index], moves[pick] = moves[pick], moves[index]
    return moves[index]


@inline
def _reward(moves, index: int, merit) -> None:
    """Raise the merit of the move that refuted, and lower that of those tried before it."""
    for place in range(index + 1):
        short = moves[place] & (FROM_AND_TO - 1)
        goal = MAX_MERIT if place == index else -MAX_MERIT
        merit[short] += (goal - merit[short]) >> 5
