"""Kills, and folders that cannot be used."""

import json
import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from paths import ROOT

from checkers import Game, read_pdn
from checkers.explorer import stored_index
from checkers.files import atomic_write
from checkers.pdn import Record, append_games
from learner import load_model, train


def python(*arguments, **environment):
    line = [sys.executable, *arguments]
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(line, cwd=ROOT, env=variables, capture_output=True, check=True).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_kills_while_saving_leave_the_old_file_or_the_new(tmp_path, monkeypatch):
    monkeypatch.setattr("checkers.explorer.cache_dir", lambda: tmp_path)
    models, chance = [train(5), train(50)], random.Random(0)
    blobs = [
        chance.randbytes(200_000) for _ in models
    ]  # as settings, progress and tables are written
    record = Record.from_game(Game())

    def save(which):
        models[which].save(tmp_path / "model.npz")
        append_games(tmp_path / "games.pdn", [record])
        stored_index(tmp_path / "games.pdn")
        with atomic_write(tmp_path / "blob") as file:
            file.write(blobs[which])

    def save_for_ever(started):
        started.set()
        while True:
            save(1)
            save(0)

    save(0)
    games, forking = 1, multiprocessing.get_context("fork")
    for _ in range(60):
        process = forking.Process(target=save_for_ever, args=[started := forking.Event()])
        process.start()
        started.wait()
        time.sleep(chance.uniform(0, 0.04))
        process.kill()
        process.join()
        weights = load_model(tmp_path / "model.npz").weights
        assert any(np.array_equal(weights, model.weights) for model in models)
        assert (tmp_path / "blob").read_bytes() in blobs
        records = read_pdn(tmp_path / "games.pdn")
        assert len(records) >= games and not any(each.error for each in records)
        games = len(records)
        assert len(stored_index(tmp_path / "games.pdn").games_at(Game())) == games
    assert games > 1


def test_a_damaged_cache_is_compiled_again(tmp_path):
    code = "from checkers import Game; print(len(Game().legal_moves()))"
    python("-c", code, CHECKERS_CACHE=tmp_path)
    files = [*tmp_path.rglob("*.nb[ci]")]
    assert files
    for path in files:
        path.write_bytes(path.read_bytes()[:100])
    assert python("-c", code, CHECKERS_CACHE=tmp_path).strip() == b"7"


def test_a_change_to_a_constant_in_any_folder_gets_new_code_and_old_code_is_cleared(tmp_path):
    for package in ("checkers", "learner"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("app"))
    (deep := tmp_path / "learner" / "deep" / "down").mkdir(parents=True)
    (tmp_path / "learner" / "probe.py").write_text(
        "from checkers.jit import kernel\nfrom learner.deep.down.constant import N\n"
        "@kernel\ndef probe(): return N\nprint(probe())"
    )
    (stale := tmp_path / "cache" / "kernels" / "0123456789abcdef").mkdir(parents=True)
    os.utime(stale, (0, 0))
    for number in (b"1", b"22"):
        (deep / "constant.py").write_bytes(b"N = " + number)
        places = {"CHECKERS_CACHE": tmp_path / "cache", "PYTHONPATH": tmp_path}
        assert python("-P", "-m", "learner.probe", **places).strip() == number
    assert len([*stale.parent.iterdir()]) == 2
    assert not stale.exists()


def test_a_cache_that_cannot_be_made_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    code = "from checkers import Game; print(len(Game().legal_moves()))"
    assert python("-c", code, CHECKERS_CACHE=tmp_path / "file" / "cache").strip() == b"7"


def test_accents_in_paths_and_an_output_with_no_greek(tmp_path):
    places = {"CHECKERS_DATA": tmp_path / "mes données", "PYTHONIOENCODING": "ascii"}
    out = json.loads(python("main.py", "train", "--games", "20", "--json", **places))["out"]
    assert load_model(out).games == 20
    assert b"own pieces" in python("main.py", "weights", **places)


SCRIPT = """
import multiprocessing, threading
from learner import Player, load_model
from learner.arena import play_match
from learner.contestants import contestant

multiprocessing.set_start_method("spawn")
player, lock = Player(load_model("six")), threading.Lock()
players = lambda game: player.choose(game, depth=4), contestant("random")
play_match(*players, 2)  # which must leave nothing in them that cannot be sent
print(play_match(*players, 4, threads=2).wins)
try:
    play_match(lambda game: lock and game.legal_moves()[0], "random", 4, threads=2)
except ValueError as error:
    print(error)
"""


def test_where_processes_are_spawned_a_script_needs_no_guard_and_may_use_a_lambda(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    wins, refusal = python(script, PYTHONPATH=ROOT).decode().splitlines()
    assert wins == "4" and "lock" in refusal and "use one thread" in refusal


def test_saving_waits_for_a_reader_that_stands_in_the_way_as_on_windows(tmp_path, monkeypatch):
    def replace(draft, target):
        if time.monotonic() < busy_until:
            raise PermissionError(13, "Access is denied")
        os.replace(draft, target)  # noqa: PTH105

    monkeypatch.setattr(type(tmp_path), "replace", replace)
    busy_until = time.monotonic() + 0.2
    with atomic_write(tmp_path / "file") as file:
        file.write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
