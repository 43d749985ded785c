"""Features of one's own: how well they play, how fast they train, and the environment."""

import random
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from pettingzoo.classic import chess_v6

from benchmarks.harness import Row, beside, command, seconds
from checkers.env import env
from learner import compare, train

TWELVE_MORE = "six, back row, centre, advanced men, central kings, double corner, mobility"
BEST = (
    "six, back row, centre, advanced men, nearly crowned, central kings, "
    "double corner, single corner"
)


def bridge(board: Any) -> bool:
    return {1, 3} <= board.own_men


def measure() -> Iterator[Row]:
    for rival, against in (("with the same settings", "six"), ("as by default", {"games": 2000})):
        verdict = compare(BEST, against)
        result = "{:.3f} ({:.3f} to {:.3f})".format(verdict.score, *verdict.interval)
        yield Row(f"Twenty features against the six, {rival}", result, "0.70", verdict.score >= 0.7)

    more, six = (partial(_games, features) for features in (TWELVE_MORE, "six"))
    yield beside("Games a second with twelve more phrases", more, "the six", six, 0.5)
    taken = seconds(lambda: train(2000, features=["six", bridge]), repeats=1)
    yield Row("2,000 games with one Python function", f"{taken:.1f} s", "10 s", taken <= 10)
    for features in ("six, back row", BEST):
        start = time.perf_counter()
        command("compare", features)
        taken = time.perf_counter() - start
        yield Row(f'`compare "{features}"`', f"{taken:.1f} s", "30 s", taken <= 30)

    ours, chess = partial(_plies, env(), 20_000), partial(_plies, chess_v6.env(), 2_000)
    yield beside("Random plies a second through `env`", ours, "PettingZoo's chess", chess, 10)


def _games(features: str) -> int:
    return train(30_000, features=features).games


def _plies(table: Any, least: int) -> int:
    """Whole games. The jumps of one capture count as one ply."""
    plies = 0
    while plies < least:
        table.reset()
        for agent in table.agent_iter():
            observation, _, ended, cut_off, _ = table.last()
            if ended or cut_off:
                break
            table.step(random.choice(np.flatnonzero(observation["action_mask"])))
            plies += table.agent_selection != agent
    return plies
