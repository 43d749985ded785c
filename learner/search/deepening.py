"""Iterative deepening: for the best move alone, or for every move, and on more threads than one."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from checkers.game import Game, decode_move
from checkers.moves import Move
from learner.search.alpha_beta import move_score, root_score
from learner.search.limit import MAX_DEPTH, UNLIMITED, Timekeeper
from learner.search.state import Searcher, copy_state
from learner.value.hypothesis import PROVEN, WIN, plies_of

Scores = dict[Move, float]
"""The best move comes first among equals."""

# From this depth on, a search first tries a window this near to the last score, then wider ones.
ASPIRATION_DEPTH, ASPIRATION, WIDEST_ASPIRATION = 5, 5.0, 100.0
# An analysis spends this share of its nodes on the other moves' values. A move that is this much
# worse than the best waits for a ply, up to so many.
OTHERS_SHARE, GAP_A_PLY, MOST_PLIES_BEHIND = 0.25, 15.0, 4


def deepen_best(searcher: Searcher, game: Game, depths: Iterable[int]) -> None:
    """The move is left in the searcher's state."""
    for depth, score in _best_scores(searcher, game, depths):
        if _is_final(score, depth):
            return


def deepen_all(
    searcher: Searcher, game: Game, keeper: Timekeeper, moves: list[Move]
) -> Iterator[tuple[int, Scores]]:
    """Under a limit of depth every move is searched to it. Otherwise the best goes deepest."""
    state, best, nodes_aside = searcher.state, moves[0], 0
    scores, depths = dict.fromkeys(moves, 0.0), dict.fromkeys(moves, 0)

    def urgency(move: Move) -> float:
        return -depths[move] - min((scores[best] - scores[move]) / GAP_A_PLY, MOST_PLIES_BEHIND)

    for depth in keeper.depths(state):
        if keeper.depth is not None or depth == 1:
            found = {move: move_score(searcher, game.board, move.code, depth) for move in moves}
            if keeper.reached(state):
                return
            scores, depths = found, dict.fromkeys(moves, depth)
            state["best"] = max(scores, key=scores.__getitem__).code
            yield depth, scores
        else:
            _best_score(searcher, game, depth, scores[best])
            best = decode_move(state["best"], game.turn)
            if keeper.reached(state) and best == max(scores, key=scores.__getitem__):
                return
            scores[best], depths[best] = float(state["best_score"]), depth - keeper.reached(state)
            while behind := [move for move in moves if depths[move] < depth]:
                if nodes_aside > OTHERS_SHARE * state["nodes"] and abs(scores[best]) <= PROVEN:
                    break
                move, nodes = max(behind, key=urgency), state["nodes"]
                score = move_score(searcher, game.board, move.code, depths[move] + 1)
                if keeper.reached(state):
                    break
                scores[move], depths[move] = score, depths[move] + 1
                nodes_aside += state["nodes"] - nodes
            # The deepest search has shown that none is better, whatever a shallower one says.
            scores = {move: min(scores[move], scores[best]) for move in (best, *moves)}
            yield depths[best], scores
        if all(_is_final(scores[move], depths[move]) for move in moves):
            return


def deepen_against(
    searcher: Searcher, game: Game, keeper: Timekeeper, rival: Move
) -> Iterator[tuple[int, Scores]]:
    """Only the best move and one rival, both to the same depth."""
    for depth, score in _best_scores(searcher, game, keeper.depths(searcher.state)):
        scores = {decode_move(searcher.state["best"], game.turn): score}
        if rival not in scores:
            scores[rival] = move_score(searcher, game.board, rival.code, depth)
        if keeper.reached(searcher.state):
            return
        yield depth, scores
        if all(_is_final(score, depth) for score in scores.values()):
            return


@contextmanager
def helped(searcher: Searcher, helpers: Sequence[Searcher], game: Game) -> Iterator[None]:
    """Other threads search the same position meanwhile, and share what they find in the table."""

    def depths(helper: Searcher, number: int) -> Iterator[int]:
        """Every other helper keeps a ply ahead of the main search."""
        while helper.state["node_limit"] and helper.state["depth"] < MAX_DEPTH:
            yield int(max(helper.state["depth"], searcher.state["depth"] + 1 - number % 2)) + 1

    with ThreadPoolExecutor(len(helpers) or 1) as pool:
        try:
            jobs = []
            for number, helper in enumerate(helpers):
                copy_state(searcher, helper)
                helper.state["node_limit"] = UNLIMITED
                sharing = helper._replace(transpositions=searcher.transpositions)
                jobs.append(pool.submit(deepen_best, sharing, game, depths(helper, number)))
            yield
        finally:
            for helper in helpers:
                helper.state["node_limit"] = 0
    for job in jobs:
        job.result()


def _best_scores(
    searcher: Searcher, game: Game, depths: Iterable[int]
) -> Iterator[tuple[int, float]]:
    score = 0.0
    for depth in depths:
        score = _best_score(searcher, game, depth, score)
        yield depth, score


def _best_score(searcher: Searcher, game: Game, depth: int, expected: float) -> float:
    state = searcher.state
    margin = ASPIRATION if depth >= ASPIRATION_DEPTH and abs(expected) < PROVEN else 2 * WIN
    while True:
        alpha, beta = max(expected - margin, -WIN), min(expected + margin, WIN)
        expected = root_score(searcher, game.board, depth, alpha, beta)
        if state["nodes"] >= state["node_limit"]:
            return expected
        if alpha < expected < beta or margin > WIN:
            state["depth"] = depth
            return expected
        margin = margin * 3 if margin < WIDEST_ASPIRATION else 2 * WIN


def _is_final(score: float, depth: int) -> bool:
    """Whether a result is proven, and a deeper search could not find a shorter way."""
    return abs(score) > PROVEN and plies_of(score) <= depth
