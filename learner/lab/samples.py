"""Labelled positions for the perceptron, split by game into some to learn and some to test on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from checkers.checks import check_number
from learner.experience.arrays import Integers, Values
from learner.lab.margins import Bound, mistake_bound
from learner.lab.statistics import Positions, Statistics
from learner.model import load_model
from learner.value import SIX

ALL_FEATURES = tuple(range(1, len(SIX.names)))
TEST_SHARE = 0.2
MOST_LEFT_OUT = 0.9


@dataclass(frozen=True, eq=False)
class Samples:
    """A sequence of samples. Positions repeat, so each distinct sample is stored once."""

    inputs: Values  # a row for each distinct sample, with the bias input first
    labels: Values
    order: Integers  # the row of each sample in the sequence

    @classmethod
    def of(cls, features: Integers, labels: Values) -> Self:
        keys = features @ 64 ** np.arange(features.shape[1]) * 2 + (labels > 0)
        _, first, order = np.unique(keys, return_index=True, return_inverse=True)
        return cls(np.column_stack([np.ones(len(first)), features[first]]), labels[first], order)

    def __len__(self) -> int:
        return len(self.order)

    @cached_property
    def counts(self) -> Values:
        """How often each row occurs."""
        return np.bincount(self.order, minlength=len(self.labels)).astype(np.float64)

    @cached_property
    def bound(self) -> Bound:
        used = self.counts > 0
        return mistake_bound(self.inputs[used] * self.labels[used, np.newaxis], self.counts[used])

    def first(self, count: int) -> Self:
        return self if count >= len(self) else replace(self, order=self.order[:count])

    def without_nearest(self, share: float) -> Self:
        """Widen the margin: leave out up to this share, of those nearest to the best line."""
        check_number("the share to leave out", share, 0, MOST_LEFT_OUT)
        distances = np.abs(self.inputs @ self.bound.direction).round(6)  # equals go together
        least = np.quantile(distances, share, weights=self.counts, method="inverted_cdf")
        kept = distances >= least
        if kept[self.counts > 0].all():
            return self
        return replace(self, order=self.order.compress(kept.take(self.order)))

    def accuracy(self, weights: Values) -> float:
        """The share that these weights label rightly. As for the perceptron, 0 means +1."""
        right = (self.inputs @ weights >= 0) == (self.labels > 0)
        return float(self.counts[right].sum() / len(self))


@dataclass(frozen=True, eq=False)
class LabTask:
    training: Samples
    test: Samples
    training_games: Integers
    test_games: Integers
    value_accuracy: float  # that of the sign of V̂, on the test samples

    @classmethod
    def of(
        cls, statistics: Statistics, name: str, features: Sequence[int], most: int, seed: int
    ) -> Self:
        """The task "material" or "winner", on the features with these numbers, from 1 to 6."""
        positions, random = statistics.positions, np.random.default_rng(seed)
        labels = _labels(positions, name)
        games = random.permutation(np.unique(positions.games[labels != 0]))
        if len(games) < 2:
            raise ValueError(
                f"the {name} task needs samples from at least two games, one to learn from and one "
                f"to test on, and these games give {len(games)}"
            )
        # Boards of one game are alike, so a test on other boards of the same games would flatter.
        test_games, training_games = np.split(games, [max(1, round(TEST_SHARE * len(games)))])
        held_out = np.isin(positions.games, test_games)
        training = random.permutation(np.flatnonzero(~held_out & (labels != 0)))[:most]
        test = np.flatnonzero(held_out & (labels != 0))

        def samples(rows: Integers, numbers: Sequence[int]) -> Samples:
            columns = np.array(numbers) - 1
            return Samples.of(positions.features[rows][:, columns].astype(np.int64), labels[rows])

        model = statistics.model
        if not model or model.kind.names != SIX.names:
            model = load_model(SIX.name)
        value_accuracy = samples(test, ALL_FEATURES).accuracy(model.weights)
        chosen = samples(training, features), samples(test, features)
        return cls(*chosen, training_games, test_games, value_accuracy)


def _labels(positions: Positions, task: str) -> Values:
    """+1 or -1 for the side to move, and 0 for a board that is left out."""
    if task == "material":
        return np.asarray(np.sign(positions.features[:, 0] - positions.features[:, 1]), np.float64)
    return np.where(positions.decided_mid_game(), np.sign(positions.results), 0.0)
