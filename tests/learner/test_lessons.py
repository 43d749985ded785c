"""What the screens and the manual teach about training, tried out."""

import numpy as np
import pytest

from learner import Settings, train
from learner.experiment_generator import ExperimentGenerator
from learner.performance_system import PerformanceSystem
from learner.runs.run import DivergedError
from learner.yardsticks import YARDSTICKS

SEEDS = range(1, 7)


def mean_weights(games, **choices):
    return np.mean([train(games, seed=seed, **choices).weights for seed in SEEDS], axis=0)


def mean_score(games, **choices):
    models = (train(games, seed=seed, **choices) for seed in SEEDS)
    return np.mean([YARDSTICKS[0].score(model.weights, 600) for model in models])


def next_games(**choices):
    settings, weights = Settings(**choices), train(2000, **choices).weights
    starts = ExperimentGenerator(settings).propose(weights, range(100))
    traces = PerformanceSystem(settings).play(starts, weights)
    return [tuple(traces.game(number).moves) for number in range(100)]


def test_games_from_the_start_differ_even_with_no_random_moves():
    assert len(set(next_games(seed=12, source="start", explore=0))) == 100


def test_endings_are_short_and_teach_whole_games_worse():
    endings, openings = (sum(map(len, next_games(source=s))) for s in ("endings", "openings"))
    assert endings < 0.6 * openings
    assert mean_score(2000, source="endings") < mean_score(2000) - 0.05


def test_a_teacher_settles_the_weights_in_fewer_games():
    settled = mean_weights(2000)[1]
    assert mean_weights(30)[1] < 0.6 * settled
    taught = mean_weights(2000, feedback="direct")[1]
    assert mean_weights(30, feedback="direct")[1] > 0.75 * taught


def test_the_score_stops_rising():
    assert mean_score(1) + 0.1 < mean_score(2000) == pytest.approx(mean_score(10_000), abs=0.03)


def test_a_capture_to_make_is_worth_nearly_a_piece_and_being_threatened_costs_little():
    _, piece, *_, threatened, to_capture = mean_weights(2000)
    assert 0.8 * piece < to_capture < piece
    assert -0.25 * piece < threatened < 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_books_rate_diverges_within_a_few_games(seed):
    with pytest.raises(DivergedError):
        train(5, rate=0.1, seed=seed)


def test_the_error_rises_after_its_first_fall():
    histories = [train(1000, seed=seed).history for seed in range(6)]
    first, fallen, later = (
        np.mean([p.error for history in histories for p in history if low <= p.games <= high])
        for low, high in ((1, 2), (8, 25), (500, 1000))
    )
    assert first > fallen < later


def test_with_a_search_the_first_won_game_teaches_most():
    zero, one, many = (YARDSTICKS[-1].score(train(games, seed=12)) for games in (0, 1, 2000))
    assert one - zero > 2 * abs(many - one)
