"""What docs/architecture.md claims of the design."""

import ast
import os
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
import pytest
from paths import ROOT

from checkers import Game
from checkers.bitboard import BITS
from checkers.jit import inline
from learner import Player, load_model, play_match, train
from learner.explanation import explain
from learner.value import KINDS
from learner.value.kind import Kind

SOURCE = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for package in ("checkers", "learner")
    for path in (ROOT / package).rglob("*.py")
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in SOURCE else node.module for name in names)


def test_no_files_import_each_other_in_a_circle():
    TopologicalSorter({name: set(imports(tree)) for name, tree in SOURCE.items()}).prepare()
    assert "learner.critic" in set(imports(SOURCE["learner.training"]))


def test_no_two_classes_share_a_name():
    nodes = (node for tree in SOURCE.values() for node in ast.walk(tree))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert names.most_common(1)[0][1] == 1


@pytest.mark.parametrize("choices", [{"games": 3, "seed": 12}, {"games": 3, "depth": 1}])
def test_a_debugger_sees_the_same_weights(choices):
    code = f"from learner import train; print(train(**{choices}).weights.tolist())"
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=plain, cwd=ROOT)
    assert any(weights := ast.literal_eval(printed.decode()))
    assert weights == train(**choices).weights.tolist()


class SquareTable(NamedTuple):
    weights: np.ndarray

    @inline
    def score(self, board):
        total = 0.0
        for bit in range(BITS):
            for side in range(2):
                total += self.weights[side, bit] * (board[side] >> bit & 1)
        return total


def nudge_squares(table, examples, rate, errors):
    for n, board in enumerate(examples.boards.tolist()):
        errors[n] = examples.values[n] - table.score(tuple(board))
        for side in range(2):
            table.weights[side] += rate * errors[n] * (board[side] >> np.arange(BITS) & 1)


class Squares(Kind):
    """A third kind of model. With a line in `KINDS`, this is all that one needs."""

    name, title, formula = "squares", "Squares", "a weight for each side on each square"
    shape, defaults = (2, BITS), {"rate": 0.01}

    def bind(self, weights):
        return SquareTable(weights)

    def step(self):
        return nudge_squares


def test_a_third_kind_of_model_trains_is_saved_searches_and_is_explained(monkeypatch, tmp_path):
    monkeypatch.setitem(KINDS, "squares", Squares())
    train(300, features="squares", threads=1).save(tmp_path / "squares.npz")
    model, game = load_model(tmp_path / "squares.npz"), Game("B:W18,30:B1,2,3,5,9")
    assert play_match(model, "random", games=10).score >= 0.9
    assert Player(model).choose(game, depth=4) in game.legal_moves()
    assert explain(model, game).value == model.value(game) > 0
