"""The search's findings about every legal move, in a player's terms."""

from functools import partial
from typing import NamedTuple

from checkers.game import Game, decode_move
from checkers.moves import Move
from learner.draw_rules import Ending
from learner.endgames import DRAW, NO_TABLES, covers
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
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    moves = [
        _valued(searcher.weights, decode_move(code, game.turn), scores[code]) for code in ranked
    ]
    best, value, _ = moves[0]
    line = _best_line(searcher, game, best) if depth else [best]
    return Analysis(best, value, depth, int(searcher.state["nodes"]), line, moves)


def look_up(searcher: Searcher, game: Game, codes: list[int]) -> Analysis:
    """The analysis of an ending that the tables cover."""
    ending, estimating = Ending(searcher.tables, game), searcher._replace(tables=NO_TABLES)
    scores = {code: _exact_score(ending, game, decode_move(code, game.turn)) for code in codes}
    # Among draws, keep the position that is hardest to play against.
    codes = sorted(codes, key=lambda code: -move_score(estimating, game.board, code, 1))
    analysis = summarize(searcher, game, {code: scores[code] for code in codes}, 0)
    return analysis._replace(depth=1, line=_best_line(searcher, game, analysis.best, ending))


def _exact_score(ending: Ending, game: Game, move: Move) -> float:
    game = game.copy()
    game.push(move)
    plies = ending.plies_to_end(game)
    return 0.0 if plies == DRAW else (WIN - 1 - plies) * (-1 if plies % 2 else 1)


def _valued(weights: Weights, move: Move, score: float) -> MoveValue:
    value = worth(weights, score) + 0.0  # never -0.0
    if abs(score) > PROVEN:
        return MoveValue(move, value, round(WIN - abs(score)))
    return MoveValue(move, max(-MAX_ESTIMATE, min(value, MAX_ESTIMATE)), None)


def _best_line(
    searcher: Searcher, game: Game, first: Move, ending: Ending | None = None
) -> list[Move]:
    """The play that the search expects, as far as its memory of it goes."""
    game, line = game.copy(), [first]
    game.push(first)
    while len(line) < LINE_PLIES and not game.outcome():
        moves = game.legal_moves()
        if covers(searcher.tables, game.board):
            ending = ending or Ending(searcher.tables, game)
            moves.sort(key=partial(_exact_score, ending, game), reverse=True)
        elif len(moves) > 1:
            key = table_key(searcher, game.board, game.quiet_plies, 0)
            hint, _ = recall(searcher.transpositions, key, 0, 0, 0.0)
            moves = [move for move in moves if move.code % FROM_AND_TO == hint]
        if not moves:
            break
        line.append(moves[0])
        game.push(moves[0])
    return line
