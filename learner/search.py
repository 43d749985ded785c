"""The one search: alpha-beta over V̂, with captures played out and the draw rules known.

With the six features it is exact to its depth. With patterns, whose scores can be trusted further,
it spends less on moves that look bad, and so sees deeper.
"""

from checkers.bitboard import Board, turned
from checkers.jit import inline, inline_kernel, kernel
from checkers.rules import DRAW_PLIES, can_move, generate, jumpers, play, quiet_plies_after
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


@kernel
def choose(searcher: Searcher, board: Board, depth: int, luck: int) -> tuple[int, float]:
    """The best move and its score, for the board last given to `reach`. Luck breaks ties."""
    count = list_moves(searcher, board, luck)
    best = 0.0
    for plies in range(min(depth, 2 - depth % 2), depth + 1, 2):
        best = best_to_front(searcher, board, count, plies, -WIN, WIN)
    return searcher.state.moves[0, 0], best


@inline
def list_moves(searcher: Searcher, board: Board, luck: int) -> int:
    """Put the root's moves in the first row, shuffled, and return their number."""
    moves = searcher.state.moves[0]
    count = generate(board, moves)
    for last in range(1, count):
        other = below(last + 1, roll(luck, last))
        moves[last], moves[other] = moves[other], moves[last]
    return count


@kernel
def best_to_front(
    searcher: Searcher, board: Board, count: int, depth: int, alpha: float, beta: float
) -> float:
    """Bring the best of the root's moves to the front. A stopped search keeps its best so far."""
    state = searcher.state
    moves = state.moves[0]
    for index in range(count):
        move = moves[index]
        ceiling = alpha + NARROW if index and depth > 1 else beta
        value = move_score(searcher, board, move, depth, alpha, ceiling)
        if value > alpha and ceiling < beta:
            value = move_score(searcher, board, move, depth, alpha, beta)
        if state.nodes >= state.node_limit:
            break
        if value > alpha:
            alpha = value
            for place in range(index, 0, -1):
                moves[place] = moves[place - 1]
            moves[0] = move
            if alpha >= beta:
                break
    return alpha


@inline_kernel
def move_score(
    searcher: Searcher, board: Board, move: int, depth: int, alpha: float, beta: float
) -> float:
    """The score of one of the root's moves. At depth 0 it is just -V̂ of the board after it."""
    after = play(board, move)
    quiet = quiet_plies_after(board, move, searcher.state.root)
    ply = int(depth >= 0)  # 1, but not as a literal, for which Numba would compile a second search
    if depth > 0:
        return -search(searcher, after, ply, quiet, depth - 1, -beta, -alpha)
    searcher.state.nodes += 1
    if not can_move(after):
        return WIN - ply
    return 0.0 if is_draw(searcher, after, ply, quiet) else -score(searcher.weights, after)


@kernel
def search(
    searcher: Searcher, board: Board, ply: int, quiet: int, depth: int, alpha: float, beta: float
) -> float:
    """The score of a board if it lies between alpha and beta, and otherwise a bound on it."""
    state, selective = searcher.state, searcher.weights.ndim == 2
    state.nodes += 1
    capturing = jumpers(board) != 0
    if not can_move(board):
        return ply - WIN
    if is_draw(searcher, board, ply, quiet):
        return 0.0
    if covers(searcher.tables, board):
        plies = plies_to_end(searcher.tables, board, quiet)
        return 0.0 if plies == DRAW else (WIN - ply - plies) * (plies % 2 * 2 - 1)
    if (depth <= 0 and not capturing) or ply >= MAX_PLY:
        return score(searcher.weights, board)
    if alpha >= WIN - ply:  # a shorter win is in hand
        return alpha

    key = state.keys[state.root + ply] = key_of(board)
    key = table_key(searcher, key, quiet, depth)
    narrow = beta - alpha < 2 * NARROW
    hint = 0
    if depth > 0:
        entry = entry_for(searcher, key)
        if entry.lock == lock_of(key):
            hint, known = entry.move, _from_ply(entry.score, ply)
            settles = AT_LEAST if known >= beta else AT_MOST
            if narrow and entry.depth >= depth and entry.bound & settles:
                return known
        if selective and narrow and not capturing and abs(beta) < PROVEN:
            if depth <= 3 and not jumpers(turned(board)):
                sure = score(searcher.weights, board) - SURE_MARGIN * depth
                if sure >= beta:
                    return sure
            if depth >= 4:
                high = beta + PROBE_MARGIN * depth
                value = search(searcher, board, ply, quiet, depth * 2 // 5, high - NARROW, high)
                if value >= high:
                    return value if value > PROVEN else value - PROBE_MARGIN * depth

    moves, merit = state.moves[ply], state.merit[ply & 1]
    count = generate(board, moves)
    remaining = depth if selective and count == 1 else depth - 1  # a forced move is free
    best, best_move, floor = -WIN, hint, alpha
    for index in range(count):
        move = _next_move(moves, index, count, hint, merit)
        after, then = play(board, move), quiet_plies_after(board, move, quiet)
        cut = 0
        if selective and depth >= 3 and not capturing and index >= (1 if narrow else 3):
            cut = 1 + (narrow and index >= 4)
        ceiling = alpha + NARROW if index and depth > 0 else beta
        value = -search(searcher, after, ply + 1, then, remaining - cut, -ceiling, -alpha)
        if value > alpha and (cut or (not narrow and ceiling < beta)):
            value = -search(searcher, after, ply + 1, then, remaining, -beta, -alpha)
        if state.nodes >= state.node_limit:
            return 0.0
        best = max(best, value)
        if value > alpha:
            alpha, best_move = value, move % FROM_AND_TO
            if value >= beta or narrow:
                if depth > 0 and not capturing:
                    _reward(moves, index, merit)
                break

    if depth > 0:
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
