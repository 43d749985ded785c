"""A player: a model and the search, deepened until a limit is reached."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import ClassVar

import numpy as np

from checkers.game import Game, decode_move
from checkers.moves import Move
from checkers.rules import DRAW_PLIES
from learner.analysis import Analysis, look_up, summarize
from learner.endgames import NO_TABLES, covers, load_tables
from learner.limits import Limits
from learner.model import Model
from learner.search import list_moves, move_score, root_score
from learner.searcher import UNLIMITED, forget, new_searcher, retrace
from learner.value import PROVEN, WIN

# A search uses only as much of the table as it needs, since a small one stays in the cache.
LEAST_TABLE_BITS, TABLE_BITS = 16, 22  # 1 MB and 64 MB
# From this depth on, a search first tries a window this near to the last score, then wider ones.
ASPIRATION_DEPTH, ASPIRATION, WIDEST_ASPIRATION = 5, 5.0, 100.0


class Player:
    """Plays by a model, one search at a time. With a seed, it breaks ties the same way again.

    A search ends at the first of its limits, or when `stop` is set. With no limit it takes a
    second. Depth 0 is the greedy choice, with no search. Patterns use the endgame tables unless
    `tables` is False.

    >>> from checkers import Game
    >>> from learner import load_model
    >>> Player(load_model("six")).choose(Game("B:W29:BK1,K2,K3,K4,K18,K21,K25"), depth=0)
    <Move 18-22>
    """

    _loaded: ClassVar[set[tuple[str, bool]]] = set()

    def __init__(self, model: Model, seed: int | None = None, tables: bool = True) -> None:
        model.check()
        self.model = model
        self.nodes = 0
        """How many boards the last search looked at."""
        self._random = random.Random()
        self._searching = Lock()
        self._twice: list[int] = []
        kind, weights = model.settings.features, model.compact_weights()
        known = load_tables() if tables and kind == "patterns" else NO_TABLES
        if (kind, tables) not in self._loaded:  # so that no move's time goes on loading code
            self._searcher = new_searcher(weights, known)
            self._table = self._searcher.transpositions
            shuffled = Game("B:WK21:BK9")
            for move in ("9-5", "21-25", "5-9", "25-21"):
                shuffled.push(move)
            for game in (Game(), shuffled):
                self.analyze(game, depth=2)
            self._loaded.add((kind, tables))
        self._searcher = new_searcher(weights, known, TABLE_BITS)
        self._table = self._searcher.transpositions
        self._random.seed(seed)

    def choose(
        self,
        game: Game,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
    ) -> Move:
        limits = Limits(depth, seconds, nodes, stop)
        if covers(self._searcher.tables, game.board) and depth != 0:
            return self.analyze(game, depth=1).best
        with self._alone():
            self._begin(game, limits)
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
        with self._alone():
            return self._analyze(game, Limits(depth, seconds, nodes, stop), on_depth)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._searching.acquire(blocking=False):
            raise RuntimeError("this Player is already searching: give each thread one of its own")
        try:
            yield
        finally:
            self._searching.release()

    def _analyze(
        self, game: Game, limits: Limits, on_depth: Callable[[Analysis], object] | None
    ) -> Analysis:
        self._begin(game, limits)
        searcher, state, board = self._searcher, self._searcher.state, game.board
        codes: list[int] = state["moves"][0, : state["root_count"]].tolist()
        found: list[Analysis] = []

        def report(analysis: Analysis) -> None:
            found.append(analysis)
            if on_depth:
                on_depth(analysis)

        def deepen() -> None:
            for plies in limits.depths(state):
                scores = {code: move_score(searcher, board, code, plies) for code in codes}
                if limits.reached(state):
                    return
                report(summarize(searcher, game, scores, plies))
                if all(_is_final(score, plies) for score in scores.values()):
                    return

        if covers(searcher.tables, board) and limits.depth != 0:
            state["node_limit"] = UNLIMITED
            report(look_up(searcher, game, codes))
        else:
            limits.run(state, deepen)
        self.nodes = int(state["nodes"])
        return found[-1]._replace(nodes=self.nodes)

    def _begin(self, game: Game, limits: Limits) -> None:
        """Tell the search where the game stands."""
        if not game.legal_moves():
            raise ValueError("the game is over: there is no move to choose")
        size = 2 ** max(LEAST_TABLE_BITS, (limits.entries - 1).bit_length())
        self._searcher = self._searcher._replace(transpositions=self._table[:size])
        searcher, state = self._searcher, self._searcher.state
        # A game that goes on after 40 moves has set that rule aside, so the count starts again.
        quiet_plies = game.quiet_plies % DRAW_PLIES
        retrace(searcher, np.array(game.boards[-1 - quiet_plies :]))
        # What was proved before a board had stood twice may no longer hold.
        before, self._twice = self._twice, state["twice"][: state["twice_count"]].tolist()
        if limits.depth is not None or before != self._twice:
            forget(searcher, self._random.getrandbits(63))
        state["age"] += 1
        state["nodes"] = 0
        list_moves(searcher, game.board, self._random.getrandbits(63))

    def _deepen_best(self, game: Game, limits: Limits) -> None:
        searcher, state, score = self._searcher, self._searcher.state, 0.0
        for depth in limits.depths(state):
            margin = ASPIRATION if depth >= ASPIRATION_DEPTH and abs(score) < PROVEN else 2 * WIN
            while True:
                alpha, beta = max(score - margin, -WIN), min(score + margin, WIN)
                score = root_score(searcher, game.board, depth, alpha, beta)
                if alpha < score < beta or margin > WIN or limits.reached(state):
                    break
                margin = margin * 3 if margin < WIDEST_ASPIRATION else 2 * WIN
            if _is_final(score, depth):
                return


def _is_final(score: float, depth: int) -> bool:
    """Whether a result is proven, and a deeper search could not find a shorter way."""
    return WIN - abs(score) <= depth
