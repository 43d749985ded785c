import collections
import itertools
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given
from strategies import open_games

from checkers import Game
from checkers.files import cache_dir
from checkers.game import game_after
from checkers.pieces import other
from learner import Player, load_model
from learner.endgames.index import DRAW, plies_to_end, true_value
from learner.endgames.store import FORMAT_VERSION, load_tables

FIRST_POSITION = "W:WK19,K23:B12,K28"


@pytest.fixture(scope="module")
def player():
    return Player(load_model("patterns"), seed=0)


def test_king_against_king():
    values = collections.Counter(
        true_value(load_tables(), Game(f"B:WK{red}:BK{black}").board)
        for red, black in itertools.permutations(range(1, 33), 2)
    )
    assert values == {100: 230, 0: 654, -100: 108}


def test_the_longest_wins():
    plies, first, longest = load_tables(), 1 + 32 * 4, {}
    for pieces, placings in ((2, 496), (3, 4960), (4, 35960)):
        by_kinds = plies[first : first + placings * 4**pieces].reshape(placings, -1)
        first += by_kinds.size
        for kinds, column in enumerate(by_kinds.T):
            theirs = (kinds & 0b10101010).bit_count()
            sides = max(theirs, pieces - theirs), min(theirs, pieces - theirs)
            wins = column[(column % 2 == 1) & (column != DRAW)]
            longest[sides] = max(longest.get(sides, 0), wins.max(initial=0))
    assert [longest[sides] for sides in ((1, 1), (2, 1), (2, 2), (3, 1))] == [13, 61, 109, 59]


def test_first_position(player):
    assert player.analyze(Game(FIRST_POSITION)).moves[0][1:] == (100, 61)
    assert player.analyze(Game("B" + FIRST_POSITION[1:])).value == 0


@given(open_games(most=2))
def test_a_win_is_won_in_the_stated_plies_against_the_best_defence(player, game):
    _, value, plies = player.analyze(game).moves[0]
    winner = {100: game.turn, -100: "red" if game.turn == "black" else "black", 0: None}[value]
    while not game.outcome():
        game.push(player.choose(game, depth=1))
    assert game.outcome().winner == winner
    assert winner is None or len(game.moves) == plies


def test_a_move_that_allows_a_third_repetition_is_no_win(player):
    game = game_after("9-5 21-25 5-9 25-21 9-5 21-25", "B:WK21:BK9,K12")
    values = {str(each.move): each[1:] for each in player.analyze(game).moves}
    assert values["5-9"] == (0, None)
    assert values["5-1"] == values["12-16"] == (100, 13)


def dawdle(game, chance, plies, shuffling):
    """Kings' moves that keep a board decided, with many repetitions or with none."""
    for _ in range(300 * plies):
        if game.quiet_plies == plies:
            break
        if game.moves and chance.random() < 0.1:  # out of a dead end
            game.pop()
        moves = game.legal_moves()
        back = [m for m in moves for past in game.moves[-2:-1] if m.path == past.path[::-1]]
        game.push(chance.choice(back if back and shuffling and chance.random() < 0.7 else moves))
        repeated = game.boards.count(game.board) > 1 + shuffling
        decided = true_value(load_tables(), game.board) and not game.outcome()
        if repeated or not (decided and game.quiet_plies):
            game.pop()
    return game


def wins_within(game, side, plies, tables):
    """By the rules alone. The tables only tell where no win is so near."""
    if outcome := game.outcome():
        return outcome.winner == side
    least = plies_to_end(tables, game.board)
    if least > plies or least % 2 != (game.turn == side):
        return False

    def after(move):
        game.push(move)
        won = wins_within(game, side, plies - 1, tables)
        game.pop()
        return won

    return (any if game.turn == side else all)(map(after, game.legal_moves()))


@pytest.mark.parametrize("seed", range(40))
def test_the_stated_result_is_reached_whatever_came_before(player, seed):
    fen = ["B:WK21:BK9,K12", FIRST_POSITION, "B:WK32:BK1,K2,K3", "B:WK28:BK10,5"][seed % 4]
    shuffling = seed % 8 < 4
    game = dawdle(Game(fen), random.Random(seed), 12 if shuffling else 38 + seed, shuffling)
    _, value, plies = player.analyze(game).moves[0]
    winner, first = {100: game.turn, -100: other(game.turn), 0: None}[value], len(game.moves)
    if winner and plies < 12:
        assert wins_within(game, winner, plies, load_tables())
        assert not wins_within(game, winner, plies - 1, load_tables())
    while not game.outcome():
        game.push(player.choose(game, depth=1))
    assert game.outcome().winner == winner
    assert winner is None or len(game.moves) - first == plies


def test_a_win_that_the_forty_move_rule_cuts_short_is_a_draw(player):
    game = dawdle(Game("B:WK32:BK1,K2"), random.Random(1), 78, shuffling=False)
    assert game.quiet_plies == 78
    assert abs(player.analyze(Game(game.fen())).value) == 100
    assert player.analyze(game).value == 0


def test_a_search_with_no_tables_sees_that_repetition_too():
    searching, game = Player(load_model("six"), seed=0), Game("B:WK21:BK9,K12")
    for move in ("9-5", "21-25", "5-9", "25-21", "9-5", "21-25"):
        searching.analyze(game, nodes=300_000)
        game.push(move)
    values = {str(each.move): each.value for each in searching.analyze(game, nodes=300_000).moves}
    assert (values["5-9"], values["5-1"]) == (0, 100)


def test_damaged_tables_are_built_again(tmp_path):
    load_tables()
    good = cache_dir() / f"endgames-4-v{FORMAT_VERSION}.zlib"
    damaged = bytearray(good.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (tmp_path / good.name).write_bytes(damaged)
    code = "from learner.endgames.store import load_tables; load_tables()"
    subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "CHECKERS_CACHE": str(tmp_path)},
        check=True,
    )
    assert (tmp_path / good.name).read_bytes() == good.read_bytes()
