import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from paths import ROOT

from checkers.app.cli import main
from learner import Model, load_model
from learner.value.files import models_dir

BY_HAND = [1, 16, -16, 4, -4, -3, 14]


@pytest.fixture
def weights(capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(["weights", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert stopped.value.code == status, err
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


def test_it_shows_the_shipped_six_until_the_user_has_a_model(weights):
    six = load_model("six")
    shown = weights("--json")
    assert (shown["features"], shown["games"]) == ("six", six.games)
    assert shown["weights"] == six.weights.tolist()
    Model([0] * 7).save(models_dir() / "older.npz")
    os.utime(models_dir() / "older.npz", (0, 0))
    Model(BY_HAND).save(models_dir() / "newer.npz")
    assert weights("--json")["weights"] == BY_HAND
    assert weights("older", "--json")["weights"] == [0] * 7


def test_the_table_has_the_formula_and_each_meaning(weights, tmp_path):
    Model(BY_HAND).save(tmp_path / "mine.npz")
    text = weights(tmp_path / "mine.npz", "--fen", "B:W18,30:B14,K1")
    assert "1.000 + 16.000 x1 - 16.000 x2 + 4.000 x3 - 4.000 x4 - 3.000 x5 + 14.000 x6" in text
    assert "Each of the opponent's pieces takes off 16.0." in text
    assert "Red pieces threatened 1 +14.00 18" in " ".join(text.split())
    assert text.isascii()


def test_a_position_and_the_truth_as_json(weights):
    shown = weights("six", "--fen", "W:WK7,24,28,29:B3,5,8,12,K15", "--truth", "--json")
    position = shown["position"]
    assert sum(term["amount"] for term in position["terms"]) == pytest.approx(position["value"])
    assert position["moves"][0]["move"] == "7-11"
    assert 0 < shown["truth"]["error"] < shown["truth"]["error_of_zero"]


def test_patterns_are_shown_by_square_and_by_window(weights):
    shown = weights("patterns", "--json")
    assert shown["features"] == "patterns"
    assert "weights" not in shown
    assert shown["man_worth"]["1"] > 0
    assert shown["best_patterns"][0]["points"] > shown["worst_patterns"][0]["points"]


def test_charts_and_history_are_saved(weights, tmp_path):
    weights("six", "--plot", tmp_path / "six.svg", "--csv", tmp_path / "six.csv", "--json")
    assert "own kings" in (tmp_path / "six.svg").read_text(encoding="utf-8")
    with (tmp_path / "six.csv").open() as file:
        last = list(csv.DictReader(file))[-1]
    assert float(last["w1"]) == load_model("six").weights[1]


def test_a_model_with_no_history_can_be_plotted(weights, tmp_path):
    Model(BY_HAND).save(tmp_path / "mine.npz")
    weights(tmp_path / "mine.npz", "--plot", tmp_path / "mine.png")
    assert (tmp_path / "mine.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.npz"], "no model file"),
        (["empty.npz"], "damaged"),
        (["six", "--plot", "chart.gif"], ".png or .svg"),
        (["six", "--fen", "B:W99:B1"], "99"),
        (["six", "--csv", "empty.npz"], "is for a model"),
    ],
)
def test_mistakes_are_named(weights, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("empty.npz").touch()
    assert cause in weights(*arguments, status=1)
    assert Path("empty.npz").read_bytes() == b""


def test_six_features_do_not_wait_for_numba():
    program = ROOT / "main.py"
    line = [sys.executable, "-X", "importtime", program, "weights"]
    imports = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imports
    assert "numba" not in imports


@pytest.mark.parametrize(
    ("option", "name"), [("--csv", "games.txt"), ("--plot", "a.png"), ("--plot", "a.svg")]
)
def test_an_export_replaces_only_an_earlier_export(weights, tmp_path, option, name):
    for _ in range(2):
        weights("six", option, tmp_path / name)
    (tmp_path / name).write_text("1. 11-15 *")
    assert "will not be replaced" in weights("six", option, tmp_path / name, status=1)
    assert (tmp_path / name).read_text() == "1. 11-15 *"
