"""The search's findings about every legal move, in a player's terms."""

from functools import partial
from typing import NamedTuple

from checkers.game import Game
from checkers.moves import Move
from learner.endgames.draw_rules import Ending
from learner.endgames.index import DRAW, NO_TABLES, covers
from learner.search.alpha_beta import move_score
from learner.search.move_order import FROM_AND_TO
from learner.search.state import Searcher, table_key
from learner.search.transpositions import recall
from learner.value.hypothesis import PROVEN, WIN, Hypothesis, worth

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


def summarize(
    searcher: Searcher,
    game: Game,
    scores: dict[Move, float],
    depth: int,
    ending: Ending | None = None,
) -> Analysis:
    """The analysis of a game whose moves have these scores."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    moves = [_valued(searcher.hypothesis, move, scores[move]) for move in ranked]
    line = _best_line(searcher, game, ranked[0], ending)
    return Analysis(ranked[0], moves[0].value, depth, int(searcher.state["nodes"]), line, moves)


def look_up(searcher: Searcher, game: Game, moves: list[Move]) -> Analysis:
    """The analysis of an ending that the tables cover."""
    ending, estimating = Ending(searcher.tables, game), searcher._replace(tables=NO_TABLES)
    # Among draws, keep the position that is hardest to play against.
    moves = sorted(moves, key=lambda move: -move_score(estimating, game.board, move.code, 1))
    scores = {move: _exact_score(ending, game, move) for move in moves}
    return summarize(searcher, game, scores, 1, ending)


def _exact_score(ending: Ending, game: Game, move: Move) -> float:
    game = game.copy()
    game.push(move)
    plies = ending.plies_to_end(game)
    return 0.0 if plies == DRAW else (WIN - 1 - plies) * (-1 if plies % 2 else 1)


def _valued(hypothesis: Hypothesis, move: Move, score: float) -> MoveValue:
    value = worth(hypothesis, score)
    if abs(score) > PROVEN:
        return MoveValue(move, value, round(WIN - abs(score)))
    return estimated(move, value)


def estimated(move: Move, value: float) -> MoveValue:
    return MoveValue(move, max(-MAX_ESTIMATE, min(value + 0.0, MAX_ESTIMATE)), None)  # never -0.0


def _best_line(searcher: Searcher, game: Game, first: Move, ending: Ending | None) -> list[Move]:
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
