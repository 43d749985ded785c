"""A player: a model and the search, deepened until a limit is reached."""

import random
from collections.abc import Callable
from threading import Event
from typing import NamedTuple

import numpy as np

from checkers.bitboard import Board
from checkers.game import Game, decode_move
from checkers.moves import Move
from checkers.rules import DRAW_PLIES, play, quiet_plies_after
from learner.endgames import (
    DRAW,
    NO_TABLES,
    Tables,
    covers,
    load_tables,
    plies_to_end,
    plies_to_progress,
)
from learner.limits import Limits
from learner.model import Model
from learner.move_order import FROM_AND_TO
from learner.search import greedy, list_moves, search
from learner.searcher import Searcher, forget, new_searcher, retrace, table_key
from learner.transpositions import recall
from learner.value import PROVEN, WIN, worth

TABLE_BITS = 20  # 16 MB
MAX_ESTIMATE = 99.0  # V̂ can pass 100, but only a proven result is shown as ±100
LINE_PLIES = 16
ASPIRATION = 5.0  # a deeper search first tries a window this near to the last score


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


class Player:
    """Plays by a model, one search at a time. With a seed, it breaks ties the same way again.

    A search ends at the first of its limits, or when `stop` is set. With no limit it takes a
    second. Depth 0 is the greedy choice, with no search.

    >>> from checkers import Game
    >>> from learner import load_model
    >>> Player(load_model("six")).choose(Game("B:W29:BK1,K2,K3,K4,K18,K21,K25"), depth=0)
    <Move 18-22>
    """

    def __init__(self, model: Model, seed: int | None = None) -> None:
        model.check()
        self.model = model
        self.nodes = 0
        """How many boards the last search looked at."""
        self._random = random.Random(seed)
        tables = load_tables() if model.settings.features == "patterns" else NO_TABLES
        self._searcher = new_searcher(model.weights, tables, TABLE_BITS)

    def choose(
        self,
        game: Game,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
    ) -> Move:
        limits = Limits(depth, seconds, nodes, stop)
        self._begin(game, limits)
        if covers(self._searcher.tables, game.board) and depth != 0:
            return self.analyze(game, depth=1).best
        if len(game.legal_moves()) > 1:
            limits.run(self._searcher.state, lambda: self._deepen_best(game, limits))
        self.nodes = int(self._searcher.state["nodes"])
        return decode_move(self._searcher.state["best"], game.turn)

    def analyze(
        self,
        game: Game,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
        on_depth: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Value every legal move. `on_depth` is given the analysis at each depth on the way."""
        limits = Limits(depth, seconds, nodes, stop)
        self._begin(game, limits)
        searcher, state, board = self._searcher, self._searcher.state, game.board
        codes: list[int] = state["moves"][0, : state["root_count"]].tolist()
        found: list[Analysis] = []

        def deepen() -> None:
            for plies in limits.depths(state):
                scores = {c: _move_score(searcher, board, c, plies) for c in codes}
                if limits.reached(state):
                    return
                codes.sort(key=lambda code: self._rank(game, code, scores[code]), reverse=True)
                found.append(self._analysis(game, {c: scores[c] for c in codes}, plies))
                if on_depth:
                    on_depth(found[-1])
                if covers(searcher.tables, board) or all(
                    _is_final(s, plies) for s in scores.values()
                ):
                    return

        limits.run(state, deepen)
        self.nodes = int(state["nodes"])
        return found[-1]._replace(nodes=self.nodes)

    def _begin(self, game: Game, limits: Limits) -> None:
        """Tell the search where the game stands."""
        if not game.legal_moves():
            raise ValueError("the game is over: there is no move to choose")
        searcher, state = self._searcher, self._searcher.state
        # A game that goes on after 40 moves has set that rule aside, so the count starts again.
        quiet_plies = game.quiet_plies % DRAW_PLIES
        retrace(searcher, np.array(game.boards[-1 - quiet_plies :]))
        if limits.depth is not None:
            forget(searcher, self._random.getrandbits(63))
        state["age"] += 1
        state["nodes"] = 0
        list_moves(searcher, game.board, self._random.getrandbits(63))

    def _deepen_best(self, game: Game, limits: Limits) -> None:
        searcher, state, score = self._searcher, self._searcher.state, 0.0
        for depth in limits.depths(state):
            margin = ASPIRATION if depth > 4 and abs(score) < PROVEN else 2 * WIN
            while True:
                alpha, beta = max(score - margin, -WIN), min(score + margin, WIN)
                score = _score(searcher, game.board, depth, alpha, beta)
                if alpha < score < beta or margin > WIN or limits.reached(state):
                    break
                margin = margin * 3 if margin < 100 else 2 * WIN
            if _is_final(score, depth):
                return

    def _rank(self, game: Game, code: int, score: float) -> tuple[float, ...]:
        """Moves rank by score. In the tables, where scores are exact, two things need more."""
        searcher, after = self._searcher, play(game.board, code)
        if not covers(searcher.tables, game.board):
            return (score,)
        if score == 0:  # among draws, keep the position that is hardest to defend against
            return 0, _move_score(searcher._replace(tables=NO_TABLES), game.board, code, 1)
        recent = game.boards[-1 - game.quiet_plies :]
        if score > 0 and len(set(recent)) < len(recent):
            # The 40-move rule has barred the shortest win, and play is going round: make progress.
            is_quiet = quiet_plies_after(game.board, code, 0)
            return WIN - is_quiet * (1 + plies_to_progress(searcher.tables, after)), score
        return (score,)

    def _analysis(self, game: Game, scores: dict[int, float], depth: int) -> Analysis:
        moves = [self._valued(decode_move(code, game.turn), s) for code, s in scores.items()]
        best, nodes = moves[0], int(self._searcher.state["nodes"])
        return Analysis(
            best.move, best.value, depth, nodes, self._line(game, best.move, depth), moves
        )

    def _valued(self, move: Move, score: float) -> MoveValue:
        value = worth(self.model.weights, score) + 0.0  # never -0.0
        if abs(score) > PROVEN:
            return MoveValue(move, value, round(WIN - abs(score)))
        return MoveValue(move, max(-MAX_ESTIMATE, min(value, MAX_ESTIMATE)), None)

    def _line(self, game: Game, first: Move, depth: int) -> list[Move]:
        """The play that the search expects, as far as its memory of it goes."""
        searcher, game, line = self._searcher, game.copy(), [first]
        game.push(first)
        while depth and len(line) < LINE_PLIES and not game.outcome():
            moves = game.legal_moves()
            if covers(searcher.tables, game.board):
                moves = [min(moves, key=lambda move: _table_order(searcher.tables, game, move))]
            elif len(moves) > 1:
                key = table_key(searcher, game.board, game.quiet_plies, 0)
                hint, _ = recall(searcher.transpositions, key, 0, 0, 0.0)
                moves = [move for move in moves if move.code % FROM_AND_TO == hint]
            if not moves:
                break
            line.append(moves[0])
            game.push(moves[0])
        return line


def _score(searcher: Searcher, board: Board, depth: int, alpha: float, beta: float) -> float:
    if depth == 0:
        return greedy(searcher, board)
    return search(searcher, board, 0, searcher.state["root"], depth, alpha, beta)


def _move_score(searcher: Searcher, board: Board, code: int, depth: int) -> float:
    """The exact score of one move, by searching the root as if it had no other."""
    searcher.state["moves"][0, 0], searcher.state["root_count"] = code, 1
    return _score(searcher, board, depth, -WIN, WIN)


def _is_final(score: float, depth: int) -> bool:
    """Whether a result is proven, and a deeper search could not find a shorter way."""
    return WIN - abs(score) <= depth


def _table_order(tables: Tables, game: Game, move: Move) -> int:
    """Lowest for the quickest win, then come draws, then the slowest loss."""
    quiet_plies = quiet_plies_after(game.board, move.code, game.quiet_plies)
    plies = plies_to_end(tables, play(game.board, move.code), quiet_plies)
    return 0 if plies == DRAW else DRAW - plies if plies % 2 else plies - DRAW
