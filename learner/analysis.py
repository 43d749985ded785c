"""The search's findings about every legal move, in a player's terms."""

from typing import NamedTuple

from checkers.game import Game, decode_move
from checkers.moves import Move
from checkers.rules import play, quiet_plies_after
from learner.endgames import DRAW, NO_TABLES, Tables, covers, plies_to_end, plies_to_progress
from learner.move_order import FROM_AND_TO
from learner.search import move_score
from learner.searcher import Searcher, table_key
from learner.transpositions import recall
from learner.value import PROVEN, WIN, Weights, worth

MAX_ESTIMATE = 99.0  # V̂ can pass 100, but only a proven result is shown as ±100
LINE_PLIES = 16


class MoveValue(NamedTuple):
    move: Move
    value: float
    """For the side that makes the move. A win is +100."""
    plies: int | None
    """How far off the end is, where a win or a loss is proven."""


class Analysis(NamedTuple):
    best: Move
    value: float
    depth: int
    nodes: int
    line: list[Move]
    moves: list[MoveValue]
    """Every legal move, best first."""


def summarize(searcher: Searcher, game: Game, scores: dict[int, float], depth: int) -> Analysis:
    """The analysis of a game whose moves, by their codes, have these scores."""
    in_tables = depth and covers(searcher.tables, game.board)
    ranks = {
        code: _rank_in_tables(searcher, game, code, score) if in_tables else (score,)
        for code, score in scores.items()
    }
    moves = [
        _valued(searcher.weights, decode_move(code, game.turn), scores[code])
        for code in sorted(ranks, key=ranks.__getitem__, reverse=True)
    ]
    best, value, _ = moves[0]
    line = _best_line(searcher, game, best) if depth else [best]
    return Analysis(best, value, depth, int(searcher.state["nodes"]), line, moves)


def _rank_in_tables(searcher: Searcher, game: Game, code: int, score: float) -> tuple[float, ...]:
    """Here scores are exact, but two cases need more than the score."""
    if score == 0:  # among draws, keep the position that is hardest to play against
        return 0, move_score(searcher._replace(tables=NO_TABLES), game.board, code, 1)
    recent = game.boards[-1 - game.quiet_plies :]
    if score > 0 and len(set(recent)) < len(recent):
        # The 40-move rule has barred the shortest win, and play is going round: make progress.
        is_quiet, after = quiet_plies_after(game.board, code, 0), play(game.board, code)
        return WIN - is_quiet * (1 + plies_to_progress(searcher.tables, after)), score
    return (score,)


def _valued(weights: Weights, move: Move, score: float) -> MoveValue:
    value = worth(weights, score) + 0.0  # never -0.0
    if abs(score) > PROVEN:
        return MoveValue(move, value, round(WIN - abs(score)))
    return MoveValue(move, max(-MAX_ESTIMATE, min(value, MAX_ESTIMATE)), None)


def _best_line(searcher: Searcher, game: Game, first: Move) -> list[Move]:
    """The play that the search expects, as far as its memory of it goes."""
    game, line = game.copy(), [first]
    game.push(first)
    while len(line) < LINE_PLIES and not game.outcome():
        moves = game.legal_moves()
        if covers(searcher.tables, game.board):
            moves.sort(key=lambda move: _table_order(searcher.tables, game, move))
        elif len(moves) > 1:
            key = table_key(searcher, game.board, game.quiet_plies, 0)
            hint, _ = recall(searcher.transpositions, key, 0, 0, 0.0)
            moves = [move for move in moves if move.code % FROM_AND_TO == hint]
        if not moves:
            break
        line.append(moves[0])
        game.push(moves[0])
    return line


def _table_order(tables: Tables, game: Game, move: Move) -> int:
    """Lowest for the quickest win, then come draws, then the slowest loss."""
    quiet_plies = quiet_plies_after(game.board, move.code, game.quiet_plies)
    plies = plies_to_end(tables, play(game.board, move.code), quiet_plies)
    return 0 if plies == DRAW else DRAW - plies if plies % 2 else plies - DRAW
