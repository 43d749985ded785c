import random
import threading

import pytest
from models import PATTERNS

from checkers import Game
from checkers.game import game_after
from learner import Player
from learner.coach import review
from learner.coach.review import review_game


def verdicts_of(game, **options):
    *_, verdicts = review_game(PATTERNS, game, **options)
    return verdicts


def careless_game(plies):
    game, chance = Game(), random.Random(2)
    for _ in range(plies):
        game.push(chance.choice(game.legal_moves()))
    return game


def test_a_move_gets_the_same_verdict_however_the_review_is_shared_out(monkeypatch):
    monkeypatch.setattr(review, "GLANCE", 3000)
    game = careless_game(24)
    whole = verdicts_of(game)
    assert sum(bool(verdict.mark) for verdict in whole) > 3
    assert verdicts_of(game, known=verdicts_of(game.rewound(11))) == whole
    monkeypatch.setattr(review, "MOST_THREADS", 1)
    assert verdicts_of(game) == whole


def test_no_move_is_marked_at_a_glance(monkeypatch):
    monkeypatch.setattr(review, "GLANCE", 3000)
    graph = next(each for each in review_game(PATTERNS, careless_game(24)) if len(each) == 24)
    assert max(verdict.loss for verdict in graph) > 45
    assert not any(verdict.mark for verdict in graph)


def test_a_stopped_review_gives_no_verdict_from_a_search_that_was_cut_short():
    stop = threading.Event()
    stop.set()
    assert not list(review_game(PATTERNS, careless_game(24), stop=stop))


def test_a_move_that_only_a_long_search_prefers_is_not_blamed():
    (verdict,) = verdicts_of(
        game_after("22-18", "W:W20,21,22,23,25,28,29,31,32:B1,2,3,6,7,8,10,11,14")
    )
    assert (str(verdict.best), verdict.mark) == ("22-18", "")


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("W:WK22,K27:B13,K14,K15", "27-32", "It turns a drawn ending into a loss."),
        ("B:WK23:BK1,K14", "14-18", "It loses a king, and turns a won ending into a draw."),
    ],
)
def test_a_slip_in_an_ending_is_called_what_it_is(fen, move, reason):
    (verdict,) = verdicts_of(game_after(move, fen))
    assert (verdict.mark, verdict.reason) == ("??", reason)
    values = {each.move: each.value for each in Player(PATTERNS).analyze(Game(fen)).moves}
    assert values[verdict.best] == max(values.values())
