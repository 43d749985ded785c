import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, stdev

import pytest
from paths import ROOT

from checkers.app.cli import main
from checkers.files import own_games_path
from learner import load_model, train
from learner.runs import autosave
from learner.value.files import model_path, user_models

GAME = '[Result "1-0"] 1. 11-15 22-18 2. 15x22 25x18 1-0\n\n'
# The command, saving as often as it can.
EAGER = (
    "from learner.runs import autosave; autosave.SAVE_SECONDS = 0.02; "
    "from checkers.app.cli import main; main()"
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as exit:
            main(["train", *map(str, arguments)])
        printed = capfd.readouterr()
        assert exit.value.code == status, printed.err
        return json.loads(printed.out) if "--json" in arguments else printed

    return run


@pytest.fixture
def long_run(tmp_path, request):
    """A run in another process that has saved once, and would go on for hours."""
    out = tmp_path / "long.npz"
    line = [sys.executable, "-c", EAGER, "train", "--games", "1000000000", "--out", out, "--json"]
    line += getattr(request, "param", [])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, cwd=ROOT, preexec_fn=hear_ctrl_c, **pipes) as process:
        try:
            while not out.exists():
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.02)
            yield process, out
        finally:
            process.kill()


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background job inherits deafness


def test_the_command_trains_as_python_does(run):
    options = {"seed": 5, "rate": 0.002, "explore": 0.2, "depth": 1, "source": "ballots"}
    result = run("--games", 30, "--json", *(f"--{key}={value}" for key, value in options.items()))
    assert result["weights"] == train(30, **options).weights.tolist()
    assert result["weights"] == load_model(result["out"]).weights.tolist()
    assert result["games"] == 30


def test_a_resumed_run_keeps_its_settings_and_gets_a_new_file(run):
    first = run("--games", 40, "--seed", 3, "--rate", 0.002, "--json")
    second = run("--resume", first["out"], "--games", 60, "--json")
    assert second["weights"] == train(100, seed=3, rate=0.002).weights.tolist()
    assert sorted(load_model(path).games for path in user_models()) == [40, 100]


def test_resuming_a_shipped_model_leaves_it_alone(run):
    shipped = model_path("six").read_bytes()
    result = run("--resume", "six", "--games", 1, "--json")
    assert result["games"] == load_model("six").games + 1
    assert model_path("six").read_bytes() == shipped


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--games", -1], "number of games"),
        (["--rate", "nan"], "learning rate"),
        (["--features", "ten"], "six or patterns"),
        (["--threads", 0], "threads"),
        (["--seeds", 0], "number of seeds"),
        (["--source", "opening"], "openings, start"),
        (["--source", "mine"], "no games of your own"),
        (["--source", "notes.txt"], "notes.txt"),
        (["--resume", "absent"], "no model file"),
        (["--resume", "six", "--features", "patterns"], "cannot change its features"),
        (["--out", "."], "folder"),
        (["--out", "notes.txt/model.npz"], "notes.txt"),
        (["--out", "notes.txt"], "will not be replaced"),
        (["--out", "~nobody-here/x.npz"], "no home folder ~nobody-here"),
        (["--resume", "~nobody-here/x.npz"], "no home folder"),
        (["--source", "~nobody-here/x.pdn"], "no home folder"),
        (["--csv", "notes.txt"], "not a history"),
        (["--csv", "~/notes.txt"], "not a history"),
        (["--plot", "curve.gif"], ".png or .svg"),
        (["--out", "same", "--csv", "same"], "a file each"),
        (["--watch", "--seeds", 2], "--watch cannot"),
    ],
)
def test_mistakes_are_refused_before_training(run, monkeypatch, arguments, cause):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(Path.cwd()))
    Path("notes.txt").write_text("my notes")
    assert cause in run("--games", 10**11, *arguments, status=1).err
    assert Path("notes.txt").read_text() == "my notes"
    assert not user_models()


@pytest.mark.parametrize("save_seconds", [30, 0])
def test_a_diverging_run_leaves_an_existing_file_alone(run, monkeypatch, save_seconds):
    monkeypatch.setattr(autosave, "SAVE_SECONDS", save_seconds)
    train(5).save("mine.npz")
    before = Path("mine.npz").read_bytes()
    message = run("--rate", 0.1, "--out", "mine.npz", status=1).err
    assert "diverged" in message
    assert Path("mine.npz").read_bytes() == before
    aside = list(Path().glob("mine-before-diverging*"))
    assert len(aside) == (save_seconds == 0)
    assert all(path.name in message and load_model(path).games for path in aside)


def test_a_model_that_cannot_be_saved_where_asked_goes_to_the_data_folder(run, monkeypatch):
    def vanish(path):
        path.parent.write_text("a file where the folder was to be")

    monkeypatch.setattr("checkers.app.output_files.check_model_path", vanish)
    message = run("--games", 20, "--out", "folder/model.npz", status=1).err
    (spare,) = user_models()
    assert str(spare) in message
    assert load_model(spare).games == 20


def test_learning_from_a_file_and_from_ones_own_games(run):
    Path("games.pdn").write_text(GAME + '[Event "Broken"] 1. 11-20 *\n')
    assert "1 of 2 games" in run("--source", "games.pdn", "--games", 4, "--out", "a.npz").err
    own_games_path().parent.mkdir(exist_ok=True)
    own_games_path().write_text(GAME)
    own = run("--source", "mine", "--games", 4, "--json")
    assert own["weights"] == load_model("a.npz").weights.tolist() != [0] * 7


def test_seeds_give_the_mean_and_the_spread_of_single_runs(run):
    result = run("--seeds", 3, "--seed", 4, "--games", 50, "--json")
    singles = [train(50, seed=seed).weights.tolist() for seed in (4, 5, 6)]
    assert [each["weights"] for each in result["seeds"]] == singles
    w1 = [weights[1] for weights in singles]
    assert result["curve"][-1]["weights"][1] == pytest.approx({"mean": fmean(w1), "sd": stdev(w1)})
    assert [load_model(each["out"]).weights.tolist() for each in result["seeds"]] == singles
    assert "±" in run("--seeds", 2, "--games", 50).out


def test_charts_and_history_are_saved(run):
    result = run("--games", 2, "--plot", "curves.svg", "--csv", "history.csv", "--json")
    assert "Score against material" in Path("curves.svg").read_text(encoding="utf-8")
    rows = list(csv.DictReader(Path("history.csv").read_text().splitlines()))
    assert [row["games"] for row in rows] == ["0", "1", "2"]
    assert [float(rows[-1][f"w{index}"]) for index in range(7)] == result["weights"]
    assert sum(name.startswith("score") and value != "" for name, value in rows[-1].items()) == 3


def test_patterns_are_scored_as_they_train_without_changing_the_result(run, monkeypatch):
    monkeypatch.setattr("learner.runs.scores.FIRST_LIVE_SCORE", 20)
    result = run("--features", "patterns", "--games", 30, "--threads", 1, "--json")
    model = load_model(result["out"])
    assert (model.weights == train(30, features="patterns", threads=1).weights).all()
    assert [point.games for point in model.history if point.scores] == [20]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_saves_what_was_learned(long_run, name):
    process, out = long_run
    process.send_signal(getattr(signal, name))
    printed, remarks = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "--resume" in remarks
    assert json.loads(printed)["games"] == load_model(out).games > 0


@posix_only
def test_a_killed_run_resumes_to_the_same_weights(long_run, run):
    process, out = long_run
    process.kill()
    process.wait()
    result = run("--resume", out, "--games", 400, "--json")
    assert result["weights"] == train(result["games"]).weights.tolist()


@pytest.mark.parametrize("name", ["mine.npz", "mine"])
def test_the_history_is_never_written_over_a_model(run, name):
    run("--games", 2, "--out", name)
    run("--resume", name, "--games", 2, "--csv", name, status=1)
    assert load_model(Path(name)).games == 2


@pytest.mark.parametrize("options", [[], ["--resume", "big.npz"], ["--seeds", 2]])
def test_a_model_that_is_replaced_is_kept_and_the_message_says_where(run, options):
    train(300).save("big.npz")
    for _ in range(2):
        before = Path("big.npz").read_bytes()
        message = run("--games", 10, "--out", "big.npz", *options).err
        kept = re.search("in big.npz is kept as (.*npz)", message)[1]
        assert Path(kept).read_bytes() == before
    assert load_model("big-replaced.npz").games == 300 != load_model("big.npz").games


def test_a_model_called_as_a_shipped_one_is_named_so_that_it_is_found(run):
    assert load_model(run("--games", 3, "--out", "six", "--json")["out"]).games == 3


@posix_only
@pytest.mark.parametrize("long_run", [["--seeds", "3", "--threads", "2"]], indirect=True)
def test_a_signal_saves_every_seed_that_was_begun(long_run):
    process, out = long_run
    while not out.with_stem("long-seed-2").exists():
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    names = re.findall('--resume "(.*)"', process.communicate(timeout=60)[1])
    assert process.returncode == 130
    assert [load_model(name).settings.seed for name in names] == [1, 2]


def test_seeds_that_cannot_be_saved_where_asked_go_to_the_data_folder(run, monkeypatch):
    monkeypatch.setattr("checkers.app.output_files.check_model_path", lambda path: None)
    Path("folder").write_text("a file where the folder was to be")
    message = run("--seeds", 2, "--threads", 2, "--out", "folder/model.npz", status=1).err
    assert sorted(load_model(path).settings.seed for path in user_models()) == [1, 2]
    assert all(str(path) in message for path in user_models())


def test_a_file_of_features_trains_resumes_and_is_asked_for_by_name(run):
    Path("mine.py").write_text(
        'def far(b): return max(b.own_men or [0]) / 32\nFEATURES = ["six", far]'
    )
    for _ in range(2):
        result = run(
            "--features", "mine.py", "--games", 5, "--seeds", 2, "--out", "m.npz", "--json"
        )
    assert (len(result["weights"]), result["features"]) == (8, ["six", "far()"])
    assert "needs the function far" in run("--resume", "m.npz", status=1).err
    assert run("--resume", "m.npz", "--features", "mine.py", "--games", 2, "--json")["games"] == 7


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            "FEATURES = [lambda b: b.mine]",
            "AttributeError: .*mine.*\nThat was in the feature <lambda>",
        ),
        ("FEATURES = [", "SyntaxError.*\nThat was in running mine.py"),
        ("features = []", "must have a list called FEATURES"),
    ],
)
def test_a_fault_in_a_file_of_features_is_told_with_no_traceback(run, code, cause):
    Path("mine.py").write_text(code)
    message = run("--features", "mine.py", status=1).err
    assert re.search(cause, message)
    assert "Traceback" not in message


def test_a_model_s_name_says_what_it_is(run):
    out = run("--features", "six, back row", "--rate", 0.002, "--games", 1, "--json")["out"]
    assert Path(out).name.startswith("six-back-row-rate-0p002-seed-1-")
