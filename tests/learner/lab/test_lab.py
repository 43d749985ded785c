"""The lab's statistics and lessons, without a display."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model

from checkers import Game
from checkers.app.lab.delta import DeltaLesson
from checkers.app.lab.ewma import EwmaLesson
from checkers.app.lab.perceptron import PerceptronLesson
from checkers.files import own_games_path
from learner import Perceptron, load_model, train
from learner.lab import streams
from learner.lab.classifying import one_pass
from learner.lab.delta import Points, learn_line, same_step
from learner.lab.samples import ALL_FEATURES, LabTask
from learner.lab.smoothing import smooth
from learner.lab.statistics import gather

values = st.lists(st.floats(-1000, 1000), min_size=2, max_size=40).map(np.array)

THREE_GAMES = """
[Black "You"] [White "Player A"] [Result "1-0"] 11-15 22-18 15x22 25x18 8-11 1-0
[Black "Player A"] [White "You"] [Result "1-0"] 11-15 24-19 15x24 1-0
[Black "Player A"] [White "You"] 9-13 *
"""


@pytest.fixture(scope="module")
def self_play():
    return gather("self-play", 2400, seed=3)


@given(values)
def test_errors_are_those_of_predicting_the_next_value(stream):
    series = pd.Series(stream)
    for factor, estimates in (0.3, series.ewm(alpha=0.3, adjust=False)), (None, series.expanding()):
        expected = ((series - estimates.mean().shift()) ** 2).mean() ** 0.5
        assert smooth(stream, factor).error == pytest.approx(expected, abs=1e-6)


@given(values, st.floats(0, 1))
def test_the_mean_the_ewma_and_the_generalizer_take_the_same_step(stream, factor):
    rows = same_step(stream, factor)
    assert rows[-1].mean == pytest.approx(stream.mean(), abs=1e-9)
    for row in rows:
        assert row.lms_as_mean == pytest.approx(row.mean, abs=1e-9)
        assert row.lms_as_ewma == pytest.approx(row.ewma, abs=1e-9)


def test_self_play_is_the_real_training_run(self_play):
    model = train(2400, seed=3)
    assert self_play.stages[100].weights.tolist() == train(1000, seed=3).weights.tolist()
    games = np.diff([point.games for point in model.history])
    assert self_play.per_game.plies.sum() == pytest.approx(
        games @ [point.plies for point in model.history[1:]]
    )
    assert self_play.per_game.errors[0] == pytest.approx(model.history[1].error)
    assert np.bincount(self_play.positions.games).tolist() == self_play.per_game.plies.tolist()


def test_the_statistics_of_the_users_own_games():
    with pytest.raises(ValueError, match="no games of your own"):
        gather("mine", 100)
    own_games_path().parent.mkdir()
    own_games_path().write_text(THREE_GAMES)
    statistics = gather("mine", 100)
    assert streams.length(statistics, 1).values.tolist() == [5, 3, 1]
    assert streams.captures(statistics, 1).values.tolist() == [2, 1, 0]
    assert streams.score(statistics, 1).values.tolist() == [1, 0]
    assert len(streams.error(statistics, 1).values) == 2
    results = statistics.positions.results
    assert results[:8].tolist() == [100, -100, 100, -100, 100, 100, -100, 100]
    assert np.isnan(results[8])
    game = Game()
    for move in ("11-15", "22-18"):
        game.push(move)
    assert tuple(statistics.positions.features[2]) == train(0).features(game)


def test_a_saved_run_gives_its_history_and_is_left_alone(tmp_path):
    model, path = train(60, seed=2), tmp_path / "run.npz"
    model.save(path)
    saved = path.read_bytes()
    statistics = gather(str(path), 20)
    assert streams.error(statistics, 1).values.tolist() == [c.error for c in model.history[1:]]
    assert len(streams.score(statistics, 1).values) == 10 * len(model.history)
    assert len(streams.captures(statistics, 1).values) == 20
    assert path.read_bytes() == saved


def errors_by_factor(name):
    report = EwmaLesson(streams.STAGED[name](2000, 1)).report([0.01, 0.1, 1])
    return {run["factor"]: run["error"] for run in report.data["factors"]}, report.data


def test_each_stream_has_a_factor_that_suits_it():
    step, _ = errors_by_factor("step")
    swap, data = errors_by_factor("swap")
    die, _ = errors_by_factor("die")
    assert step[1] < step[0.1] < step[0.01]
    assert swap[0.1] < min(swap[0.01], swap[1], data["mean"]["error"])
    assert die[0.01] < die[0.1] < die[1]


@pytest.mark.parametrize("name", ["burst", "streak"])
def test_a_burst_misleads_the_fast_learner_more(name):
    stream = streams.STAGED[name](2000, 1).values
    fast, slow = (smooth(stream, factor).estimates[50:] for factor in (0.5, 0.02))
    assert fast.max() - stream.mean() > 3 * (slow.max() - stream.mean())


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_finding_on_the_burst_agrees_with_its_story(seed):
    stream = streams.burst(0, seed)
    report = EwmaLesson(stream).report([0.1, 0.9])
    slow, fast = (run["error"] for run in report.data["factors"])
    estimates = pd.Series(stream.values).ewm(alpha=0.9, adjust=False).mean()
    assert slow < fast == pytest.approx(((estimates - 200) ** 2).mean() ** 0.5)
    assert "LF 0.9" not in report.finding


@pytest.mark.parametrize("name", streams.OF_GAMES)
def test_on_the_statistics_of_games_a_long_memory_predicts_best(self_play, name):
    data = EwmaLesson(streams.OF_GAMES[name](self_play, 1)).report([1]).data
    assert 0 < data["best_factor"] < 0.1
    assert data["mean"]["error"] < 0.8 * data["factors"][0]["error"]


def test_the_rolls_needed_do_tell_the_loaded_die_19_times_in_20():
    die = streams.die(600_000, seed=1)

    def share_told(rolls):
        means = die.values[: 600_000 // rolls * rolls].reshape(-1, rolls).mean(axis=1)
        return np.mean(means - die.chance.mean > die.chance.reach(rolls))

    assert share_told(20) < 0.3
    assert share_told(die.needed) == pytest.approx(0.95, abs=0.02)
    assert share_told(1000) == 1


def test_the_delta_rule_and_least_squares_agree_with_scikit_learn(self_play):
    points = Points.of(self_play.positions, "pieces", 50_000, seed=1)
    x = points.x[:, None]
    online = linear_model.SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.0002, shuffle=False, max_iter=1, tol=None
    ).fit(x, points.y)
    batch = linear_model.LinearRegression().fit(x, points.y)
    learned = learn_line(points.x, points.y, 0.0002)[:, -1]
    assert learned == pytest.approx([*online.intercept_, *online.coef_])
    assert points.least_squares() == pytest.approx([batch.intercept_, *batch.coef_])
    assert points.error(learned) == pytest.approx(points.error(points.least_squares()), rel=0.01)


def test_a_diverging_line_is_explained(self_play):
    report = DeltaLesson(self_play, "pieces", seed=1).report(rate=1)
    assert report.data["diverged"]
    assert "Use a lower rate" in report.finding


def test_a_compiled_pass_is_the_class_run_one_sample_at_a_time(self_play):
    task = LabTask.of(self_play, "winner", ALL_FEATURES, 1500, seed=1)
    samples, perceptron = task.training, Perceptron()
    mistaken = [
        perceptron.learn_one(samples.inputs[r, 1:], samples.labels[r]) for r in samples.order
    ]
    run = one_pass(samples)
    assert run.mistaken_at.tolist() == np.flatnonzero(mistaken).tolist()
    assert run.weights[-1].tolist() == perceptron.weights


@pytest.mark.parametrize("name", ["material", "winner"])
def test_accuracy_is_measured_on_whole_games_that_were_not_learned_from(self_play, name):
    task, (x, results, games) = (
        LabTask.of(self_play, name, ALL_FEATURES, 10**9, 1),
        self_play.positions,
    )
    assert not set(task.test_games) & set(task.training_games)
    pieces = x[:, 0] + x[:, 1]
    winner = np.sign(results) * ((pieces >= 12) & (pieces <= 18))
    y = np.sign(x[:, 0] - x[:, 1]) if name == "material" else winner
    test, training = ((y != 0) & np.isin(games, g) for g in (task.test_games, task.training_games))
    assert (len(task.test), len(task.training)) == (test.sum(), training.sum())

    def right(w):
        return np.mean(np.where(w[0] + x[test] @ w[1:] >= 0, 1, -1) == y[test])

    run = one_pass(task.training)
    accuracy = run.accuracy(task)
    assert accuracy.perceptron == pytest.approx(right(run.weights[-1]))
    assert accuracy.sign_of_value == pytest.approx(right(load_model("six").weights))
    assert accuracy.commoner_label == pytest.approx(np.mean(y[test] == np.sign(y[training].mean())))
    theirs = linear_model.LogisticRegression().fit(x[training], y[training])
    assert accuracy.batch == pytest.approx(theirs.score(x[test], y[test]), abs=0.02)


def test_leaving_out_near_samples_widens_the_margin_and_lowers_the_bound(self_play):
    lesson = PerceptronLesson(self_play, "material", (1, 2), seed=1)
    runs = [lesson.report(share).data for share in (0, 0.4, 0.8)]
    assert runs[0]["margin"] == pytest.approx(0.5**0.5)
    assert runs[0]["margin"] < runs[1]["margin"] < runs[2]["margin"]
    assert runs[0]["bound"] > runs[1]["bound"] > runs[2]["bound"]
    assert runs[2]["samples"] >= 0.2 * runs[0]["samples"]
    assert all(run["mistakes"] <= run["bound"] for run in runs)


@pytest.mark.parametrize("task", ["material", "winner"])
def test_the_proofs_four_curves_keep_their_order(self_play, task):
    run = one_pass(LabTask.of(self_play, task, ALL_FEATURES, 20_000, seed=1).training)
    bound, k = run.samples.bound, np.arange(run.mistakes + 1)
    along, length = run.weights @ bound.direction, np.linalg.norm(run.weights, axis=1)
    assert (k * bound.margin - bound.shortfall * np.sqrt(k) <= along + 1e-9).all()
    assert (along <= length + 1e-9).all()
    assert (length <= bound.radius * np.sqrt(k) + 1e-9).all()


def test_it_says_when_no_line_separates_and_when_the_bound_says_nothing(self_play):
    finding = PerceptronLesson(self_play, "winner", (5, 6), seed=1, samples=60).report().finding
    assert "No line separates" in finding
    assert "more than the 60 samples" in finding
    assert "says nothing" not in PerceptronLesson(self_play, "winner", (1, 2), 1).report().finding
