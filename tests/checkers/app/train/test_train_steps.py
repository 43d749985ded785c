"""Stepping through a run, with no display."""

import re
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkers import Game
from checkers.app.train.arithmetic import sums, why_diverged
from checkers.app.train.controller import FIRST_SEED
from checkers.app.train.narration import Narrator
from checkers.app.train.scene import Module
from checkers.app.train.stepper import Stepper
from checkers.fen import format_fen
from checkers.pieces import other
from learner import Model, load_model, train
from learner.runs.run import SINGLE_GAMES, Run
from learner.settings import SOURCES
from learner.training import starting_model


def stepper_for(games, resume=None, **choices):
    start = starting_model(resume, **choices)
    return Stepper(Run(start), start.games + games, threads=1)


def scenes(stepper, unit="moment"):
    while True:
        stepper.step(unit)
        if stepper.finished:
            return
        yield stepper.scene()
        if stepper.stuck:
            return


def by_pencil(formula):
    """Work out a sum as it is printed."""
    text = formula.replace("−", "-").replace(",", "").replace(" ", "")
    terms = re.findall(r"([+-]?[\d.]+)(?:×(\d+))?", text)
    return sum(float(weight) * int(x or 1) for weight, x in terms)


LOOKS = [
    *(
        lambda stepper, unit=unit: stepper.step(unit)
        for unit in ("moment", "move", "update", "game")
    ),
    *(lambda stepper, module=module: stepper.show_module(module) for module in Module),
    lambda stepper: stepper.show_update(1000),
    Stepper.back,
]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(LOOKS), max_size=25),
    st.sampled_from(SOURCES),
    st.sampled_from(["indirect", "direct"]),
    st.integers(0, 99),
)
def test_looking_never_changes_the_result(looks, source, feedback, seed):
    choices = {"source": source, "feedback": feedback, "seed": seed}
    stepper = stepper_for(4, **choices)
    for look in looks:
        look(stepper)
        scene = stepper.scene()
        assert Narrator(scene, stepper.run.settings).story(False, stepper.finished).title
    stepper.flat_out(threading.Event())
    assert stepper.run.weights.tolist() == train(4, **choices).weights.tolist()


def test_the_first_game_goes_round_the_four_modules_and_teaches_something():
    seen = list(scenes(stepper_for(1, seed=FIRST_SEED), "move"))
    plies = seen[0].game.plies
    assert [scene.module for scene in seen] == [0, *[1] * plies, 2, 3]
    assert plies < 50
    assert seen[-1].weights == tuple(train(1, seed=FIRST_SEED).weights) != (0,) * 7


def test_every_update_can_be_checked_with_a_pencil():
    start = train(20, seed=2)
    stepper, weights = stepper_for(2, start), start.weights
    for scene in scenes(stepper, "update"):
        update, game = scene.update, scene.game
        x = np.array([1, *start.features(Game(format_fen(game.position(scene.ply))))])
        assert [change.x for change in update.changes] == x.tolist()
        assert [change.before for change in update.changes] == pytest.approx(weights)
        assert update.error == pytest.approx(update.label - weights @ x)
        weights = weights + 0.001 * update.error * x
        assert scene.weights == pytest.approx(weights)

        estimate, label, _ = sums(Narrator(scene, start.settings), update)
        assert by_pencil(estimate.split("=")[1]) == pytest.approx(update.estimate, abs=0.003)
        if scene.ply + 2 < game.plies:
            assert by_pencil(label.split("=")[2]) == pytest.approx(update.label, abs=0.003)
        else:
            assert update.label in (-100, 0, 100)
    assert weights == pytest.approx(train(22, seed=2).weights)


def test_the_move_played_is_a_best_of_those_listed_unless_it_was_random():
    moves = [scene for scene in scenes(stepper_for(3, train(50)), "move") if scene.options]
    assert len(moves) > 90
    for scene in moves:
        (played,) = (each for each in scene.options if each.move == scene.game.moves[scene.ply])
        assert played.ties_with(scene.options[0]) or scene.game.explored(scene.ply)


def test_a_batch_is_walked_game_by_game():
    stepper = stepper_for(400, train(SINGLE_GAMES))
    seen = list(scenes(stepper, "game"))
    assert [scene.games for scene in seen] == list(range(SINGLE_GAMES + 1, SINGLE_GAMES + 401))
    assert all(scene.history[-1].games <= scene.games for scene in seen)
    assert seen[-1].weights == tuple(train(SINGLE_GAMES + 400).weights)


def test_steps_and_flat_out_stop_at_the_same_diverging_update():
    *before, last = scenes(stepper_for(100, rate=0.1), "update")
    assert not any(scene.divergence for scene in before)
    assert max(map(abs, before[-1].weights)) <= 1000 < max(map(abs, last.weights))
    hurried = stepper_for(100, rate=0.1)
    hurried.flat_out(threading.Event())
    assert hurried.scene().update == last.update
    assert "changes sign" in why_diverged(Narrator(last, hurried.run.settings))


def test_a_huge_estimate_is_not_taken_for_a_proven_result():
    stepper = stepper_for(100, rate=0.1, seed=12)
    stepper.flat_out(threading.Event())
    scene, weights, errors = stepper.scene(), train(1, rate=0.1, seed=12).weights, []
    for ply, label in zip(scene.lesson.plies, scene.lesson.labels, strict=True):
        x = np.array([1, *train(0).features(Game(format_fen(scene.game.position(ply))))])
        errors.append(label - weights @ x)
        weights = weights + 0.1 * errors[-1] * x
    assert scene.lesson.errors == pytest.approx(errors)
    assert (round(abs(errors[4])), f"{abs(errors[39]):.0e}") == (23_194_078, "4e+35")


def test_patterns_are_stepped_through_without_changing_the_result():
    stepper, updates = stepper_for(6, features="patterns"), []
    for unit in ("update", "update", "game", "update", "game", "game"):
        stepper.step(unit)
        updates.append(stepper.scene().update)
    for update in updates:
        assert update.error == pytest.approx(update.label - update.estimate, abs=1e-4)
    assert any(update.moved for update in updates)
    stepper.flat_out(threading.Event())
    assert (stepper.run.model().weights == train(6, features="patterns", threads=1).weights).all()


def test_a_game_that_stopped_early_is_not_given_a_result():
    stepper, endings = stepper_for(1000, load_model("patterns")), set()
    for _ in range(60):
        stepper.step("move")
        stepper.show_module(Module.CRITIC)
        scene = stepper.scene()
        title, text = Narrator(scene, stepper.run.settings).story(False, False)
        game, value = scene.game.game, scene.game.value(scene.game.plies)
        if game.outcome() or len(game.position().pieces) <= 5:
            assert value in (-100, 0, 100)
            assert ("has won" if value else "is drawn") in title
            endings.add("known")
        else:
            assert f"{abs(value):.1f} for {game.turn.title()}, stands in for the result" in text
            ahead = (game.turn if value > 0 else other(game.turn)).title()
            stuck = game.quiet_plies >= 10 and abs(value) <= 90
            reason = "only kings are moving" if stuck else f"{ahead} is far ahead"
            assert title == f"Stopped early: {reason}"
            endings.add("stopped")
        stepper.step("game")
    assert endings == {"known", "stopped"}


def test_a_teachers_label_says_where_it_came_from():
    stepper, sources = stepper_for(12, feedback="direct", source="endings"), set()
    for scene in scenes(stepper, "update"):
        _, label, _ = sums(Narrator(scene, stepper.run.settings), scene.update)
        sources.add(label.partition(", ")[2])
        assert "tables" not in label or scene.update.label in (-100, 0, 100)
    assert sources == {
        "the true V, from the endgame tables",
        "from the teacher's search of 3 plies",
    }


def test_recorded_games_with_no_result_are_shown(tmp_path):
    (tmp_path / "games.pdn").write_text("1. 11-15 *\n\n1. 9-13 22-18 2. 10-15 25-22 *")
    stepper = stepper_for(2, Model(np.arange(7.0)), source=str(tmp_path / "games.pdn"))
    titles = [Narrator(s, stepper.run.settings).story(False, False).title for s in scenes(stepper)]
    assert titles[:3] == [
        "Game 1 starts here",
        "Move 1: Black plays 11-15",
        "The game has no result",
    ]
    assert titles[-1] == "Update 2 of 2"


def test_earlier_stages_are_the_models_of_shorter_runs():
    stepper = stepper_for(150)
    stepper.flat_out(threading.Event())
    stages = stepper.watcher.stages(stepper.run)
    assert len(stages) == 4
    for games, model in stages.items():
        assert model().weights.tolist() == train(games).weights.tolist()
