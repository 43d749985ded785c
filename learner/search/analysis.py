"""The search's findings about every legal move, in a player's terms."""

from typing import NamedTuple

from checkers.game import Game
from checkers.moves import Move
from checkers.rules import FROM_AND_TO, jumpers, play
from learner.endgames.ending import Ending
from learner.endgames.tables import UNTIMED, Tables, covers, rank_of
from learner.search.deepening import Scores
from learner.search.endings import merit, score_after, stored_result
from learner.search.state import Searcher, table_key
from learner.search.transpositions import recall
from learner.value.hypothesis import PROVEN, WIN, Hypothesis, estimate, worth

MAX_ESTIMATE = 99.0  # V̂ can pass 100, but only a proven result is shown as ±100
LINE_PLIES = 16


class MoveValue(NamedTuple):
    move: Move
    value: float
    """For the side that makes the move. A win is +100."""
    plies: int | None
    """How far off the end is, where that is proven. Tables of five and six pieces do not tell."""


class Analysis(NamedTuple):
    best: Move
    value: float
    depth: int
    nodes: int
    line: list[Move]
    moves: list[MoveValue]
    """Every legal move, best first."""
    lines: dict[Move, list[Move]]
    """The play that is expected after each, starting with the move itself."""
    exact: frozenset[Move]
    """Those that are proven to win, to lose or to draw."""
    tables: int
    """The most pieces that were looked up in the endgame tables."""

    def value_of(self, move: Move) -> float:
        return next(each.value for each in self.moves if each.move == move)

    def is_exact_for(self, move: Move) -> bool:
        """Whether both this move's value and the best one's are proven."""
        return {move, self.best} <= self.exact


def summarize(
    searcher: Searcher,
    game: Game,
    depth: int,
    scores: Scores,
    ending: Ending | None,
    with_lines: bool,
) -> Analysis:
    """The analysis of a game whose moves have these scores. An `ending` has put them in order."""
    ranked = list(scores) if ending else sorted(scores, key=scores.__getitem__, reverse=True)
    moves = [_valued(searcher.hypothesis, move, scores[move]) for move in ranked]
    lines = {
        move: _line(searcher, game.copy(), move, ending) if with_lines else [move]
        for move in ranked
    }
    exact = frozenset(
        move
        for move, score in scores.items()
        if ending or abs(score) > PROVEN or (not score and _is_drawn(searcher.tables, game, move))
    )
    best, nodes, pieces = moves[0], int(searcher.state["nodes"]), searcher.tables.pieces
    return Analysis(
        best.move, best.value, depth, nodes, lines[best.move], moves, lines, exact, pieces
    )


def _valued(hypothesis: Hypothesis, move: Move, score: float) -> MoveValue:
    value, plies = worth(hypothesis, score), round(WIN - abs(score))
    if abs(score) > PROVEN:
        return MoveValue(move, value, plies if plies < UNTIMED else None)
    return estimated(move, value)


def estimated(move: Move, value: float) -> MoveValue:
    return MoveValue(move, max(-MAX_ESTIMATE, min(value + 0.0, MAX_ESTIMATE)), None)  # never -0.0


def _is_drawn(tables: Tables, game: Game, move: Move) -> bool:
    """Whether a draw follows at once, or by captures that lead into the tables."""
    game = game.after(move)
    if outcome := game.outcome():
        return outcome.winner is None
    if covers(tables, game.board):
        return not rank_of(tables.cells, game.board)
    return all(reply.captured and _is_drawn(tables, game, reply) for reply in game.legal_moves())


def _line(searcher: Searcher, game: Game, first: Move, ending: Ending | None) -> list[Move]:
    """The play that is expected, as far as the tables and the search's memory tell it."""
    line = [first]
    game.push(first)
    while len(line) < LINE_PLIES and not game.outcome():
        moves = game.legal_moves()
        if covers(searcher.tables, game.board):
            ending = ending or Ending(game)
            moves = _best_in_tables(searcher, game, ending)
        if len(moves) > 1:
            key = table_key(searcher, game.board, game.quiet_plies, 0)
            hint, _ = recall(searcher.transpositions, key, 0, 0, 0.0)
            moves = [move for move in moves if move.code % FROM_AND_TO == hint]
        if not moves:
            break
        line.append(moves[0])
        game.push(moves[0])
    return line


def _best_in_tables(searcher: Searcher, game: Game, ending: Ending) -> list[Move]:
    """One best move, or else all that keep the result."""
    stored = {move: stored_result(searcher, game, move) for move in game.legal_moves()}
    result = max(stored.values())
    moves = [move for move in stored if stored[move] == result]
    if not result:
        after = {move: play(game.board, move.code) for move in moves}
        calm = [move for move in moves if not jumpers(after[move])] or moves
        return [min(calm, key=lambda move: estimate(searcher.hypothesis, after[move]))]
    scores = {move: score_after(ending, game, move) for move in moves}
    return moves if None in scores.values() else [max(moves, key=lambda m: merit(scores[m] or 0))]
