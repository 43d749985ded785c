import csv
import itertools
import random

import draughts
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import DATA
from strategies import fens

from checkers import AmbiguousMoveError, Game, IllegalMoveError, InvalidMoveError, perft
from checkers.ballots import ballots
from checkers.game import game_after
from checkers.pieces import row_and_column
from checkers.rules import MAX_MOVES

with (DATA / "rule_cases.tsv").open() as file:
    RULE_CASES = list(csv.DictReader(file, delimiter="\t"))
LEAVES = [1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128]


@pytest.mark.parametrize(("depth", "leaves"), list(enumerate(LEAVES)))
def test_perft(depth, leaves):
    assert perft(Game(), depth) == leaves


@given(fens(), st.integers(1, 3))
def test_perft_counts_the_moves_that_can_be_played(fen, depth):
    def leaves(game, plies):
        total = 0
        for move in game.legal_moves():
            game.push(move)
            total += leaves(game, plies - 1) if plies > 1 else 1
            game.pop()
        return total

    assert perft(Game(fen), depth) == leaves(Game(fen), depth)


@pytest.mark.parametrize("case", RULE_CASES, ids=lambda case: case["rule"])
def test_rule_case(case):
    assert sorted(map(str, Game(case["fen"]).legal_moves())) == sorted(case["legal_moves"].split())


@pytest.mark.parametrize("seed", range(6))
def test_a_random_game_agrees_with_pydraughts(seed):
    chance, game, theirs = random.Random(seed), Game(), draughts.Board("english")
    while not game.outcome():
        their_moves = {tuple(move.steps_move): move for move in theirs.legal_moves()}
        assert {move.path for move in game.legal_moves()} == set(their_moves)
        move = chance.choice(game.legal_moves())
        game.push(move)
        theirs.push(their_moves[move.path])
        assert game.fen() == Game(theirs.fen).fen()


def test_every_ballot_reaches_its_position():
    assert len(ballots()) == 156
    for ballot in ballots():
        assert game_after(" ".join(ballot.moves)).fen() == ballot.fen


@given(fens())
def test_a_move_changes_only_its_squares_and_pop_undoes_it(fen):
    game = Game(fen)
    before = game.position()
    for move in game.legal_moves():
        game.push(str(move))
        changed = {*move.captured, move.path[0]}
        assert set(game.position().pieces) == set(before.pieces) - changed | {move.path[-1]}
        assert game.pop() == move
        assert game.position() == before


def test_the_longest_jump_takes_nine():
    game = Game("B:W6,7,8,14,15,16,22,23,24:BK4")
    longest = max(game.legal_moves(), key=lambda move: len(move.captured))
    game.push(longest)
    assert len(longest.captured) == 9
    assert game.outcome() == ("black", "no pieces")


def test_no_position_has_more_moves_than_there_is_room_for():
    """A jumping king keeps to one of four alike lattices, so four times the worst is a bound."""
    prey = [6, 7, 8, 14, 15, 16, 22, 23, 24]
    places = {square: row_and_column(square) for square in range(1, 33)}
    lattice = [s for s, (row, column) in places.items() if row % 2 == 0 and (row + column) % 4 == 3]
    most = 0
    for count in range(1, 9):
        for kings in itertools.combinations(lattice, count):
            for fewer in [prey, *itertools.combinations(prey, 8)]:
                fen = f"B:W{','.join(map(str, fewer))}:B{','.join(f'K{k}' for k in kings)}"
                most = max(most, len(Game(fen).legal_moves()))
    assert 12 <= most <= MAX_MOVES / 4


def test_the_third_repetition_is_a_draw_and_play_may_go_on():
    game = game_after("1-5 32-28 5-1 28-32 1-5 32-28 5-1", "B:WK32:BK1")
    assert game.outcome() is None
    game.push("28-32")
    assert game.outcome() == (None, "repetition")
    game.push("1-6")
    assert game.outcome() is None


def test_forty_moves_each_are_a_draw(forty_quiet_moves):
    assert forty_quiet_moves.outcome() == (None, "forty moves")
    forty_quiet_moves.pop()
    assert forty_quiet_moves.outcome() is None


def test_a_man_move_restarts_the_count():
    assert game_after("1-5 32-28", "B:WK32:BK1,4").quiet_plies == 2
    assert game_after("1-5 32-28 4-8", "B:WK32:BK1,4").quiet_plies == 0


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("W:W29:B22,25", ("black", "blocked")),
        ("B:W5:B", ("red", "no pieces")),
        ("W:W5:B", ("red", "no pieces")),
    ],
)
def test_wins(fen, outcome):
    assert Game(fen).outcome() == outcome


@pytest.mark.parametrize(
    ("fen", "move", "error", "reason"),
    [
        (None, "hello", InvalidMoveError, "not a move"),
        (None, "11-33", InvalidMoveError, "outside 1-32"),
        (None, None, InvalidMoveError, "not a move"),
        (None, "15-18", IllegalMoveError, "no piece on 15"),
        (None, "22-18", IllegalMoveError, "Black is to move"),
        (None, "1-5", IllegalMoveError, "occupied"),
        (None, "11-18", IllegalMoveError, "nothing to capture"),
        ("B:W32:B14", "14-10", IllegalMoveError, "backwards"),
        ("B:W18:B1,14", "1-5", IllegalMoveError, "must capture: 14x23"),
        ("W:W18:B7,15", "18x11", IllegalMoveError, "must be completed"),
        ("B:W6,7,14,15:B2", "2x18", AmbiguousMoveError, "2x9x18 or 2x11x18|2x11x18 or 2x9x18"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(fen, move, error, reason):
    game = Game(fen)
    with pytest.raises(error, match=reason):
        game.push(move)
    assert game.fen() == Game(fen).fen()


def test_a_move_from_an_earlier_position_is_refused():
    game = Game()
    stale = game.legal_moves()[0]
    game.push("11-15")
    with pytest.raises(IllegalMoveError):
        game.push(stale)


def test_a_copy_plays_on_alone():
    game = game_after("11-15")
    game.copy().push("22-18")
    assert list(map(str, game.moves)) == ["11-15"]


@pytest.mark.parametrize(
    "text",
    [
        "B:B9,K1,2:W22,21,K30",
        "b:w21-22,k30:bk1,2,9.",
        " B : W 21, 22, K 30 : B K1 2 9 . ",
        '[FEN "B:W21,22,K30:BK1,2,9."]',
        "B:W21,22,K30:BK1,2,9:H0:F1",
        "B:W30K 21 22:B2,9,1k",
        "B:W21,22,30 K:B1 K,2,9",
    ],
)
def test_fens_as_people_write_them(text):
    assert Game(text).fen() == "B:W21,22,K30:BK1,2,9"


def test_a_man_on_its_crowning_row_is_a_king():
    assert Game("B:W1:B32").fen() == "B:WK1:BK32"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B:W5:B5", "used twice"),
        ("B:W33:B1", "outside 1-32"),
        ("B:W32-21:B1", "backwards"),
        ("B:W20-32:B1", "13 pieces"),
        ("B:W:B", "empty"),
        ("W21,22:B1", "side to move"),
        ("B:W21:W22", "one list"),
        ("B:W2a:B1", "not a square"),
        ("B:W" + "1," * 600, "at most"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Game(text)


@given(fens(), st.integers(0, 60), st.text('BWK:,-. "0123456789]²\n', max_size=4))
def test_a_mangled_fen_is_read_or_refused(fen, place, noise):
    try:
        game = Game(fen[:place] + noise + fen[place:])
    except ValueError as error:
        assert "FEN" in str(error) or any(w in str(error) for w in ("square", "range", "pieces"))
    else:
        assert Game(game.fen()).position() == game.position()
