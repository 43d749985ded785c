"""The command line's frame, and `play`, `match`, `analyze` and `replay`."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from paths import DATA, FIXTURES, ROOT

from checkers import Game, read_pdn
from checkers.app.cli import main
from checkers.processes import STOP_SIGNALS
from learner import load_model

PROGRAM = [sys.executable, str(ROOT / "main.py")]
CLUB = DATA / "club.pdn"
QUICK_MATCH = ["match", "six", "material", "--depth", 1, "--threads", 1]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main(list(map(str, arguments)))
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def answer(run):
    def answer(*arguments):
        status, out, err = run(*arguments, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return answer


def tally(result):
    return result["wins"], result["draws"], result["losses"]


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", PROGRAM[1], "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "pygame", "rich"}
    assert "analyze" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ([], {"pdn": None, "fen": None, "model": None}),
        (["play", CLUB, "--model", "six"], {"pdn": CLUB, "fen": None, "model": "six"}),
    ],
)
def test_play_and_no_command_open_the_window(run, monkeypatch, arguments, options):
    opened = []
    monkeypatch.setattr("checkers.app.window.run", lambda **given: opened.append(given))
    assert run(*arguments)[0] == 0
    assert opened == [options]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play nowhere.pdn", "nowhere.pdn: No such file"),
        ("play --fen B:W1:B1", "square 1 is used twice"),
        ("play --model nobody", "no model file nobody"),
        ("play a.pdn --fen B:W21:B1", "not both"),
        ("analyze B:W33:B1", "square 33"),
        ("analyze --model nobody", "no model file nobody"),
        ("analyze --model six --depth -1", "depth"),
        ("analyze --depth 3 --ms 5", "only one of"),
        ("analyze --ms nan", "above 0 ms"),
        ("match six nobody", "no model file nobody"),
        ("match six random --games 0", "from 1 to"),
        ("match six random --nodes 0", "nodes"),
        ("match six random --ms-b -4", "above 0 ms"),
        ("match six engine:./nothing", "engine:./nothing cannot be started"),
        ("match six random --pdn .", "not a file"),
        ("replay nowhere.pdn", "nowhere.pdn: No such file"),
        ("dance", "No such command"),
    ],
)
def test_a_mistake_gets_a_short_message(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert status != 0
    assert out == ""
    assert cause in err
    assert len(err.splitlines()) <= 4


def test_analyze_values_every_move_for_the_side_to_move(answer, run):
    result = answer("analyze", "--model", "six", "--depth", 4)
    values = [each["value"] for each in result["moves"]]
    assert {each["move"] for each in result["moves"]} == set(map(str, Game().legal_moves()))
    assert values == sorted(values, reverse=True)
    assert (result["best"], result["value"]) == (result["moves"][0]["move"], values[0])
    assert result["depth"] == 4
    assert "18x9  +100.0  wins in 1 ply" in run("analyze", "W:W18:B14", "--model", "six")[1]


def test_analyze_of_a_finished_game(answer, run):
    result = answer("analyze", "B:W5:B", "--model", "six")
    assert (result["best"], result["value"], result["moves"]) == (None, -100, [])
    assert "Red has won" in run("analyze", "B:W5:B", "--model", "six")[1]


def test_replay_lists_games_and_their_errors(answer, run):
    games = answer("replay", CLUB)["games"]
    assert [(game["plies"], bool(game["error"])) for game in games] == [
        (6, False),
        (2, True),
        (0, True),
        (0, False),
    ]
    assert (games[0]["tags"]["Black"], games[3]["fen"]) == ("Player Á", "W:WK19,K23:B12,K28")
    status, out, _ = run("replay", CLUB, "--check")
    assert status == 1
    assert "Game 2: move 2, ply 3: 14-19 is not legal" in out


def test_names_stay_text_in_any_output_encoding(tmp_path):
    (tmp_path / "a.pdn").write_text('[Black "[red]η\x1b[2J"] 11-15 *', encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*PROGRAM, "replay", tmp_path / "a.pdn"], env=environment)
    assert rb"[red]\u03b7\x1b[2J" in out


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*PROGRAM, "replay", CLUB], stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_match_reports_what_its_pdn_holds(answer, run, tmp_path):
    result = answer(*QUICK_MATCH, "--games", 7, "--pdn", tmp_path / "a.pdn")
    records = read_pdn(tmp_path / "a.pdn")
    winners = [each.tags.get({"1-0": "Black", "0-1": "White"}.get(each.result)) for each in records]
    assert tally(result) == tuple(map(winners.count, ["six", None, "material"]))
    assert len(records) == 7
    assert all(each.game.outcome() for each in records)
    assert result["interval"][0] < result["score"] < result["interval"][1]
    assert f"A scores {result['score']:.1%}" in run(*QUICK_MATCH, "--games", 7)[1]


def test_b_can_have_its_own_time(answer):
    result = answer(*QUICK_MATCH, "--games", 1, "--ms-b", 0.5)
    assert (result["a"]["limit"], result["b"]["limit"]) == ("depth 1", "0.5 ms")


def test_a_resumed_match_equals_a_whole_one_and_writes_each_game_once(answer, tmp_path):
    files = ["--resume", tmp_path / "match.json", "--pdn", tmp_path / "a.pdn"]
    answer(*QUICK_MATCH, "--games", 5, *files)
    resumed = answer(*QUICK_MATCH, "--games", 12, *files)
    assert tally(resumed) == tally(answer(*QUICK_MATCH, "--games", 12))
    assert [int(each.tags["Round"]) for each in read_pdn(tmp_path / "a.pdn")] == [*range(1, 13)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"seed": 0', '"seed": 3'), "its seed is 3, not 0"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer version"),
        (lambda text: text[:-20], "damaged"),
        (lambda text: "[]", "not a saved match"),
    ],
)
def test_a_file_of_another_match_is_left_as_it_is(run, tmp_path, change, cause):
    path = tmp_path / "match.json"
    run(*QUICK_MATCH, "--games", 2, "--resume", path)
    path.write_text(before := change(path.read_text()))
    status, _, err = run(*QUICK_MATCH, "--resume", path)
    assert (status, path.read_text()) == (1, before)
    assert cause in err


def test_a_match_saved_by_the_first_release_goes_on(answer, tmp_path):
    (tmp_path / "old.json").write_bytes((FIXTURES / "match-v1.json").read_bytes())
    result = answer("match", "random", "random", "--games", 2, "--resume", tmp_path / "old.json")
    saved = json.loads((FIXTURES / "match-v1.json").read_text())["games"]
    assert result["score"] == (saved[0][1] + saved[1][1]) / 2
    assert result["a"]["mean_ms"] == pytest.approx(
        sum(saved[0][3] + saved[1][3]) / len(saved[0][3] + saved[1][3]) / 1000
    )


def test_a_match_goes_on_with_the_same_weights_under_another_name(answer, tmp_path):
    load_model("six").save(copy := tmp_path / "copy (1).npz")
    options = "--games", 2, "--threads", 1, "--resume", tmp_path / "m"
    first, again = (
        answer("match", name, "random", *options)["a"]["mean_ms"] for name in ("six", copy)
    )
    assert again == pytest.approx(first, abs=0.001)


def test_a_finished_match_adds_its_games_to_a_new_file_once(answer, tmp_path):
    for name in ("a.pdn", "b.pdn", "b.pdn"):
        answer(*QUICK_MATCH, "--games", 4, "--resume", tmp_path / "m", "--pdn", tmp_path / name)
        assert len(read_pdn(tmp_path / name)) == 4


def signalled(arguments, name, is_ready):
    """The exit status and the output of a command whose whole group gets a signal."""
    with subprocess.Popen(
        [*PROGRAM, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in STOP_SIGNALS],
    ) as process:
        while process.poll() is None and not is_ready(process):
            time.sleep(0.1)
        os.killpg(process.pid, getattr(signal, name))
        out, err = process.communicate(timeout=20)
    return process.returncode, out, err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    ("name", "threads"), [("SIGINT", 2), ("SIGTERM", 2), ("SIGHUP", 2), ("SIGHUP", 1)]
)
def test_a_signal_keeps_the_games_and_says_how_to_go_on(tmp_path, data_dir, name, threads):
    match = ["match", "six", "six", "--games", 9999, "--threads", threads, "--pdn", tmp_path / "a"]
    status, _, err = signalled(match, name, lambda _: [*data_dir.glob("matches/*.json")])
    (log,) = data_dir.glob("matches/*.json")
    games = len(json.loads(log.read_text())["games"])
    assert (status, len(read_pdn(tmp_path / "a")), len(err.splitlines())) == (130, games, 1)
    assert err.startswith(f"Stopped after {games} of 9999") and str(log) in err


@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
def test_ctrl_c_ends_an_analysis_with_what_it_has_found():
    def is_listening(process):
        caught = Path(f"/proc/{process.pid}/status").read_text().partition("SigCgt:")[2].split()[0]
        return int(caught, 16) >> (signal.SIGTERM - 1) & 1

    status, out, _ = signalled(["analyze", "--depth", 99, "--json"], "SIGINT", is_listening)
    assert (status, len(json.loads(out)["moves"])) == (130, 7)


def test_compare_gives_a_score_for_each_seed_and_an_interval(run):
    options = "--against", "own kings", "--seeds", 3, "--games", 50, "--depth", 0
    result = json.loads(run("compare", "six, back row", *options, "--json")[1])
    assert 0.5 < result["interval"][0] < result["score"] == pytest.approx(sum(result["scores"]) / 3)
    assert "It plays better." in run("compare", "six, back row", *options)[1]


def test_paynes_draw_reads_as_a_draw(run, answer):
    fen = "W:WK22,K27:B13,K14,K15"
    found = answer("analyze", fen, "--threads", 2)
    assert (found["tables"], found["best"], found["value"]) == (5, "27-23", 0)
    assert all(each["exact"] and each["line"][0] == each["move"] for each in found["moves"])
    assert {each["value"] for each in found["moves"][1:]} == {-100}
    assert ["27-23", "draw"] in [line.split()[:2] for line in run("analyze", fen)[1].splitlines()]
    assert not any(each["exact"] for each in answer("analyze", "--depth", 2)["moves"])


def test_review_writes_its_marks_and_lines_once_and_keeps_the_rest(run, answer, tmp_path):
    given, out = tmp_path / "given.pdn", tmp_path / "out.pdn"
    given.write_text('[Event "A"]\n1. 11-15 *\n\n[FEN "B:WK23:BK1,K14"]\n1. 14-18 {Hm} 23x14 *\n')
    (game,) = answer("review", given, "--game", 2)["games"]
    assert [(each["move"], each["mark"]) for each in game["moves"]] == [
        ("14-18", "??"),
        ("23x14", ""),
    ]
    for target in (out, given, given):
        assert "1. 14-18??" in run("review", given, "--out", target)[1]
        first, second = read_pdn(target)
        assert (first.tags["Event"], second.root.next.marks) == ("A", "??")
        assert second.comment(1) == "Hm It loses a king, and turns a won ending into a draw."
        assert " ".join(target.read_text().split()).count(f"(1. {game['moves'][0]['best']} ") == 1


def test_explore_goes_by_position(run, answer, tmp_path):
    (path := tmp_path / "g.pdn").write_text(
        "9-13 22-18 12-16 1-0 12-16 22-18 9-13 18-14 0-1 11-15 *"
    )
    found = answer("explore", path, "--moves", "9-13 22-18 12-16")
    assert (found["games"], found["moves"][0]["move"]) == ([1, 2], "18-14")
    assert answer("explore", path, "--fen", found["fen"])["games"] == [1, 2]
    assert "3 of 3 games" in run("explore", path)[1]


def test_puzzles_are_added_to_a_file_with_their_solutions(run, tmp_path, monkeypatch):
    monkeypatch.setattr("learner.coach.puzzle_search.CHECKS", (50_000,))
    (puzzle,) = json.loads(run("puzzles", "--count", 1, "--out", tmp_path / "p.pdn", "--json")[1])[
        "puzzles"
    ]
    (record,) = read_pdn(tmp_path / "p.pdn")
    assert (record.game.start_fen, [*map(str, record.game.moves)]) == (
        puzzle["fen"],
        puzzle["line"],
    )


def test_diagram_draws_as_a_notebook_does_and_spares_other_pictures(run, tmp_path):
    run("diagram", "B:W18:B14", "--out", path := tmp_path / "d.svg")
    assert path.read_text() == Game("B:W18:B14")._repr_svg_()
    path.write_text("<svg>A drawing</svg>")
    assert run("diagram", "--out", path)[0] == 1
    assert path.read_text() == "<svg>A drawing</svg>"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explore", CLUB, "--fen", "B:W33:B1"], "33"),
        (["diagram", "--out", "d.gif"], ".svg or .png"),
        (["review", CLUB, "--game", 9], "no game 9"),
        (["review", CLUB, "--out", DATA], "is a folder"),
        (["tables", "--pieces", 7], "from 2 to 6"),
        (["analyze", "--threads", 0], "threads"),
    ],
)
def test_review_and_tables_refuse_at_once(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out) == (1, "")
    assert cause in err


def test_book_goes_on_with_its_file_and_spares_any_other(run, answer, tmp_path):
    command = "book", "--positions", 5, "--nodes", 100, "--out"
    sizes = [answer(*command, tmp_path / "book.npz")["positions"] for _ in range(2)]
    assert sizes == [5, 10]
    assert "another model's book" in run(*command, tmp_path / "book.npz", "--model", "six")[2]
    (model := tmp_path / "six.npz").write_bytes(before := (FIXTURES / "six-v1.npz").read_bytes())
    assert "not an opening book" in run(*command, model)[2]
    assert model.read_bytes() == before


def test_explore_with_no_collection_shows_the_book(answer):
    found = answer("explore", "--moves", "11-15 23-19")
    assert (len(found["book"]), found["games"]) == (7, [])
    assert found["book"][-1]["value"] < -30 < found["book"][0]["value"]
