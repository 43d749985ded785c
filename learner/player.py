"""A player: a model and the search, deepened until a limit is reached."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import ClassVar

import numpy as np

from checkers.game import Game, decode_move, game_after
from checkers.machine import aligned
from checkers.moves import Move
from checkers.rules import DRAW_PLIES
from learner.endgames.index import NO_TABLES, covers
from learner.endgames.store import load_tables
from learner.model import Model
from learner.performance_system import value_of_move
from learner.search.alpha_beta import move_score, root_score
from learner.search.analysis import Analysis, MoveValue, estimated, look_up, summarize
from learner.search.limit import UNLIMITED, Limit, Timekeeper
from learner.search.state import Searcher, clear_memory, new_searcher, retrace, shuffle_moves
from learner.value.hypothesis import PROVEN, WIN, WON

# A search uses only as much of the table as it needs, since a small one stays in the cache.
LEAST_TABLE_BITS, TABLE_BITS = 16, 22  # 1 MB and 64 MB
# From this depth on, a search first tries a window this near to the last score, then wider ones.
ASPIRATION_DEPTH, ASPIRATION, WIDEST_ASPIRATION = 5, 5.0, 100.0


class Player:
    """Plays by a model, one search at a time. With a seed, it breaks ties the same way again.

    A search ends at the first of its limits, or when `stop` is set. With no limit it takes a
    second. Depth 0 is the greedy choice, with no search. A model that has use for the endgame
    tables gets them, unless `tables` is False.

    >>> from checkers import Game
    >>> from learner import load_model
    >>> Player(load_model("six")).choose(Game("B:W29:BK1,K2,K3,K4,K18,K21,K25"), depth=0)
    <Move 18-22>
    """

    _loaded: ClassVar[set[tuple[type, bool]]] = set()

    def __init__(self, model: Model, seed: int | None = None, tables: bool = True) -> None:
        model.kind.check(model.weights)
        self.model = model
        self.nodes = 0
        """How many boards the last search looked at."""
        self._random, self._searching = random.Random(), Lock()
        self._twice: list[int] = []
        hypothesis = model.kind.bind(aligned(model.kind.pack(model.weights)))
        known = load_tables() if tables and model.kind.uses_tables else NO_TABLES
        # So that no move's time goes on loading code:
        if (type(hypothesis), tables) not in self._loaded:
            self._whole = new_searcher(hypothesis, known)
            self.analyze(Game(), depth=2)
            self.analyze(game_after("9-5 21-25 5-9 25-21", "B:WK21:BK9"), depth=2)
            self._loaded.add((type(hypothesis), tables))
        self._whole = new_searcher(hypothesis, known, TABLE_BITS)
        self._random.seed(seed)

    def choose(
        self,
        game: Game,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
    ) -> Move:
        if depth == 0 or covers(self._whole.tables, game.board):
            return self.analyze(game, depth, seconds, nodes).best
        with self._search(game, Limit(depth, seconds, nodes), stop) as (searcher, keeper, moves):
            if len(moves) > 1:
                keeper.run(searcher.state, lambda: _deepen_best(searcher, game, keeper))
            return decode_move(searcher.state["best"], game.turn)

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
        found: list[Analysis] = []

        def report(analyses: Iterable[Analysis]) -> None:
            for analysis in analyses:
                found.append(analysis)
                if on_depth:
                    on_depth(analysis)

        with self._search(game, Limit(depth, seconds, nodes), stop) as (searcher, keeper, moves):
            if depth == 0:
                report([_without_search(searcher, game, moves)])
            elif covers(searcher.tables, game.board):
                report([look_up(searcher, game, moves)])
            else:
                keeper.run(
                    searcher.state, lambda: report(_deepen_all(searcher, game, keeper, moves))
                )
        return found[-1]._replace(nodes=self.nodes)

    @contextmanager
    def _search(
        self, game: Game, limit: Limit, stop: Event | None
    ) -> Iterator[tuple[Searcher, Timekeeper, list[Move]]]:
        """A searcher that knows where the game stands, its timekeeper, and the moves, shuffled."""
        keeper = Timekeeper(limit, stop)
        if not game.legal_moves():
            raise ValueError("the game is over: there is no move to choose")
        if not self._searching.acquire(blocking=False):
            raise RuntimeError("this Player is already searching: give each thread one of its own")
        try:
            size = 2 ** max(LEAST_TABLE_BITS, (keeper.entries - 1).bit_length())
            searcher = self._whole._replace(transpositions=self._whole.transpositions[:size])
            state = searcher.state
            # A game that goes on after 40 moves has set that rule aside, so the count starts again.
            retrace(searcher, np.array(game.boards[-1 - game.quiet_plies % DRAW_PLIES :]))
            # What was proved before a board had stood twice may no longer hold.
            before, self._twice = self._twice, state["twice"][: state["twice_count"]].tolist()
            if limit.depth is not None or before != self._twice:
                clear_memory(searcher, self._random.getrandbits(63))
            state["age"], state["nodes"], state["node_limit"] = state["age"] + 1, 0, UNLIMITED
            count = shuffle_moves(searcher, game.board, self._random.getrandbits(63))
            codes = state["moves"][0, :count].tolist()
            yield searcher, keeper, [decode_move(code, game.turn) for code in codes]
            self.nodes = int(state["nodes"])
        finally:
            self._searching.release()


def _without_search(searcher: Searcher, game: Game, moves: list[Move]) -> Analysis:
    """Depth 0: the moves as the book's Performance System values them."""
    searcher.state["nodes"] = len(moves)
    values = {move: value_of_move(searcher, game.board, move.code) for move in moves}
    ranked = [
        MoveValue(move, WON, 1) if values[move] == math.inf else estimated(move, values[move])
        for move in sorted(moves, key=values.__getitem__, reverse=True)
    ]
    return Analysis(ranked[0].move, ranked[0].value, 0, len(moves), [ranked[0].move], ranked)


def _deepen_all(
    searcher: Searcher, game: Game, keeper: Timekeeper, moves: list[Move]
) -> Iterator[Analysis]:
    for depth in keeper.depths(searcher.state):
        scores = {move: move_score(searcher, game.board, move.code, depth) for move in moves}
        if keeper.reached(searcher.state):
            return
        yield summarize(searcher, game, scores, depth)
        if all(_is_final(score, depth) for score in scores.values()):
            return


def _deepen_best(searcher: Searcher, game: Game, keeper: Timekeeper) -> None:
    score = 0.0
    for depth in keeper.depths(searcher.state):
        margin = ASPIRATION if depth >= ASPIRATION_DEPTH and abs(score) < PROVEN else 2 * WIN
        while True:
            alpha, beta = max(score - margin, -WIN), min(score + margin, WIN)
            score = root_score(searcher, game.board, depth, alpha, beta)
            if alpha < score < beta or margin > WIN or keeper.reached(searcher.state):
                break
            margin = margin * 3 if margin < WIDEST_ASPIRATION else 2 * WIN
        if _is_final(score, depth):
            return


def _is_final(score: float, depth: int) -> bool:
    """Whether a result is proven, and a deeper search could not find a shorter way."""
    return WIN - abs(score) <= depth
