"""A player: a model and the search, deepened until a limit is reached."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import Event, Lock
from typing import ClassVar

import numpy as np

from checkers.checks import check_number
from checkers.game import Game, decode_move
from checkers.machine import aligned
from checkers.moves import Move
from checkers.rules import DRAW_PLIES
from learner.book import Book, book_for
from learner.endgames.ending import Ending
from learner.endgames.index import MOST_PIECES
from learner.endgames.store import load_tables
from learner.endgames.tables import NO_TABLES, covers
from learner.model import Model
from learner.performance_system import value_of_move
from learner.search.analysis import Analysis, MoveValue, estimated, summarize
from learner.search.deepening import Scores, deepen_against, deepen_all, deepen_best, helped
from learner.search.endings import look_up
from learner.search.limit import UNLIMITED, Limit, Timekeeper
from learner.search.state import Searcher, clear_memory, new_searcher, retrace, shuffle_moves
from learner.value.hypothesis import WON

# A search uses only as much of the table as it needs, since a small one stays in the cache.
LEAST_TABLE_BITS, TABLE_BITS = 16, 22  # 1 MB and 64 MB
MOST_THREADS = 256


class Player:
    """Plays by a model, one search at a time. With a seed, it breaks ties the same way again.

    A search ends at the first of its limits, or when `stop` is set. With no limit it takes a
    second. Depth 0 is the greedy choice, with no search. A model that has use for the endgame
    tables gets the largest, unless `tables` is False or a number of pieces. More `threads` reach
    a depth sooner, but never search twice alike.

    >>> from checkers import Game
    >>> from learner import load_model
    >>> Player(load_model("six")).choose(Game("B:W29:BK1,K2,K3,K4,K18,K21,K25"), depth=0)
    <Move 18-22>
    """

    _loaded: ClassVar[set[tuple[type, int]]] = set()

    def __init__(
        self, model: Model, seed: int | None = None, tables: bool | int = True, threads: int = 1
    ) -> None:
        check_number("the number of threads", threads, 1, MOST_THREADS, whole=True)
        model.kind.check(model.weights)
        self.model = model
        self.nodes = 0
        """How many boards the last search looked at."""
        self._random, self._searching = random.Random(), Lock()
        self._twice: list[int] = []
        self._words_used = 0
        hypothesis = model.kind.bind(aligned(model.kind.pack(model.weights)))
        most = MOST_PIECES if tables is True else min(tables, MOST_PIECES)
        known = load_tables(most) if most > 1 and model.kind.uses_tables else NO_TABLES
        self._helpers = [new_searcher(hypothesis, known) for _ in range(threads - 1)]
        # So that no move's time goes on loading code:
        if (type(hypothesis), known.pieces) not in self._loaded:
            self._whole = new_searcher(hypothesis, known)
            self.analyze(Game(), depth=2)
            self._loaded.add((type(hypothesis), known.pieces))
        self._whole = new_searcher(hypothesis, known, TABLE_BITS)
        self._words_used = 0
        self._random.seed(seed)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Another process gets a new player of the same model."""
        return Player, (self.model, None, self._whole.tables.pieces, len(self._helpers) + 1)

    @cached_property
    def book(self) -> Book:
        """Its model's opening book. `choose` and `analyze` never look at it."""
        return book_for(self.model)

    def forget(self, seed: int | None = None) -> None:
        """Play on as a new Player with this seed would."""
        self._whole.transpositions[: self._words_used] = 0
        self._whole = new_searcher(*self._whole[:2], 0)._replace(
            transpositions=self._whole.transpositions
        )
        self._words_used, self._twice = 0, []
        self._random.seed(seed)

    @contextmanager
    def without_tables(self) -> Iterator[None]:
        """Meanwhile it sees only what its search does."""
        tables, self._whole = self._whole.tables, self._whole._replace(tables=NO_TABLES)
        try:
            yield
        finally:
            self._whole = self._whole._replace(tables=tables)

    def choose(
        self,
        game: Game,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
        flexible: bool = False,
    ) -> Move:
        """An ending in the tables is solved, whatever the limit.

        With `flexible`, an easy choice gets less of the time or nodes, and a hard one up to four
        times as much.
        """
        if depth == 0:
            return self.analyze(game, depth, seconds, nodes).best
        keeper = Timekeeper(Limit(depth, seconds, nodes), stop, flexible)
        with self._search(game, keeper) as (searcher, moves):
            if len(moves) > 1 and covers(searcher.tables, game.board):
                return next(iter(look_up(searcher, game, moves, Ending(game), True)))
            if len(moves) > 1:
                with helped(searcher, self._helpers, game):
                    depths = keeper.depths(searcher.state)
                    keeper.run(searcher.state, lambda: deepen_best(searcher, game, depths))
            deepest = max([searcher, *self._helpers], key=lambda each: each.state["depth"])
            return decode_move(deepest.state["best"], game.turn)

    def analyze(
        self,
        game: Game,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Event | None = None,
        on_depth: Callable[[Analysis], object] | None = None,
        only: Move | None = None,
        lines: bool = True,
    ) -> Analysis:
        """Value every legal move, or the best and `only` one other.

        `on_depth` is given the analysis at each depth on the way. Without `lines`, each is only its
        first move, which saves most of a short search's time.
        """
        if only is not None and only not in game.legal_moves():
            raise ValueError(f"{only!r} is not one of the game's legal moves")
        found: list[tuple[int, Scores]] = []

        def deepen() -> None:
            task = searcher, game, keeper
            for finding in deepen_against(*task, only) if only else deepen_all(*task, moves):
                found[:] = [(finding[0], finding[1].copy())]
                if on_depth:
                    on_depth(summarize(searcher, game, *finding, None, lines))

        keeper = Timekeeper(Limit(depth, seconds, nodes), stop)
        with self._search(game, keeper) as (searcher, moves):
            if depth == 0:
                analysis = _without_search(searcher, game, moves)
            elif covers(searcher.tables, game.board):
                ending = Ending(game)
                scores = look_up(searcher, game, moves, ending, only_best=False)
                analysis = summarize(searcher, game, 1, scores, ending, lines)
            else:
                with helped(searcher, self._helpers, game):
                    keeper.run(searcher.state, deepen)
                analysis = summarize(searcher, game, *found[0], None, lines)
        if on_depth and not found:
            on_depth(analysis)
        return analysis._replace(nodes=self.nodes)

    @contextmanager
    def _search(self, game: Game, keeper: Timekeeper) -> Iterator[tuple[Searcher, list[Move]]]:
        """A searcher that knows where the game stands, and the moves, shuffled."""
        if not game.legal_moves():
            raise ValueError("the game is over: there is no move to choose")
        if not self._searching.acquire(blocking=False):
            raise RuntimeError("this Player is already searching: give each thread one of its own")
        try:
            size = 2 * 2 ** max(LEAST_TABLE_BITS, (keeper.entries - 1).bit_length())  # in words
            searcher = self._whole._replace(transpositions=self._whole.transpositions[:size])
            state, self._words_used = searcher.state, max(self._words_used, size)
            # A game that goes on after 40 moves has set that rule aside, so the count starts again.
            retrace(searcher, np.array(game.boards[-1 - game.quiet_plies % DRAW_PLIES :]))
            # What was proved before a board had stood twice may no longer hold.
            before, self._twice = self._twice, state["twice"][: state["twice_count"]].tolist()
            if keeper.depth is not None or before != self._twice:
                clear_memory(searcher, self._random.getrandbits(63))
            state["age"], state["node_limit"] = state["age"] + 1, UNLIMITED
            for each in searcher, *self._helpers:
                each.state["nodes"] = each.state["depth"] = 0
            count = shuffle_moves(searcher, game.board, self._random.getrandbits(63))
            codes = state["moves"][0, :count].tolist()
            yield searcher, [decode_move(code, game.turn) for code in codes]
        finally:
            self.nodes = sum(int(each.state["nodes"]) for each in (self._whole, *self._helpers))
            self._searching.release()


def _without_search(searcher: Searcher, game: Game, moves: list[Move]) -> Analysis:
    """Depth 0: the moves as the book's Performance System values them."""
    searcher.state["nodes"] = len(moves)
    values = {move: value_of_move(searcher, game.board, move.code) for move in moves}
    ranked = [
        MoveValue(move, WON, 1) if values[move] == math.inf else estimated(move, values[move])
        for move in sorted(moves, key=values.__getitem__, reverse=True)
    ]
    best, lines = ranked[0], {move: [move] for move in moves}
    exact = frozenset(each.move for each in ranked if each.plies)
    return Analysis(best.move, best.value, 0, len(moves), [best.move], ranked, lines, exact, 0)
