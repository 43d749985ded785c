"""The Train screen, driven by real events."""

import threading
from functools import partial
from unittest import mock

import pytest
from window_driver import Driver

from checkers.app.text import symbol
from checkers.app.train.controller import FIRST_SEED
from checkers.app.window.board import BoardArea
from checkers.app.window.screens.train import verdict_dialog
from learner import compare, load_model, train
from learner.training import starting_model
from learner.value.files import user_models
from learner.yardsticks import Yardstick


@pytest.fixture(autouse=True)
def short_matches(monkeypatch):
    score = Yardstick.score
    monkeypatch.setattr(Yardstick, "score", lambda self, weights: score(self, weights, games=4))


@pytest.fixture
def window():
    with Driver("train") as window:
        yield window


def see(window, words):
    window.wait_until(lambda: window.shows(words))


def enter(window, name, text):
    window.click(name)
    window.press("ctrl+a")
    window.type(text)
    window.press("return")


def legend(chart):
    return [series.label for series in chart.series if series.label]


def run_flat_out(window):
    window.press(*["up"] * 7)
    window.click("Run")


def test_a_student_steps_round_the_loop(window):
    see(window, "It knows only the rules")
    window.click("Move")
    see(window, "Game 1 starts here")
    window.click("Move")
    see(window, "Move 1:")
    window.click("Critic")
    see(window, "has won")
    window.click("Update")
    see(window, "No error, so nothing changes")
    strip = window.find("Errors")
    window.click((strip.right - 2, strip.centery))
    see(window, "V_train(b) = 100.0000, the result")
    window.press("left")
    see(window, "V_train(b) = −100.0000, the result")


def test_pausing_and_changing_speed_give_the_commands_weights(window):
    enter(window, "Games", "2,600")
    window.click("Run")
    see(window, "Game 1 starts here")
    window.press(*["up"] * 4)
    window.wait_until(lambda: window.screen.controller.thread.scene.games > 10)
    window.press("space", "u", "g", "m")
    run_flat_out(window)
    see(window, "It is saved as")
    (path,) = user_models()
    assert load_model(path).weights.tolist() == train(2600, seed=FIRST_SEED).weights.tolist()
    see(window, "Finished after 2,600 games")


def test_the_books_rate_diverges_and_the_earlier_run_stays_on_the_charts(window):
    enter(window, "Games", "20")
    run_flat_out(window)
    see(window, "Finished after 20 games")
    window.choose("0.001", "0.1, as in the book")
    window.click("Run")
    see(window, "The weights diverged")
    charts = window.screen.controller.run_charts.charts
    window.wait_until(lambda: charts["weights"].title == "Weights in game 2")
    window.choose("0.1, as in the book", "0.0001")
    window.wait_until(lambda: legend(charts["error"]) == ["six", "six, η 0.1", "six, η 0.0001"])
    assert charts["error"].y_range[1] < 50  # the run that diverged leaves the chart
    window.click("Clear earlier runs")
    window.wait_until(lambda: "six" not in legend(charts["error"]))
    assert [load_model(path).games for path in user_models()] == [20]


def test_scores_arrive_in_the_background(window):
    enter(window, "Games", "5")
    run_flat_out(window)
    run_charts = window.screen.controller.run_charts
    window.wait_until(
        lambda: (
            [list(line.x) for line in run_charts.charts["score"].series] == [[0, 1, 2, 4, 5]] * 2
        )
    )


def test_an_earlier_stage_can_be_played_against(window):
    run_flat_out(window)
    see(window, "Finished")
    with mock.patch.object(window.app, "show") as show:
        window.choose("Play against it…", "After 10 games")
        window.wait_until(lambda: show.called)
    assert show.call_args.args == ("play",)
    model = show.call_args.kwargs["model"]
    assert model.weights.tolist() == train(10, seed=FIRST_SEED).weights.tolist()


def test_the_weights_on_the_screen_are_those_that_are_played_against(window):
    window.press("g", "g", "m")
    see(window, "Game 3 starts here")
    window.choose("Play against it…", "After 2 games")
    window.wait_until(lambda: window.app.tab == "play")
    model = window.app.screen("train").controller.stages()[2]()
    assert model.weights.tolist() == train(2, seed=FIRST_SEED).weights.tolist()


def test_closing_saves_and_the_model_can_be_resumed():
    with Driver("train") as window:
        window.press("g", "g", "g")
        see(window, "3 of 2,000 games")
    (path,) = user_models()
    with Driver("train") as window:
        window.choose("Resume…", path.stem)
        see(window, "Paused after 3 games")
        window.press("g", "ctrl+s")
        window.wait_until(lambda: "Saved after 4 games" in window.toast)
    assert load_model(path).games == 3
    assert (
        load_model(user_models()[0]).weights.tolist() == train(4, seed=FIRST_SEED).weights.tolist()
    )


def test_watch_starts_at_once_and_saves_where_it_was_told(tmp_path):
    options = {"start": starting_model(seed=9), "games": 30, "out": tmp_path / "watched.npz"}
    with Driver("train", **options) as window:
        window.press(*["up"] * 7)
        see(window, "watched.npz")
    assert load_model(options["out"]).weights.tolist() == train(30, seed=9).weights.tolist()


def test_mistakes_are_explained_and_the_run_is_kept(window, tmp_path):
    window.press("g")
    enter(window, "Seed", "abc")
    assert "whole number" in window.toast
    enter(window, "Games", "0")
    assert "from 1" in window.toast
    window.choose("Self-play: openings", "My own games")
    assert "no games of your own" in window.toast
    (tmp_path / "broken.npz").write_text("not a model")
    window.drop(tmp_path / "broken.npz")
    window.wait_until(lambda: "damaged" in window.toast)
    see(window, "1 of 2,000 games")


def test_a_dropped_file_of_games_is_learned_from(window, tmp_path):
    (tmp_path / "club.pdn").write_text("1. 11-15 22-18 1-0")
    window.drop(tmp_path / "club.pdn")
    window.press("m")
    see(window, "the next game of club.pdn")


def test_a_long_wait_for_the_first_game_is_explained(window):
    compiled = threading.Event()
    window.screen.controller.thread.navigate(lambda _: compiled.wait(60))
    see(window, "have to be compiled")
    compiled.set()
    see(window, "It knows only the rules")


def test_watching_patterns_goes_flat_out():
    with Driver("train", start=starting_model(features="patterns"), games=3, threads=1) as window:
        assert window.screen.controller.thread.speed.label == "Flat out"
        see(window, "Finished after 3 games")
        charts = window.screen.controller.run_charts.charts
        window.wait_until(lambda: "from 1,000 on" in charts["score"].empty)
        assert not charts["score"].rules  # the plateau would run through those words


def test_features_are_ticked_painted_and_judged(window, monkeypatch):
    monkeypatch.setattr(verdict_dialog, "compare", partial(compare, seeds=3, match_games=4))
    window.click("Mine…")
    for label in ("own kings", "back row", "Own", "Kings"):
        window.click(label)
    board = BoardArea(None, window.find("Squares"), "black")
    window.drag(board.square_rect(14).center, board.square_rect(15).center)
    window.click("Add")
    see(window, "8 features: 30,000 games, η = 0.0001")
    window.click("Use these")
    controller = window.screen.controller
    assert controller.settings.kind.names[3:] == (
        *("opponent's kings", "own pieces threatened", "opponent's pieces threatened"),
        *("own men on 1-4", "opponent's men on 29-32", "own kings on 14 15"),
    )
    enter(window, "Games", "50")
    window.click("Does it play better?")
    see(window, "Its 3 seeds score")
    assert window.shows("both trained for 50 games with η = 0.0001")


def test_no_features_at_all_are_refused_in_the_dialog(window):
    window.click("Mine…")
    window.ui.overlays[-1].choice.ticked.clear()
    window.click("Use these")
    assert window.shows("at least one feature")


@pytest.mark.parametrize(
    "features",
    [
        "own pieces, opponent pieces",
        "six, every square, back row, centre",
        ["six", lambda board: len(board.own_men) / 7],
    ],
)
def test_any_list_can_be_stepped_through_and_inspected(features, tmp_path):
    model = train(20, features=features, seed=FIRST_SEED, rate=0.001)
    with Driver("train", size=(1000, 750), start=model, games=1, out=tmp_path / "m.npz") as window:
        assert not window.screen.controller.thread.running
        window.press("u")
        see(window, "Update 1 of")
        assert not window.cut_short()
        window.show("weights", model=model)
        window.settle()
        last = symbol("w", len(model.weights) - 1)
        for page, inside in (("1", (500, 300)), ("2", (700, 200))):
            window.press(page)
            window.scroll(inside, -99)
            assert window.find(last)
            assert not window.cut_short()
        for page in "34":
            window.press(page)
            window.settle()
        assert not window.toast
