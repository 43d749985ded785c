import threading

import numpy as np
import pytest
from hypothesis import given
from models import PATTERNS
from strategies import fens

from checkers import Game
from checkers.fen import format_fen
from checkers.game import game_after
from checkers.pieces import Position, other
from checkers.side_view import SideView
from learner import Model, Settings, load_model, train
from learner.critic import Critic
from learner.experiment_generator import ExperimentGenerator
from learner.explanation import options
from learner.generalizer import Generalizer
from learner.performance_system import PerformanceSystem
from learner.runs.run import DivergedError, Run
from learner.settings import SOURCES
from learner.trace import Trace
from learner.training import train_until
from learner.value.patterns.layout import ROWS
from learner.yardsticks import duel

WEIGHTS = np.array([1.0, 10, -10, 5, -5, -2, 8])


def counted_features(game):
    """Square by square, with the threats read off the legal moves."""
    turn, pieces = game.position()
    sides = (turn, other(turn))

    def threatened(side):
        moves = Game(format_fen(Position(other(side), pieces))).legal_moves()
        return len({square for move in moves for square in move.captured})

    return (
        *(sum(piece.side == side for piece in pieces.values()) for side in sides),
        *(sum(piece == (side, True) for piece in pieces.values()) for side in sides),
        *map(threatened, sides),
    )


@given(fens())
def test_features_agree_with_a_plain_count(fen):
    game = Game(fen)
    assert Model(WEIGHTS).features(game) == counted_features(game)


@pytest.mark.parametrize("fen", ["B:W6,7,8,14,15,16,22,23,24:BK4", "B:W14,15,22,23:BK10,K19"])
def test_threats_follow_every_jump_of_a_king(fen):
    assert Model(WEIGHTS).features(Game(fen)) == counted_features(Game(fen))


def test_the_books_example():
    game, model = Game("W:W:B1,2,K3"), Model(WEIGHTS)
    assert model.features(game, side="black") == (3, 0, 1, 0, 0, 0)
    assert model.value(game, side="black") == 100
    assert model.value(game) == -100


def test_the_value_is_the_formula_and_its_negative_for_the_other_side():
    game, model = Game("B:W18,K30:B1,2,14"), Model(WEIGHTS)
    assert model.features(game) == (3, 2, 0, 1, 1, 1)
    assert model.value(game) == 1 + 30 - 20 + 0 - 5 - 2 + 8
    assert model.value(game, side="red") == -12


def test_one_lms_step_by_hand():
    # V̂ = 12 as above, so the error is 50 - 12 = 38, and η · error = 0.38.
    weights, board = WEIGHTS.copy(), np.array([Game("B:W18,K30:B1,2,14").board])
    example = [(SideView.of(tuple(board[0].tolist())), 50)]
    assert Generalizer(Settings(rate=0.01)).learn(weights, example) == [38]
    assert weights == pytest.approx([1.38, 11.14, -9.24, 5, -4.62, -1.62, 8.38])


def test_one_critic_trace_by_hand():
    game = game_after("10-14 22-18 14x23", "B:W22:B1,10")
    examples = Critic(Settings()).label([Trace(game, 100)], WEIGHTS)
    # Black's successor has 2 men to 1 with one threatened on each side: 1 + 20 - 10 - 2 + 8.
    # The game ends before the other two successors: Red has lost, and Black has won.
    assert examples.values.tolist() == [17, -100, 100]
    assert [b.board for b in examples.boards] == game.boards[:3]


def test_an_unfinished_game_teaches_no_result():
    traces = [game_after("11-15 23-19 8-11")]
    assert Critic(Settings()).label(traces, WEIGHTS).boards == [SideView.of(Game().board)]


def test_direct_feedback_is_the_true_value_in_an_ending():
    traces = [game_after("23-27", "W:WK19,K23:B12,K28")]
    assert Critic(Settings(feedback="direct")).label(traces, WEIGHTS).values.tolist() == [100, -100]


@pytest.mark.parametrize("source", SOURCES)
def test_self_play_is_legal_and_ends_just_where_the_rules_say(source):
    settings = Settings(source=source)
    starts = ExperimentGenerator(settings).propose(WEIGHTS, range(60))
    traces = PerformanceSystem(settings).play(starts, WEIGHTS)
    for number in range(60):
        game = traces.game(number)
        assert traces[number].result == Model(WEIGHTS).value(game, "black")
        assert game.outcome()
        while game.moves:
            game.pop()
            assert not game.outcome()


def test_training_starts_from_zero():
    assert not train(games=0).weights.any()
    assert not train(games=0, features="patterns").weights.any()


@pytest.mark.parametrize("choices", [{}, {"depth": 2}, {"features": "patterns", "threads": 1}])
def test_the_same_seed_gives_the_same_weights(choices):
    first, again, another = (train(100, seed=seed, **choices).weights for seed in (3, 3, 4))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, another)


@pytest.mark.parametrize("pause", [700, 2400])
def test_resuming_changes_nothing(pause, tmp_path):
    train(pause, seed=5).save(tmp_path / "half.npz")
    resumed = train(3000 - pause, resume=load_model(tmp_path / "half.npz"))
    assert resumed.games == 3000
    assert np.array_equal(resumed.weights, train(3000, seed=5).weights)


def test_it_learns_that_pieces_count():
    weights = train(2000).weights
    assert weights[1] > 10 and weights[2] < -10 and weights[3] > 0 > weights[4]
    assert duel(weights, 2, np.zeros(7), 2, 100).mean() > 0.9


def test_patterns_learn_on_several_threads():
    model = train(3000, features="patterns", threads=2)
    assert model.games == 3000
    assert model.weights.shape[0] == ROWS
    assert duel(model.weights, 2, np.zeros(7), 2, 100).mean() > 0.85


def test_the_books_rate_diverges_and_says_what_to_change():
    with pytest.raises(DivergedError, match=r"lower rate, such as 0\.001"):
        train(100, rate=0.1)


def test_a_stop_leaves_the_run_whole():
    run, stop = Run(train(0)), threading.Event()
    threading.Timer(0.05, stop.set).start()
    train_until(run, 10**9, stop=stop)
    assert np.array_equal(run.model().weights, train(run.games).weights)


def test_the_history_grows_with_the_logarithm_of_the_games():
    history = train(20_000).history
    assert [point.games for point in history[:4]] == [0, 1, 2, 3]
    assert history[-1].games == 20_000
    assert len(history) < 220


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"games": -1}, "number of games"),
        ({"games": 1.5}, "number of games"),
        ({"rate": float("nan")}, "learning rate"),
        ({"explore": 2}, "random moves"),
        ({"depth": 500}, "depth"),
        ({"seed": -1}, "seed"),
        ({"features": "seven"}, "six or patterns"),
        ({"feedback": "none"}, "indirect or direct"),
        ({"source": "nowhere.pdn"}, "no file nowhere"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_settings_are_refused(choices, cause):
    with pytest.raises(ValueError, match=cause):
        train(**choices)


def test_going_on_from_patterns_does_not_learn_a_few_games_by_heart():
    """At the full rate, with an empty store, these games move the weights far further."""
    moved = train(300, resume=PATTERNS, depth=2, threads=1).weights - PATTERNS.weights
    assert np.linalg.norm(moved) < 0.05


def test_the_share_of_random_moves_is_epsilon():
    settings = Settings(explore=0.3)
    starts = ExperimentGenerator(settings).propose(WEIGHTS, range(200))
    explored = PerformanceSystem(settings).play(starts, WEIGHTS).arrays.explored
    assert explored.mean() == pytest.approx(0.3, abs=0.02)


def test_surprises_are_boards_where_the_estimate_errs():
    model = Model(WEIGHTS)
    starts = ExperimentGenerator(Settings(source="surprises")).propose(WEIGHTS, range(100))
    errors = [abs(options(model, game)[0].value - model.value(game)) for game in starts]
    assert np.mean(np.array(errors) > 1) > 0.9  # on random boards, about half


def test_a_duel_plays_each_opening_from_both_sides():
    """So an opening that favours one side is won once and lost once."""
    patterns = load_model("patterns")
    first, second = duel(patterns, 4, patterns, 4, 400).reshape(-1, 2).T
    assert np.corrcoef(first, second)[0, 1] < -0.1


def test_what_follows_a_random_move_does_not_colour_the_label_before_it():
    settings, weights = Settings.of("patterns", explore=0.5), load_model("patterns").weights
    starts = ExperimentGenerator(settings).propose(weights, range(5))
    traces = PerformanceSystem(settings).play(starts, weights)
    examples = Critic(settings).label(traces, weights)
    seen, explored = (column[examples.arrays.rows] for column in traces.arrays[2:4])
    assert examples.values[explored].tolist() == seen[explored].tolist()
    assert (examples.values != seen)[~explored].mean() > 0.6


def test_patterns_go_over_old_examples_at_a_falling_rate():
    lessons = []

    class Spy(Generalizer):
        def learn(self, weights, examples):
            lessons.append((len(examples), self.rate))
            return super().learn(weights, examples)

    train(3, features="patterns", threads=1, generalizer=Spy)
    sizes, rates = zip(*lessons, strict=True)
    assert [3 * size for size in sizes[::2]] == list(sizes[1::2])
    falling = np.array([0.06 / (1 + games / 300_000) for games in range(3)])
    assert rates[::2] == pytest.approx(falling * [1, 1, (1 / 3) / 0.6], 1e-9)  # it cools at the end
