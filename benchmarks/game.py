"""The rules: counting the game tree, and random games through the Python API."""

import random
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.harness import Row, beside
from checkers import Game, perft


def measure() -> Iterator[Row]:
    ours, theirs = partial(perft, Game(), 11), partial(peers.openspiel_perft, 7)
    yield beside("perft leaves a second", ours, "OpenSpiel's", theirs, 200)
    label, ours = "Random plies a second through `Game`", partial(_random_plies, 2000)
    yield beside(label, ours, "OpenSpiel's", partial(peers.openspiel_plies, 2000), 1)
    yield beside(label, ours, "pydraughts'", partial(peers.pydraughts_plies, 3), 100)


def _random_plies(games: int) -> int:
    plies = 0
    for _ in range(games):
        game = Game()
        while not game.outcome():
            game.push(random.choice(game.legal_moves()))
            plies += 1
    return plies
