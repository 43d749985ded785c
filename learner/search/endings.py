"""Scoring the moves of a position that the endgame tables cover."""

from collections.abc import Iterator

from checkers.game import Game
from checkers.moves import Move
from checkers.rules import play
from learner.endgames.ending import Ending
from learner.endgames.tables import END, NO_TABLES, UNTIMED, before, rank_of, sign
from learner.search.alpha_beta import move_score
from learner.search.deepening import Scores
from learner.search.limit import MAX_DEPTH, UNLIMITED
from learner.search.state import Searcher
from learner.value.hypothesis import PROVEN, WIN, plies_of

# Most wins reach a capture or a man move so soon that a search proves them before a large group
# could be solved. It may try for about a twentieth of that time.
NODES_A_CELL = 0.05
LEAST_DEPTH = 8  # with one win in hand, a better one is looked for so far


def look_up(
    searcher: Searcher, game: Game, moves: list[Move], ending: Ending, only_best: bool
) -> Scores:
    """Exact scores, best first. With `only_best`, moves that cannot be the best may be left out."""
    scores = _known(ending, game, moves)
    wanted = [move for move in moves if move not in scores]
    winning = [move for move in wanted if stored_result(searcher, game, move) > 0]
    if only_best and (winning or max(scores.values(), default=-WIN) >= 0):
        wanted = winning

    def is_enough() -> bool:
        has_a_win = only_best and not ending.is_timed and max(scores.values(), default=0) > 0
        return has_a_win or scores.keys() >= set(wanted)

    if wanted and not ending.is_timed:
        for depth in _prove(searcher, game, wanted, scores, int(NODES_A_CELL * ending.cells)):
            if depth >= LEAST_DEPTH and is_enough():
                break
    while not is_enough():
        ending.refine()
        scores |= _known(ending, game, moves)
    draws = {move: _temptation(searcher, game, move) for move in scores if scores[move] == 0}
    ranked = sorted(scores, key=lambda move: (merit(scores[move]), draws.get(move)), reverse=True)
    return {move: scores[move] for move in ranked}


def stored_result(searcher: Searcher, game: Game, move: Move) -> int:
    """1, 0 or -1, if no draw rule comes in the way."""
    return -sign(rank_of(searcher.tables.cells, play(game.board, move.code)))


def score_after(ending: Ending, game: Game, move: Move) -> float | None:
    game.push(move)
    rank = ending.rank(game)
    game.pop()
    return None if rank is None else before(rank) + sign(-rank) * (WIN - END)


def _known(ending: Ending, game: Game, moves: list[Move]) -> Scores:
    game = game.copy()
    scores = {move: score_after(ending, game, move) for move in moves}
    return {move: score for move, score in scores.items() if score is not None}


def _prove(
    searcher: Searcher, game: Game, moves: list[Move], scores: Scores, nodes: int
) -> Iterator[int]:
    """Add the scores that a search proves, a depth at a time."""
    state = searcher.state
    for depth in range(1, MAX_DEPTH):
        for move in [move for move in moves if move not in scores]:
            state["node_limit"] = nodes
            score = move_score(searcher, game.board, move.code, depth)
            state["node_limit"] = UNLIMITED
            if state["nodes"] >= nodes:
                return
            if abs(score) > PROVEN:
                scores[move] = score
        yield depth


def merit(score: float) -> float:
    """A win of unknown length goes by its guess, or pieces would be given away for a known one."""
    return sign(score) * (UNTIMED - plies_of(score))


def _temptation(searcher: Searcher, game: Game, move: Move) -> tuple[float, ...]:
    """How hard a drawing move is to answer: the share of replies that lose, then its estimate."""
    after = game.after(move)
    replies = [stored_result(searcher, after, reply) < 0 for reply in after.legal_moves()]
    share = 0.0 if after.outcome() else sum(replies) / len(replies)
    return share, move_score(searcher._replace(tables=NO_TABLES), game.board, move.code, 1)
