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
from learner import Player, load_model
from learner.endgames import DRAW, load_tables, plies_to_end, plies_to_progress, true_value

FIRST_POSITION = "W:WK19,K23:B12,K28"


@pytest.fixture(scope="module")
def player():
    return Player(load_model("patterns"), seed=0)


def test_king_against_king():
    values = collections.Counter(
        true_value(load_tables(), Game(f"B:WK{red}:BK{black}").board, 0)
        for red, black in itertools.permutations(range(1, 33), 2)
    )
    assert values == {100: 230, 0: 654, -100: 108}


def test_the_longest_wins():
    plies, first, longest = load_tables() & 255, 1 + 32 * 4, {}
    for pieces, placings in ((2, 496), (3, 4960), (4, 35960)):
        by_kinds = plies[first : first + placings * 4**pieces].reshape(placings, -1)
        first += by_kinds.size
        for kinds, column in enumerate(by_kinds.T):
            theirs = (kinds & 0b10101010).bit_count()
            sides = max(theirs, pieces - theirs), min(theirs, pieces - theirs)
            wins = column[(column % 2 == 1) & (column != DRAW)]
            longest[sides] = max(longest.get(sides, 0), wins.max(initial=0))
    assert [longest[sides] for sides in ((1, 1), (2, 1), (2, 2), (3, 1))] == [13, 61, 109, 59]


def test_no_win_needs_more_than_forty_moves_between_captures_and_man_moves():
    """So the 40-move rule never changes a result after progress, as the solver assumes."""
    tables = load_tables()
    assert (tables >> 8)[tables & 255 != DRAW].max() < 80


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


def test_a_win_that_the_forty_move_rule_cuts_short_is_a_draw():
    tables, board = load_tables(), Game("B:WK32:BK1,K2").board
    slack = 80 - plies_to_progress(tables, board)
    assert plies_to_end(tables, board, slack) % 2 == 1
    assert plies_to_end(tables, board, slack + 1) == DRAW


@pytest.mark.parametrize("seed", range(8))
def test_a_win_is_still_won_with_the_count_nearly_run_out(player, seed):
    tables, game, chance = load_tables(), Game(FIRST_POSITION), random.Random(seed)
    for _ in range(3000):  # dawdle, for as long as it stays a win
        game.push(chance.choice(game.legal_moves()))
        value = true_value(tables, game.board, game.quiet_plies)
        still_won = value == (100 if game.turn == "red" else -100)
        if not (still_won and game.quiet_plies) or game.boards.count(game.board) > 1:
            game.pop()
    while not game.outcome():
        game.push(player.choose(game, depth=1))
    assert game.outcome().winner == "red"


def test_damaged_tables_are_built_again(tmp_path):
    load_tables()
    good = cache_dir() / "endgames-4.zlib"
    damaged = bytearray(good.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (tmp_path / good.name).write_bytes(damaged)
    code = "from learner.endgames import load_tables; load_tables()"
    subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "CHECKERS_CACHE": str(tmp_path)},
        check=True,
    )
    assert (tmp_path / good.name).read_bytes() == good.read_bytes()
