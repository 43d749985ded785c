import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import linear_model, svm

from learner.lab.margins import mistake_bound
from learner.perceptron import Perceptron

seeds, sizes = st.integers(0, 2**32), st.integers(1, 7)


def separable(seed, size, count=150):
    """Samples on either side of a random line, and that line as a unit vector, bias first."""
    random = np.random.default_rng(seed)
    u = random.normal(size=size + 1) * [0.3, *[1] * size]
    u /= np.linalg.norm(u)
    x = random.normal(size=(count, size)) * 3
    x = x[np.abs(u[0] + x @ u[1:]) > 0.05]
    return x, np.where(u[0] + x @ u[1:] > 0, 1, -1), u


def with_bias(x):
    return np.column_stack([np.ones(len(x)), x])


def bound_of(x, y):
    return mistake_bound(with_bias(x) * y[:, None], np.ones(len(y)))


def trained(x, y, passes=1):
    perceptron = Perceptron()
    for _ in range(passes):
        for sample, label in zip(x, y, strict=True):
            perceptron.learn_one(sample, label)
    return perceptron


def test_a_run_worked_by_hand():
    perceptron = Perceptron()
    steps = [([3, 1], 1, [0, 0, 0]), ([1, 3], -1, [-1, -1, -3]), ([3, 1], 1, [0, 2, -2])]
    for x, y, weights in steps:
        perceptron.learn_one(x, y)
        assert perceptron.weights == weights
    assert perceptron.mistakes == 2
    assert [perceptron.predict_one(x) for x in ([5, 4], [4, 5], [4, 4])] == [1, -1, 1]


@given(seeds, sizes)
def test_mistakes_stay_within_the_bound_however_many_passes(seed, size):
    x, y, u = separable(seed, size)
    assume(len(y))
    bound = bound_of(x, y)
    assert bound.separable
    assert bound.radius == pytest.approx(np.linalg.norm(with_bias(x), axis=1).max())
    assert bound.margin >= (y * (with_bias(x) @ u)).min() - 1e-9
    assert trained(x, y, passes=5).mistakes <= bound.mistakes + 1e-9


@given(seeds, sizes)
def test_the_bound_for_data_that_no_line_separates(seed, size):
    x, y, _ = separable(seed, size)
    assume(len(y))
    x, y = np.vstack([x, x[:10]]), np.concatenate([y, -y[:10]])
    bound = bound_of(x, y)
    assert not bound.separable
    assert trained(x, y).mistakes <= bound.mistakes
    margins = y * (with_bias(x) @ bound.direction)
    for gamma in np.linspace(0.01, bound.radius, 40):
        shortfall = np.linalg.norm(np.maximum(0, gamma - margins))
        assert bound.mistakes <= ((bound.radius + shortfall) / gamma) ** 2 * (1 + 1e-5)


def test_samples_that_cancel_out_still_get_a_bound():
    bound = bound_of(np.array([[2.0], [2.0]]), np.array([1, -1]))
    assert not bound.separable
    assert 2 <= bound.mistakes < math.inf


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_scikit_learn(seed):
    x, y, _ = separable(seed, 4)
    y[::9] *= -1
    y[0] = -1  # at w·x = 0 theirs always learns, and ours only from a -1
    theirs = linear_model.Perceptron(shuffle=False, max_iter=1, tol=None).fit(x, y)
    assert trained(x, y).weights == pytest.approx([*theirs.intercept_, *theirs.coef_[0]])


@pytest.mark.parametrize("seed", range(3))
def test_both_separators_agree_with_scikit_learn(seed):
    x, y, _ = separable(seed, 3, count=60)
    # With each sample mirrored, the best line passes through the origin by symmetry.
    signed = with_bias(x) * y[:, None]
    sides = [1] * len(y) + [-1] * len(y)
    hard = svm.SVC(kernel="linear", C=1e8, tol=1e-7).fit(np.vstack([signed, -signed]), sides)
    assert bound_of(x, y).margin == pytest.approx(1 / np.linalg.norm(hard.coef_), rel=1e-3)

    y[::5] *= -1
    bound = bound_of(x, y)
    soft = svm.LinearSVC(C=0.5 / bound.radius**2, fit_intercept=False, tol=1e-9)
    w = soft.fit(with_bias(x), y).coef_[0]
    assert bound.direction == pytest.approx(w / np.linalg.norm(w), abs=1e-3)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2], 0, "label"),
        ([1, 2], "1", "label"),
        ([1, 2], math.nan, "label"),
        ([1, math.nan], 1, "finite"),
        ([math.inf, 1], 1, "finite"),
        ([1e308, 1], 1, "too large"),
        ([1], 1, "size 2"),
        ([1, 2, 3], 1, "size 2"),
    ],
)
def test_a_bad_sample_is_refused_and_changes_nothing(x, y, cause):
    perceptron = trained([[3, 1]], [-1])
    with pytest.raises(ValueError, match=cause):
        perceptron.learn_one(x, y)
    assert (perceptron.weights, perceptron.mistakes) == ([-1, -3, -1], 1)


def test_a_refused_first_sample_does_not_set_the_size():
    perceptron = Perceptron()
    for x, y in ([1, 2, 3], 0), ([math.nan], 1):
        with pytest.raises(ValueError):
            perceptron.learn_one(x, y)
    assert perceptron.learn_one([3, 1], -1)


@given(seeds, sizes)
def test_learning_many_is_learning_one_at_a_time(seed, size):
    x, y, _ = separable(seed, size)
    y[::7] *= -1
    one, many = Perceptron(), Perceptron()
    mistaken = [one.learn_one(*sample) for sample in zip(x, y, strict=True)]
    assert [*many.learn_many(x[:20], y[:20]), *many.learn_many(x[20:], y[20:])] == mistaken
    assert (many.weights, many.mistakes) == (one.weights, one.mistakes)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([[1, 2]], [0], "label"),
        ([[1, 2]], [1, 1], "needs a label"),
        ([[1, math.nan]], [1], "finite"),
        ([[1, 2, 3]], [1], "size 2"),
    ],
)
def test_a_bad_batch_is_refused_and_changes_nothing(x, y, cause):
    perceptron = trained([[3, 1]], [-1])
    with pytest.raises(ValueError, match=cause):
        perceptron.learn_many(x, y)
    assert (perceptron.weights, perceptron.mistakes) == ([-1, -3, -1], 1)
