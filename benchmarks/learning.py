"""The six-feature learner: its speed, and how well it plays after 2,000 games."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean

from benchmarks import peers
from benchmarks.harness import Row, beside
from learner import Model, play_match, train
from learner.contestants import contestant

SEEDS, MATCH_GAMES = 20, 400


def measure() -> Iterator[Row]:
    theirs = partial(peers.openspiel_games, 2000)
    for games in (2_000, 100_000):
        label = f"Games a second in `train`, over {games:,}"
        yield beside(label, partial(_train, games), "OpenSpiel's random games", theirs, 10)

    models = [train(2000, seed=seed) for seed in range(SEEDS)]
    for name, opponent, depth, summary, target in (
        ("`random`", "random", 0, min, 0.98),
        ("zero weights", train(0), 4, min, 0.95),
        ("`material`", "material", 4, fmean, 0.53),
    ):
        scores = [_score(model, opponent, depth) for model in models]
        yield Row(
            f"{SEEDS} seeds at depth {depth} against {name}, {MATCH_GAMES} games each",
            f"mean {fmean(scores):.3f}, least {min(scores):.3f}",
            f"{'least' if summary is min else 'mean'} {target}",
            summary(scores) >= target,
        )


def _train(games: int) -> int:
    return train(games).games


def _score(model: Model, opponent: Model | str, depth: int) -> float:
    players = (contestant(player, depth=depth) for player in (model, opponent))
    return play_match(*players, MATCH_GAMES, seed=model.settings.seed, threads=2).score
