import errno
import json
import os
import zipfile

import numpy as np
import pytest
from paths import FIXTURES

from checkers import Game
from learner import load_model, train
from learner.value.files import new_model_path, user_models


@pytest.fixture
def saved(tmp_path):
    train(10).save(tmp_path / "model.npz")
    return tmp_path / "model.npz"


def rewrite(path, weights=None, **changes):
    with np.load(path) as archive:
        header = json.loads(archive["header"].tobytes()) | changes
        weights = archive["weights"] if weights is None else weights
    np.savez(path, header=np.bytes_(json.dumps(header)), weights=weights)


@pytest.mark.parametrize("features", ["six", "patterns"])
def test_a_model_comes_back_whole_under_just_the_name_given(features, tmp_path):
    model, path = train(30, features=features, seed=7, explore=0.2), tmp_path / "mon modèle"
    model.save(path)
    again = load_model(path)
    assert np.array_equal(again.weights, model.weights)
    assert (again.settings, again.games, again.history) == (model.settings, 30, model.history)


def test_version_1_files_open():
    six = load_model(FIXTURES / "six-v1.npz")
    assert (six.games, six.settings.seed, len(six.history)) == (20, 1, 21)
    assert six.weights == pytest.approx(
        [0.0085, 6.1285, -6.046, 2.2749, -2.2965, 0.8894, 1.7187], abs=1e-4
    )
    patterns = load_model(FIXTURES / "patterns-v1.npz")
    assert patterns.value(Game("B:W21-30:B1-12")) == pytest.approx(-0.2324, abs=1e-3)
    assert patterns.checksum() == "1fcbf519"  # by which a stored match knows its player


def enormous(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weights.npy", bytes(70 * 2**20))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a model file"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
        (lambda path: np.savez(path, other=np.zeros(7)), "not a model file"),
        (lambda path: rewrite(path, format=2), "version 2.*update the program"),
        (lambda path: rewrite(path, np.full(7, np.nan)), "every weight must be a number"),
        (lambda path: rewrite(path, np.zeros(8)), "shape"),
        (lambda path: rewrite(path, np.array([{}] * 7)), "pickle"),
        (lambda path: rewrite(path, games=-1), "number of games"),
        (lambda path: rewrite(path, history=[{}]), "damaged"),
        (enormous, "more than 64 MB"),
    ],
)
def test_a_bad_file_gets_a_clear_message_and_is_left_alone(saved, spoil, cause):
    spoil(saved)
    before = saved.read_bytes()
    with pytest.raises(ValueError, match=cause):
        load_model(saved)
    assert saved.read_bytes() == before


def test_a_missing_model_names_the_shipped_ones():
    with pytest.raises(FileNotFoundError, match="patterns and six"):
        load_model("sux")


def test_a_full_disk_leaves_the_old_file(saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*model\.npz"):
        train(20).save(saved)
    assert load_model(saved).games == 10
    assert list(saved.parent.iterdir()) == [saved]


def test_new_names_never_clash_and_are_found_by_name():
    paths = [new_model_path("six") for _ in range(3)]
    for games, path in enumerate(paths):
        train(games).save(path)
    assert set(user_models()) == set(paths)
    assert load_model(paths[2].stem).games == 2
