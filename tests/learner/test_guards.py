"""Compiled code checks nothing, so every public way into it must."""

import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from checkers import Game
from checkers.game import game_after
from checkers.machine import usable_cores
from checkers.side_view import SideView
from learner import Model, Player, Settings, load_model
from learner.critic import Critic
from learner.experiment_generator import ExperimentGenerator
from learner.generalizer import Generalizer
from learner.lab.delta import learn_line
from learner.performance_system import PerformanceSystem
from learner.search.state import new_searcher, shuffle_moves
from learner.trace import Trace
from learner.yardsticks import duel

SIX, ZEROS = Settings(), np.zeros(7)
STARTS = ExperimentGenerator(SIX).propose(ZEROS, range(2))
TRACES = [Trace(game_after("11-15 22-18 15x22"), 100)]
EXAMPLES = Critic(SIX).label(TRACES, ZEROS)
READERS = {
    "propose": lambda settings, w: ExperimentGenerator(settings).propose(w, range(1)),
    "play": lambda settings, w: PerformanceSystem(settings).play(STARTS, w),
    "label": lambda settings, w: Critic(settings).label(TRACES, w),
    "duel": lambda settings, w: duel(ZEROS, 1, w, 1, 2),
    "model": lambda settings, w: Model(w, settings),
}
USERS = READERS | {"learn": lambda settings, w: Generalizer(settings).learn(w, EXAMPLES)}


@pytest.mark.parametrize("name", USERS)
@pytest.mark.parametrize("features", ["six", "patterns"])
@pytest.mark.parametrize("weights", [np.zeros((7, 1)), np.zeros(5), np.zeros((9, 32)), None])
def test_weights_of_another_shape_are_refused(name, features, weights):
    with pytest.raises(ValueError, match="shape"):
        USERS[name](Settings.of(features), weights)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("features", ["six", "patterns"])
@pytest.mark.parametrize("value", [np.nan, np.inf, 1e8])
def test_weights_that_a_search_could_take_for_a_proof_are_refused(name, features, value):
    weights = np.zeros(Settings(features).kind.shape, Settings(features).kind.dtype)
    weights[-1] = value
    with pytest.raises(ValueError, match="every weight must be a number"):
        READERS[name](Settings.of(features), weights)


@pytest.mark.parametrize(
    "weights",
    [
        np.zeros(7, int),
        np.zeros(7, np.float32),
        [0.0] * 7,
        np.zeros(14)[::2],
        np.frombuffer(bytes(56)),
    ],
)
def test_the_generalizer_refuses_weights_that_it_cannot_change(weights):
    with pytest.raises(ValueError, match=r"in place.*float64"):
        Generalizer(SIX).learn(weights, EXAMPLES)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: PerformanceSystem(SIX).play([(1, 2, 0)], ZEROS), "must be a Game"),
        (lambda: PerformanceSystem(SIX).play([Game("B:W1:B")], ZEROS), "there is no move"),
        (lambda: Critic(SIX).label(Game(), ZEROS), "in a list"),
        (lambda: Generalizer(SIX).learn(ZEROS, [(Game(), np.nan)]), "finite"),
        (lambda: Generalizer(SIX).learn(ZEROS, [(Game(), "1")]), "must be a number"),
        (lambda: Generalizer(SIX).learn(ZEROS, [Game()]), "a pair"),
        (lambda: Generalizer(SIX).learn(ZEROS, [(SideView.of((1, 1, 0)), 1)]), "tampered"),
        (lambda: duel(ZEROS, 1, ZEROS, 1, -2), "number of games"),
        (lambda: learn_line(np.ones(9), np.ones(2), 0.1), "each x needs a y"),
    ],
)
def test_what_does_not_fit_together_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
    assert not ZEROS.any()


def test_a_player_shared_by_threads_answers_rightly_or_refuses():
    player, games = Player(load_model("six")), [Game(), game_after("11-15"), Game("B:WK32:BK1,K2")]

    def answer(game):
        try:
            return player.choose(game, depth=7) in game.legal_moves()
        except RuntimeError as error:
            return str(error)

    with ThreadPoolExecutor(3) as pool:
        answers = set(pool.map(answer, games * 100))
    assert answers == {True, "this Player is already searching: give each thread one of its own"}


def test_only_the_cores_that_may_be_used_are_counted(monkeypatch, tmp_path):
    monkeypatch.setattr("os.cpu_count", lambda: 128)
    monkeypatch.setattr("os.process_cpu_count", lambda: 8)
    monkeypatch.setattr("checkers.machine.CPU_QUOTA", quota := tmp_path / "cpu.max")
    for text, cores in (("max 100000", 8), ("250000 100000", 3)):
        quota.write_text(text)
        assert usable_cores() == cores


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a POSIX timer")
def test_ctrl_c_is_not_garbled_on_its_way_into_a_kernel():
    six = load_model("six")
    searcher, board = new_searcher(six.kind.bind(six.kind.pack(six.weights))), Game().board
    shuffle_moves(searcher, board, 0)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(100):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.001)
                for _ in range(10**6):
                    shuffle_moves(searcher, board, 0)
    finally:
        signal.signal(signal.SIGALRM, before)
