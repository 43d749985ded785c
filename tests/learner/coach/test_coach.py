"""Reasons, hints, verdicts, puzzles and drills."""

import random
import sys
from itertools import islice
from threading import Event

import pytest
from models import PATTERNS

from checkers import Game
from checkers.game import game_after
from checkers.pdn import parse_pdn
from learner import Player
from learner.coach import puzzle_search
from learner.coach.classics import CLASSICS
from learner.coach.lines import lead
from learner.coach.puzzles import shipped_puzzles
from learner.coach.reasons import idea, why_bad
from learner.coach.tasks import Task, judge, prepared

TWO_FOR_ONE = "B:W13,19,21,23,26:B1,6,12,14,16"


@pytest.fixture(scope="module")
def player():
    return Player(PATTERNS, seed=0)


@pytest.mark.parametrize(
    ("fen", "move", "sentence", "line"),
    [
        (
            "W:W13,19,21,23,30:B1,6,12,14,16",
            "30-26",
            "It allows a two-for-one.",
            "30-26 14-18 23x14 16x23x30",
        ),
        (TWO_FOR_ONE, "16-20", "It misses a shot, a two-for-one.", "14-18 23x14 16x23x30"),
        ("B:W22,26,28,30,32:B1,2,3,4,14", "14-17", "It loses a man.", "14-17 22x13"),
    ],
)
def test_a_reason_comes_with_the_line_that_shows_it(player, fen, move, sentence, line):
    game = Game(fen)
    reason = why_bad(game, player.analyze(game, nodes=300_000), game.parse_move(move))
    assert (reason.sentence, " ".join(map(str, reason.line))) == (sentence, line)


def test_a_man_that_comes_back_is_not_called_lost(player):
    game = Game()
    trade = game_after("11-15 22-18 15x22 25x18 8-11").moves
    found = player.analyze(game, depth=2)
    reason = why_bad(game, found._replace(lines={trade[0]: trade}), trade[0])
    assert reason.sentence.startswith("It lowers the value") and not reason.is_concrete


def test_the_idea_names_no_square(player):
    game = Game(TWO_FOR_ONE)
    assert idea(game, player.analyze(game, depth=8).line) == "Look for a two-for-one."
    assert "quiet move" in idea(Game(), game_after("11-15 23-19").moves)


def test_any_move_that_keeps_the_result_is_right_whatever_the_file_says(player):
    (record,) = parse_pdn('[FEN "B:WK5,K28:BK14,K15,K19"] 14-9 1/2-1/2')
    task, game = prepared(player, Task.of_problem(record)), record.root.game()
    right = {str(move) for move in game.legal_moves() if judge(player, task, game, move).is_right}
    assert task.goal == "win"
    assert right == {"15-18", "14-10", "14-18", "15-10", "19-16", "19-23", "15-11", "14-17"}


@pytest.mark.parametrize(
    "classic", [each for each in CLASSICS if each.pieces <= 5], ids=lambda c: c.name
)
def test_a_drill_ends_when_it_is_played_perfectly(player, classic):
    task, game = prepared(player, classic.task(classic.hero)), Game(classic.fen)
    assert task.goal == ("draw" if "Draw" in classic.name or "hold" in classic.name else "win")
    verdict = None
    while not (verdict and verdict.is_solved):
        verdict = judge(player, task, game, player.choose(game))
        assert verdict.is_right
        game = game.after(*verdict.line)
    assert (not game.legal_moves()) == (task.goal == "win")


def test_the_shipped_puzzles_are_many_varied_and_end_in_a_plain_gain():
    puzzles = shipped_puzzles()
    assert len({each.fen for each in puzzles}) == len(puzzles) >= 1000
    assert {each.grade for each in puzzles} == set(range(1, 8))
    assert any(len(Game(each.fen).position().pieces) <= 6 for each in puzzles)
    for puzzle in puzzles:
        start, end = Game(puzzle.fen), game_after(" ".join(puzzle.line), puzzle.fen)
        assert not (start.must_capture or end.must_capture)
        assert lead(end, start.turn) > lead(start, start.turn) or not end.legal_moves()


@pytest.mark.skipif(sys.platform != "linux", reason="only a fork has the patched constants")
def test_a_seed_finds_the_same_puzzles_on_any_number_of_cores(monkeypatch):
    def found():
        return list(islice(puzzle_search.find_puzzles(PATTERNS, 5, Event()), 2))

    monkeypatch.setattr(puzzle_search, "CHECKS", (50_000,))
    monkeypatch.setattr(puzzle_search, "DEEP_GAMES", 0)
    on_all = found()
    monkeypatch.setattr(puzzle_search, "usable_cores", lambda: 1)
    assert found() == on_all


def test_a_puzzle_takes_only_its_solution(player):
    for puzzle in random.Random(1).sample(shipped_puzzles(), 2):
        game = Game(puzzle.fen)
        verdicts = {
            str(move): judge(player, puzzle.task(), game, move) for move in game.legal_moves()
        }
        assert [move for move in verdicts if verdicts[move].is_right] == [puzzle.line[0]]
        assert all(str(each.line[0]) == move for move, each in verdicts.items())
