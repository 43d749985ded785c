import collections
import csv
import itertools
import random

import pytest
from hypothesis import given
from paths import DATA
from strategies import open_games

from checkers import Game
from checkers.game import game_after
from checkers.pieces import other
from learner import Player, load_model
from learner.endgames.index import PARTS
from learner.endgames.store import load_tables
from learner.endgames.tables import BYTE_END, END, rank_of, true_value
from learner.search import endings

ROWS = list(csv.DictReader((DATA / "endings.tsv").read_text().splitlines(), delimiter="\t"))
FIVES = [row for row in ROWS if len(Game(row["fen"]).position().pieces) == 5]
RESULTS = {"win": 100, "draw": 0, "loss": -100}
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
    ranks, longest = load_tables().cells["ranks"], {}
    for part in PARTS:
        if part.pieces <= 4:
            sides = tuple(sorted(map(sum, part.matrices[0]), reverse=True))
            stored = ranks[part.cells.start : part.cells.stop]
            plies = BYTE_END - stored[stored > 0].min()
            longest[sides] = max(longest.get(sides, 0), plies)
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
    least = END - abs(rank_of(tables.cells, game.board))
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


def test_five_pieces_have_their_known_values_and_moves(player):
    assert len(FIVES) > 50
    for row in FIVES:
        game, value = Game(row["fen"]), RESULTS[row["value"]]
        analysis = player.analyze(game)
        keeping = {each.move for each in analysis.moves if each.value == value}
        known = game.legal_moves() if value < 0 else map(game.parse_move, row["moves"].split())
        assert (analysis.value, keeping) == (value, set(known)), row
        assert analysis.exact == set(game.legal_moves())
        assert player.choose(game) in keeping


def result_of_play(player, game):
    side = game.turn
    while not game.outcome():
        game.push(player.choose(game, depth=1))
    return {side: 100, None: 0, other(side): -100}[game.outcome().winner]


@pytest.mark.parametrize("row", [row for row in FIVES if "plies" in row["note"]][:3], ids=str)
def test_the_longest_wins_of_five_pieces_are_won(player, row):
    assert result_of_play(player, Game(row["fen"])) == 100


@pytest.mark.parametrize("seed", range(16))
def test_a_search_and_the_solver_agree_on_five_pieces_with_a_past(player, seed, monkeypatch):
    fen = ["B:WK28,K32:B3,K10,K14", "B:W30,K32:BK1,K6,12"][seed % 2]
    shuffling = seed % 4 < 2
    game = dawdle(Game(fen), random.Random(seed), 12 if shuffling else 63 + seed, shuffling)
    searched = player.analyze(game)
    assert result_of_play(player, game.copy()) == searched.value
    monkeypatch.setattr(endings, "NODES_A_CELL", 0)
    solved = player.analyze(game)
    assert {each[:2] for each in solved.moves} == {each[:2] for each in searched.moves}
    for line in (*searched.lines.values(), *solved.lines.values()):
        after = game.copy()
        for move in line:
            after.push(move)


def test_three_kings_against_two_draw_when_the_count_has_run_too_far(player):
    fen = "B:WK28,K32:BK1,K2,K3"
    game = dawdle(Game(fen), random.Random(3), 77, shuffling=False)
    assert game.quiet_plies == 77
    assert abs(player.analyze(Game(game.fen())).value) == 100
    assert player.analyze(game).value == 0


def test_of_two_draws_it_takes_the_one_that_is_harder_to_answer(player):
    def share_that_loses(game, move):
        game = game.copy()
        game.push(move)
        replies = player.analyze(game).moves
        return sum(reply.value < 0 for reply in replies) / len(replies)

    differing = 0
    for game in (Game(row["fen"]) for row in FIVES if row["value"] == "draw"):
        draws = [each.move for each in player.analyze(game).moves if each.value == 0]
        shares = {move: share_that_loses(game, move) for move in draws}
        assert shares[player.choose(game)] == max(shares.values())
        differing += len(set(shares.values())) > 1
    assert differing >= 3


def test_a_mans_move_that_blocks_wins_at_once(player):
    assert player.analyze(Game("B:W29:BK1,K2,18,25")).moves[0][1:] == (100, 1)
