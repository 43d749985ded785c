"""The openings that a match is played from."""

import random
from collections.abc import Iterator
from typing import Literal

from checkers.ballots import ballots
from checkers.game import Game

Openings = Literal["ballots", "random"]


def match_openings(kind: Openings, seed: int) -> Iterator[str]:
    """The moves of openings, without end: the ballots in a shuffled order, then random ones."""
    generator = random.Random(seed)
    if kind == "ballots":
        yield from (
            " ".join(ballot.moves) for ballot in generator.sample(ballots(), len(ballots()))
        )
    seen = set()
    while True:
        game = Game()
        for _ in range(generator.randint(4, 10)):
            game.push(generator.choice(game.legal_moves()))
        own, opponent, _ = game.board
        even = own.bit_count() == opponent.bit_count() and not game.must_capture
        if even and game.board not in seen:
            seen.add(game.board)
            yield " ".join(map(str, game.moves))
