import random
import threading

import numpy as np
import pytest
from hypothesis import given
from strategies import open_games

from checkers import Game
from checkers.game import game_after
from checkers.rules import is_quiet
from learner import Model, Player, load_model

SIX, PATTERNS = load_model("six"), load_model("patterns")
MODELS = pytest.mark.parametrize("model", [SIX, PATTERNS], ids=["six", "patterns"])


def minimax(game, depth):
    """No pruning and no memory. A win outranks every estimate."""
    if game.outcome():
        return SIX.value(game) * 1000
    moves = game.legal_moves()
    if depth <= 0 and not moves[0].captured:
        return SIX.value(game)
    return max(after(game, move, depth) for move in moves)


def after(game, move, depth):
    game.push(move)
    value = -minimax(game, depth - 1)
    game.pop()
    return value


@given(open_games(most=6))
def test_the_search_agrees_with_plain_minimax(game):
    player = Player(SIX)
    exact = {move: after(game, move, 3) for move in game.legal_moves()}
    assert exact[player.choose(game, depth=3)] == pytest.approx(max(exact.values()))
    for move, value, plies in player.analyze(game, depth=3).moves:
        limit = 100 if plies else 99
        assert value == pytest.approx(np.clip(exact[move], -limit, limit))


def test_depth_0_leaves_the_opponent_the_lowest_value():
    game, values = game_after("11-15 23-19"), {}
    for move in game.legal_moves():
        game.push(move)
        values[move] = SIX.value(game)
        game.pop()
    assert values[Player(SIX).choose(game, depth=0)] == min(values.values())
    assert Player(SIX).analyze(game, depth=0).value == -min(values.values())


@MODELS
@pytest.mark.parametrize("depth", [0, 1, 7])
def test_the_shortest_win_outranks_every_estimate(model, depth):
    game = Game("B:W29:BK1,K2,K3,K4,K18,K21,K25")
    assert str(Player(model).choose(game, depth=depth)) == "18-22"
    assert Player(model).analyze(game, depth=depth).moves[0][1:] == (100, 1)


def test_the_seed_breaks_ties():
    def first_moves():
        return [Player(Model(np.zeros(7)), seed).choose(Game(), depth=2) for seed in range(40)]

    assert first_moves() == first_moves()
    assert len(set(first_moves())) == 7


@MODELS
@pytest.mark.parametrize("depth", [0, 1, 6])
def test_the_loser_takes_a_third_repetition(model, depth):
    game = game_after("1-5 32-28 5-1 28-32 1-5 32-28 5-1", "B:WK31,K32:BK1,K2,K3,K4")
    analysis = Player(model).analyze(game, depth=depth)
    assert (str(analysis.best), analysis.value) == ("28-32", 0)


@MODELS
def test_the_search_sees_the_fortieth_move(model, forty_quiet_moves):
    forty_quiet_moves.pop()
    assert {move.value for move in Player(model).analyze(forty_quiet_moves, depth=4).moves} == {0}


def test_a_game_that_plays_on_after_a_draw_still_gets_moves(forty_quiet_moves):
    assert Player(SIX).choose(forty_quiet_moves, depth=4) in forty_quiet_moves.legal_moves()


@MODELS
def test_limits_end_the_search(model):
    player, stop = Player(model), threading.Event()
    player.choose(Game(), nodes=5000)
    assert 5000 <= player.nodes < 5200
    assert player.choose(Game(), seconds=0) in Game().legal_moves()
    analysis = player.analyze(
        Game(), depth=99, stop=stop, on_depth=lambda a: a.depth < 3 or stop.set()
    )
    assert analysis.depth == 3
    threading.Timer(0.05, (stop := threading.Event()).set).start()
    assert player.choose(Game(), depth=99, stop=stop) in Game().legal_moves()


@given(open_games())
def test_the_best_line_can_be_played(game):
    analysis = Player(PATTERNS).analyze(game, depth=5)
    assert analysis.line[0] == analysis.best
    assert {entry.move for entry in analysis.moves} == set(game.legal_moves())
    for move in analysis.line:
        game.push(move)


@pytest.mark.parametrize(
    "limit", [{"depth": -1}, {"depth": 1000}, {"seconds": np.nan}, {"nodes": 0}]
)
def test_bad_limits_are_refused(limit):
    with pytest.raises(ValueError, match="must be"):
        Player(SIX).choose(Game(), **limit)


def test_a_finished_game_has_no_move():
    with pytest.raises(ValueError, match="over"):
        Player(SIX).choose(Game("B:W5:B"))


@given(open_games().filter(lambda game: len(game.position().pieces) > 8))
def test_patterns_play_by_the_values_that_they_show(game):
    for each in Player(PATTERNS, tables=False).analyze(game, depth=0).moves:
        game.push(each.move)
        if abs(shown := PATTERNS.value(game)) < 99:  # beyond that, only a proof may go
            assert each.value == pytest.approx(-shown, abs=1e-3)
        game.pop()


def wandering(fen, plies, seed, most_repeats=1):
    game, chance = Game(fen), random.Random(seed)
    while len(game.moves) < plies:
        game.push(chance.choice(game.legal_moves()))
        if game.boards.count(game.board) > most_repeats or not is_quiet(game.board):
            game.pop()
    return game


@pytest.mark.parametrize("seed", [292, 406])
def test_what_was_proved_of_a_board_is_not_trusted_once_it_has_a_past(seed):
    game, player = wandering("B:WK21:BK9,K12", 30, seed, most_repeats=2), Player(SIX, seed=0)
    fresh = player.analyze(Game(game.fen()), nodes=60_000).moves
    proven = {move for move, _, plies in player.analyze(game, nodes=10_000).moves if plies}
    truly = {move for move, _, plies in player.analyze(game, depth=17).moves if plies}
    assert proven <= truly < {move for move, _, plies in fresh if plies}


@pytest.mark.parametrize(("plies", "nodes"), [(62, 411_120), (70, 31_049)])
def test_near_the_fortieth_move_the_search_looks_at_a_fixed_number_of_boards(plies, nodes):
    """Its table must then tell boards apart by their count, and doubt the longer proofs."""
    player = Player(SIX, seed=0)
    player.choose(wandering("B:WK32:BK1,K2,K3", plies, seed=6), depth=20)
    assert player.nodes == nodes
