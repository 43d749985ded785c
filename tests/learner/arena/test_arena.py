import os
import random
import shlex
import subprocess
import sys
import threading
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import SUPPORT

from checkers import Game
from checkers.ballots import ballots
from learner.arena import engine, play_match
from learner.arena.engine import EngineError
from learner.arena.statistics import A, B, score_interval
from learner.contestants import contestant
from learner.model import load_model, material_model
from learner.value.files import model_path


def mock_engine(*arguments):
    script = SUPPORT / "mock_engine.py"
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "engine:" + join(map(str, [sys.executable, script, *arguments]))


def match(a="six", b="material", games=8, depth=2, **options):
    return play_match(contestant(a, depth=depth), contestant(b, depth=depth), games, **options)


def played(result):
    return [(game.number, game.score, game.moves) for game in result.games]


def test_312_games_play_each_ballot_once_with_both_colours_and_more_go_on_at_random():
    result = match("random", "random", 332)
    openings = Counter((tuple(g.moves.split()[:3]), g.number % 2) for g in result.games[:312])
    assert openings == Counter((ballot.moves, side) for ballot in ballots() for side in (0, 1))
    later = [game.moves.split()[:4] for game in result.games[312:]]
    assert later[::2] == later[1::2]
    assert len(set(map(tuple, later))) > 5


def test_scores_follow_the_colour_that_a_has():
    sides = []

    def first_move(game):
        sides.append(game.turn)
        return game.legal_moves()[0]

    result = play_match(first_move, contestant("material", depth=4), 2, openings="random")
    assert (sides[0], sides[-1]) == ("black", "red")
    assert [game.replay().outcome().winner for game in result.games] == ["red", "black"]
    assert (result.wins, result.draws, result.losses, result.score) == (0, 0, 2, 0)


def test_one_contestant_can_take_both_seats():
    player = contestant("random")
    assert len(play_match(player, player, 2).games) == 2


@pytest.mark.parametrize("limit", [{"depth": 3}, {"nodes": 500}])
def test_the_seed_alone_decides_whatever_the_threads(limit):
    players = contestant("six", **limit), contestant("material", **limit)
    alone = played(play_match(*players, 9, seed=5))
    assert played(play_match(*players, 9, seed=5, threads=2)) == alone
    assert played(play_match(*players, 9, seed=6)) != alone


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stopped_match_goes_on_to_the_same_result(threads):
    stop = threading.Event()
    part = match(games=30, threads=threads, stop=stop, on_game=lambda so_far: stop.set())
    assert 0 < len(part.games) < 30
    assert played(match(games=30, played=part.games)) == played(match(games=30))


def test_only_unforced_moves_are_timed():
    unforced = []

    def first_move(game):
        unforced.append(len(game.legal_moves()) > 1)
        return game.legal_moves()[0]

    result = play_match(first_move, contestant("six", depth=4), 2)
    assert sum(len(game.seconds[A]) for game in result.games) == sum(unforced) < len(unforced)
    assert result.timing(B).mean > 0


def test_an_engine_is_told_the_time_and_the_positions_since_the_last_progress(tmp_path):
    opponent = contestant(mock_engine("log", tmp_path / "lines"), seconds=0.025)
    result = play_match(opponent, lambda game: game.legal_moves()[0], 4)
    expected = []
    for each in result.games:
        game, earlier = Game(), []
        for ply, move in enumerate(each.moves.split()):
            if ply >= 3 and ply % 2 == each.number % 2:
                expected.append([game.fen(), "25", *earlier])
            earlier.append(game.fen())
            game.push(move)
            earlier = earlier if game.quiet_plies else []
    _warm_up, *lines = map(str.split, (tmp_path / "lines").read_text().splitlines())
    assert lines == expected
    assert max(map(len, lines)) > 4


@pytest.mark.parametrize(
    ("habit", "threads", "complaint"),
    [
        ("die", 1, r"died in .* \(exit status 1\): out of cheese"),
        ("cheat", 2, "played an illegal move in .*1-32"),
    ],
)
def test_a_failing_engine_is_named(habit, threads, complaint):
    with pytest.raises(EngineError, match=rf"^engine:.*mock_engine.py'? {habit} {complaint}"):
        match("random", mock_engine(habit), threads=threads)


@pytest.mark.skipif(sys.platform == "win32", reason="there, signal 0 ends a process")
def test_an_engine_that_hangs_is_named_and_ended(monkeypatch, tmp_path):
    monkeypatch.setattr(engine, "GRACE_SECONDS", 1.0)
    with pytest.raises(EngineError, match=r"mock_engine.* hung"):
        match("random", mock_engine("hang", tmp_path / "pid"))
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


@pytest.mark.parametrize("command", ["", "./no-such-engine", "'unclosed"])
def test_an_engine_that_cannot_start_is_named(command):
    with pytest.raises(EngineError, match=f"engine:{command} cannot be started"):
        match("random", f"engine:{command}")


def test_with_many_games_the_interval_is_the_usual_one():
    low, high = score_interval({0.25: 500, 0.5: 1000, 0.75: 500})
    margin = 1.96 * (0.25**2 / 2 / 2000) ** 0.5
    assert (low, high) == pytest.approx((0.5 - margin, 0.5 + margin), abs=1e-4)


@given(st.dictionaries(st.sampled_from([0, 0.25, 0.5, 0.75, 1]), st.integers(1, 500), min_size=1))
def test_the_interval_holds_the_score_has_a_width_and_narrows_with_more_games(pairs):
    score = sum(score * count for score, count in pairs.items()) / sum(pairs.values())
    low, high = score_interval(pairs)
    assert 0 <= low <= score <= high <= 1
    tight_low, tight_high = score_interval({score: 4 * count for score, count in pairs.items()})
    assert 0 < tight_high - tight_low < high - low


def test_the_interval_holds_the_true_score_19_times_in_20():
    generator, scores, chances = random.Random(1), [0, 0.25, 0.5, 0.75, 1], [1, 3, 10, 5, 1]
    truth = sum(score * chance for score, chance in zip(scores, chances, strict=True)) / 20
    samples = (Counter(generator.choices(scores, chances, k=50)) for _ in range(400))
    held = sum(low <= truth <= high for low, high in map(score_interval, samples))
    assert 0.92 < held / 400 < 0.98


def test_models_and_names_play_as_in_the_command():
    expected = played(match(games=4, depth=4))
    assert played(play_match(load_model("six"), "material", 4)) == expected
    assert played(play_match(model_path("six"), material_model(), 4)) == expected
