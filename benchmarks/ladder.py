"""Each level against the one below it: `python -m benchmarks.ladder [GAMES]`."""

import os
import random
import sys
from collections.abc import Iterator

from benchmarks.harness import Row
from checkers import Game, Move
from learner import Player, load_model
from learner.arena import play_match
from learner.contestants import ModelPlayer
from learner.levels import LEVELS
from learner.search.limit import Limit
from learner.value.files import shipped_models

GAMES = 100
TOP_SECONDS = 0.1  # the least that the top level can be given, and so its weakest


class AtLevel(ModelPlayer):
    def __init__(self, number: int) -> None:
        self.level = LEVELS[number]
        super().__init__(
            load_model(shipped_models()[0]), self.level.name, Limit(seconds=TOP_SECONDS)
        )

    def new_game(self, seed: int) -> None:
        self.player, self.dice = Player(self.model, seed=seed), random.Random(seed)

    def choose(self, game: Game) -> Move:
        return self.level.choose(self.player, game, self.dice, seconds=TOP_SECONDS)


def measure(games: int = GAMES) -> Iterator[Row]:
    for number in list(LEVELS)[1:]:
        result = play_match(
            AtLevel(number), AtLevel(number - 1), games, threads=os.cpu_count() or 1
        )
        low, high = result.interval
        yield Row(
            f"Level {number} against level {number - 1}",
            f"+{result.wins} ={result.draws} −{result.losses}: "
            f"{result.score:.0%} ({low:.0%} to {high:.0%})",
            "65% to 90%",
            0.65 <= result.score <= 0.9,
        )


if __name__ == "__main__":
    for row in measure(*map(int, sys.argv[1:])):
        print(*row, sep=" | ")
