"""The strong player: its speed, and how well it keeps to its time."""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Row
from checkers import Game
from checkers.ballots import ballots
from learner import Player, load_model


def measure() -> Iterator[Row]:
    player = Player(load_model("patterns"), seed=0)
    games = middle_games(player)
    for limit in (0.005, 0.03, 0.1):
        times, nodes = [], 0
        for game in games:
            start = time.perf_counter()
            player.choose(game, seconds=limit)
            times.append(time.perf_counter() - start)
            nodes += player.nodes
        over, allowed = float(np.percentile(times, 99)) - limit, max(0.005, limit / 10)
        label = f"At {1000 * limit:g} ms a move"
        yield Row(f"{label}: nodes a second in the middle game", f"{nodes / sum(times):,.0f}")
        result, target = f"{1000 * over:.1f} ms", f"{1000 * allowed:g} ms"
        yield Row(f"{label}: time over, 99th percentile", result, target, over <= allowed)


def middle_games(player: Player) -> list[Game]:
    """Each ballot played on for 14 plies, where that leaves a choice of moves."""
    games = [Game(ballot.fen) for ballot in ballots()]
    for game in games:
        for _ in range(14):
            game.push(player.choose(game, depth=6))
    return [game for game in games if len(game.legal_moves()) > 1]
