import threading

import numpy as np
import pytest
from hypothesis import given
from models import PATTERNS, SIX
from paths import SHARED
from strategies import open_games

from checkers import Game
from checkers.game import game_after
from learner import Model, Player
from learner.contestants import contestant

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
    assert [line[0] for line in analysis.lines.values()] == [each.move for each in analysis.moves]
    for line in analysis.lines.values():
        game_after(" ".join(map(str, line)), game.fen())


@given(open_games(most=2))
def test_what_two_threads_prove_is_true(game):
    truth = {each.move: each.value for each in Player(PATTERNS).analyze(game).moves}
    for move, value, plies in Player(SIX, threads=2).analyze(game, nodes=20_000).moves:
        assert plies is None or value == truth[move]


def test_helping_threads_work_and_end_with_the_search():
    before, player = threading.active_count(), Player(PATTERNS, threads=2)
    player.choose(Game(), nodes=500_000)
    assert player.nodes > 550_000
    assert threading.active_count() == before


def test_analysis_finds_the_best_move_about_as_soon_as_choosing_does():
    chooser, depths = Player(PATTERNS, seed=0), []
    chooser.choose(Game(), depth=17)
    analysis = Player(PATTERNS, seed=0).analyze(
        Game(), nodes=2 * chooser.nodes, on_depth=lambda found: depths.append(found.depth)
    )
    assert analysis.depth == depths[-1] >= 17
    assert analysis == Player(PATTERNS, seed=0).analyze(Game(), nodes=2 * chooser.nodes)


def test_a_capture_into_a_drawn_ending_is_a_proven_draw_and_an_even_game_is_not():
    analysis = Player(PATTERNS).analyze(Game("B:WK18,K27,K32:BK1,K5,K14"), nodes=1000)
    assert (analysis.value, analysis.exact) == (0, {analysis.best})
    analysis = Player(PATTERNS).analyze(Game("B:WK28,K31,K32:BK1,K2,K5"), depth=4)
    assert not analysis.exact
    game = game_after("1-5 32-28 5-1 28-32 1-5 32-28 5-1", "B:WK31,K32:BK1,K2,K3,K4")
    assert game.parse_move("28-32") in Player(PATTERNS).analyze(game, depth=2).exact


def test_a_chain_of_sacrifices_is_found():
    if not (SHARED / "shots.tsv").exists():
        pytest.skip("the composed problems are in ../shared/data")
    fen, move, _ = (SHARED / "shots.tsv").read_text().splitlines()[9].split("\t")
    assert str(Player(PATTERNS, seed=0).choose(Game(fen), nodes=3_000_000)) == move


@pytest.mark.parametrize("nodes", range(8, 40, 3))
def test_an_analysis_that_is_cut_short_reports_no_move_that_it_did_not_value(nodes):
    game = game_after("11-15 22-17")
    searched = [Player(PATTERNS, seed=0).analyze(game, depth=depth).moves for depth in (1, 2, 3)]
    best = Player(PATTERNS, seed=0).analyze(game, nodes=nodes).moves[0]
    assert any(best in moves for moves in searched)


def test_a_flexible_player_keeps_to_its_limit_on_average_and_not_at_each_move(monkeypatch):
    def counting(player, game, *limit, **options):
        move = choose(player, game, *limit, **options)
        spent.extend([player.nodes] * bool(options))
        return move

    choose, spent, game = Player.choose, [], Game()
    monkeypatch.setattr(Player, "choose", counting)
    (player := contestant("patterns", nodes=5000, flexible=True)).new_game(0)
    while len(game.moves) < 60 and len(game.position().pieces) > 8:
        game.push(player.choose(game))
    assert min(spent) < 3000 and max(spent) > 9000
    assert sum(spent) / len(spent) == pytest.approx(5000, rel=0.15)
