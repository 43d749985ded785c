"""Modules of one's own, and what a notebook needs."""

import random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from checkers import Game
from checkers.app.charts import plot_curves
from learner import Model, Settings, compare, learning_curves, load_model, train
from learner.critic import Critic
from learner.experiment_generator import ExperimentGenerator
from learner.experiments import Verdict
from learner.generalizer import Generalizer
from learner.model import AGREEMENT
from learner.performance_system import PerformanceSystem


class PlainGenerator(ExperimentGenerator):
    def propose(self, weights, games):
        return [Game(start.fen()) for start in super().propose(weights, games)]


class PlainPerformer(PerformanceSystem):
    def play(self, starts, weights):
        return [trace.game for trace in super().play(starts, weights)]


class PlainCritic(Critic):
    def label(self, traces, weights):
        model, pairs = Model(weights, self.settings), []
        for trace in traces:
            labels = [*map(model.value, trace.boards[2:]), *trace.results[-2:]]
            pairs += zip(trace.boards, labels, strict=True)
        return pairs


class PlainGeneralizer(Generalizer):
    def learn(self, weights, examples):
        model = Model(weights, self.settings)
        for board, v_train in examples:
            x = np.array([1, *model.features(board)])
            weights += self.rate * (v_train - weights @ x) * x


@pytest.mark.parametrize(
    "module",
    [
        {"experiment_generator": PlainGenerator},
        {"performance_system": PlainPerformer},
        {"critic": PlainCritic},
        {"generalizer": PlainGeneralizer},
    ],
)
def test_a_module_written_with_plain_games_and_numbers_learns_the_same(module):
    assert train(12, seed=12, **module).weights == pytest.approx(train(12, seed=12).weights)


def test_what_a_module_is_handed_can_be_printed():
    turns = []
    train(1, seed=12, callback=lambda run, turn: turns.append(turn))
    assert "Trace(game=Game('W:W20:B" in str(turns[0].traces)
    assert "(SideView(own_men={" in str(turns[0].examples)
    assert str(turns[0].examples[0][0]).endswith("29-32\nBlack to move")


def test_patterns_learn_from_games_that_carry_no_values():
    class AtRandom(PerformanceSystem):
        def play(self, starts, weights):
            games, chance = list(starts), random.Random(0)
            for game in games:
                while not game.outcome():
                    game.push(chance.choice(game.legal_moves()))
            return games

    turns = []
    choices = {"performance_system": AtRandom, "callback": lambda _, turn: turns.append(turn)}
    train(1, features="patterns", threads=1, **choices)
    assert len(turns[0].examples) > 10


@pytest.mark.parametrize(
    ("name", "base", "method", "answer", "cause"),
    [
        ("experiment_generator", ExperimentGenerator, "propose", [], "0 start boards .* 1 games"),
        ("performance_system", PerformanceSystem, "play", None, "traces must come in a list"),
        ("critic", Critic, "label", [(3, 4)], "must be a board, not 3"),
        ("generalizer", Generalizer, "learn", np.zeros(7), "changes the weights in place"),
    ],
)
def test_a_wrong_answer_from_a_module_is_named(name, base, method, answer, cause):
    with pytest.raises(ValueError, match=cause):
        train(1, **{name: type("Mine", (base,), {method: lambda *_, **__: answer})})


def test_a_callback_can_end_a_run_and_progress_is_shown_when_asked(capsys):
    assert train(100, callback=lambda run, turn: run.games == 7).games == 7
    assert not capsys.readouterr().err
    train(100, progress=True)
    assert "\r100 of 100 games" in capsys.readouterr().err


def test_a_run_is_saved_as_it_goes_and_when_it_fails(tmp_path, monkeypatch):
    monkeypatch.setattr("learner.runs.autosave.SAVE_SECONDS", 0)
    out, on_disk = tmp_path / "mine.npz", []

    def watch(run, turn):
        on_disk.append(out.exists() and load_model(out).games)
        return 1 / (5 - run.games)

    with pytest.raises(ZeroDivisionError):
        train(10, out=out, callback=watch)
    assert (on_disk, load_model(out).games) == ([False, 1, 2, 3, 4], 5)
    with pytest.raises(ValueError, match="is a folder"):
        train(10**9, out=tmp_path)


def test_a_game_and_a_model_show_themselves():
    game = Game("W:WK5,30:B1")
    assert str(game).splitlines()[:2] == ["  b   .   .   .   1-4", "R   .   .   .     5-8"]
    shapes = [each.tag.split("}")[1] for each in ElementTree.fromstring(game._repr_svg_())]
    assert (shapes.count("circle"), shapes.count("polygon")) == (3, 1 + 32 + 1)  # and one crown
    table = ElementTree.fromstring(Model([1, -2], Settings([lambda b: 0]))._repr_html_())
    assert [cell.text for cell in table[-1]] == ["w1", "<lambda>", "-2.000"]


def test_learning_curves_go_into_pandas_and_onto_a_chart():
    curves = learning_curves(300, seeds=2)
    means = pd.DataFrame(curves).groupby("games")[f"score: {AGREEMENT}"].mean().dropna()
    assert means[0] == 0 < means[4] < 0.3 < means[300]
    assert curves[-1]["w1"] == train(300, seed=2).weights[1]
    plot = plot_curves(curves, learning_curves(4, seeds=2, features="six, back row"))
    assert [line.label for line in plot.charts[0].series] == ["six + back row", "six"]
    assert plot._repr_png_().startswith(b"\x89PNG")


def test_a_verdict_tells_better_from_worse_and_from_the_same():
    quick = {"games": 300, "seeds": 4, "match_games": 60, "match_depth": 0}
    assert compare("six", "own pieces, opponent pieces", **quick).answer == "It plays better."
    assert compare("own kings", **quick).answer == "It plays worse."
    assert compare("six", **quick).answer == "No clear difference."


def test_the_interval_has_the_spread_between_seeds_in_it():
    verdict = Verdict(None, None, "", [0.30, 0.65, 0.55])
    assert verdict.interval == pytest.approx((0.5 - 0.4478, 0.5 + 0.4478), abs=1e-4)
