import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkers import Game
from checkers.app.weights.words import caveat, why_chosen
from checkers.bitboard import to_board, to_position
from checkers.fen import format_fen
from checkers.pieces import SQUARES, Position, other
from checkers.rules import is_quiet
from learner import Model, Player, Settings, load_model
from learner.explanation import explain, options
from learner.explanation.pictures import LEAST_SEEN, quiet_boards, study
from learner.model import material_model, untrained
from learner.truth import BOARDS_EACH, compare_with_truth
from learner.value.patterns import layout

BY_HAND = Model([1, 16, -16, 4, -4, -3, 14])
FORK = "B:WK18,21,25,28,30:B4,5,9,K26"


@pytest.fixture(scope="module")
def patterns():
    return load_model("patterns")


@st.composite
def games(draw):
    game, chance = Game(), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 90))):
        if not game.outcome():
            game.push(chance.choice(game.legal_moves()))
    return game


six_models = st.lists(st.integers(-400, 400), min_size=7, max_size=7).map(
    lambda quarters: Model(np.array(quarters) / 4)
)


def window_squares(window, side):
    return (
        explain(untrained(Settings.of("patterns")), Game(f"{side[0]}:W21:B1".replace("r", "W")))
        .terms[window]
        .squares
    )


def taken_by(position, side):
    game = Game(format_fen(position._replace(turn=side)))
    return {square for move in game.legal_moves() for square in move.captured}


@given(six_models, games())
def test_terms_add_up_and_name_the_pieces_that_they_count(model, game):
    seen, position = explain(model, game), game.position()
    sides = game.turn, other(game.turn)
    pieces = [{at for at, piece in position.pieces.items() if piece.side == s} for s in sides]
    kings = [{at for at in some if position.pieces[at].king} for some in pieces]
    if not game.outcome():
        threatened = [taken_by(position, other(side)) for side in sides]
        assert [set(term.squares) for term in seen.terms[1:]] == pieces + kings + threatened
        assert seen.score == pytest.approx(model.value(game))
    assert [term.x for term in seen.terms[1:]] == [len(term.squares) for term in seen.terms[1:]]


@settings(max_examples=40)
@given(six_models, games())
def test_the_first_option_is_the_move_that_the_player_makes(model, game):
    found = options(model, game)
    if game.outcome():
        assert found == []
    else:
        assert {each.move for each in found} == set(game.legal_moves())
        best = [each.move for each in found if each.ties_with(found[0])]
        assert Player(model).choose(game, depth=0) in best
        assert why_chosen(found)


def test_a_choice_worked_by_hand():
    found = options(BY_HAND, Game(FORK))
    # After 26-22 Red has 5 pieces to 4, a king each, and two threatened: 1 + 16 - 6 = 11.
    assert [(str(each.move), each.value) for each in found[:2]] == [("26-22", -11), ("26-31", -17)]
    assert why_chosen(found) == (
        "26-22 beats 26-31 by 6.00. It leaves Red pieces threatened at 2, not 0 (+6.00)."
    )
    assert f"beats {found[-1].move} by" in why_chosen(found, found[-1])


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        (None, "All 7 moves are worth the same"),
        ("B:W18,30:B14,K1", "14x23 is the only legal move: a capture must be made"),
        ("B:W29:BK1,K2,K3,K4,K18,K21,K25", "18-22 wins. A proven win outranks every estimate"),
        ("B:W29:B", "The game is over"),
        ("B:W22:B1,14", "2 moves tie for best"),
    ],
)
def test_each_kind_of_choice_has_its_reason(fen, words):
    assert words in why_chosen(options(BY_HAND, Game(fen)))


def test_a_final_board_has_its_exact_value_and_says_so():
    seen = explain(BY_HAND, Game("B:W:B1,2,K3"))
    assert [term.x for term in seen.terms[1:]] == [3, 0, 1, 0, 0, 0]
    assert (seen.value, seen.score) == (100, 53)
    assert "exact" in caveat(BY_HAND, seen)


@settings(max_examples=15)
@given(games())
def test_windows_add_up_to_the_value_as_the_screen_says(patterns, game):
    seen, found = explain(patterns, game), options(patterns, game)
    if not game.outcome():
        assert 100 * math.tanh(seen.score / 100) == pytest.approx(seen.value, abs=1e-3)
        assert ("capture is pending" in caveat(patterns, seen)) == bool(found[0].move.captured)
    assert why_chosen(found)


def test_the_windows_cover_the_board_and_turn_with_it():
    assert window_squares(0, "black") == (1, 2, 5, 6, 9, 10, 13, 14)
    assert window_squares(0, "red") == (19, 20, 23, 24, 27, 28, 31, 32)
    assert {at for window in range(9) for at in window_squares(window, "black")} == set(SQUARES)


def test_a_square_is_worth_what_is_lost_when_its_man_is_taken_off(patterns):
    losses = []
    for board in quiet_boards(patterns, 50):
        position = to_position(board, "black")
        rest = Position("black", {at: p for at, p in position.pieces.items() if at != 3})
        if position.pieces.get(3) == ("black", False) and is_quiet(to_board(rest)):
            whole, less = (explain(patterns, Game(format_fen(p))).score for p in (position, rest))
            losses.append(whole - less)
    insight = study(patterns, games=50)
    assert insight.men[3] == (pytest.approx(np.mean(losses), abs=1e-3), len(losses))
    assert all(mean.points > 0 for mean in insight.men.values())
    assert not set(insight.men) & {29, 30, 31, 32}

    insight = study(patterns)  # few patterns are seen often enough in 50 games
    for worths in (insight.men, insight.kings):  # decided games would make some squares absurd
        points = [mean.points for mean in worths.values()]
        assert max(points) < 2 * min(points)
    added = [pattern.adds.points for pattern in insight.patterns]
    assert added == sorted(added, reverse=True)
    assert added[0] > 0 > added[-1]
    for pattern in insight.patterns:
        assert set(pattern.position.pieces) <= set(window_squares(pattern.window, "black"))
        assert pattern.position.pieces
        assert pattern.adds.seen >= LEAST_SEEN
    best, worst = insight.extremes(even=False).values()
    assert (best[0], worst[0]) == (insight.patterns[0], insight.patterns[-1])
    assert len({pattern.window for pattern in best}) == len(best) == 5
    assert all(p.is_even and p.window == 4 for p in insight.extremes(window=4)["worst"])
    assert study(patterns) == insight


def test_zero_weights_value_no_square():
    insight = study(untrained(Settings.of("patterns")), games=20)
    assert insight.men
    assert all(abs(mean.points) < 1e-3 for mean in insight.men.values())


def test_the_distance_from_the_truth():
    zero, counting = compare_with_truth(Model(np.zeros(7))), compare_with_truth(material_model())
    assert zero.error == counting.error_of_zero
    assert zero.error == pytest.approx(100 * math.sqrt(np.mean(zero.truth != 0)))
    assert counting.error < zero.error
    assert zero.share_right == 0 < 0.8 < counting.share_right
    assert [len(counting.having(n).truth) / BOARDS_EACH for n in range(2, 7)] == [1, 2, 3, 4, 0]
    lead = np.bitwise_count(counting.boards[:, 0]) - counting.pieces / 2
    assert counting.truth[lead >= 1].mean() > 90
    assert counting.truth[lead <= -1].mean() < -90


@pytest.mark.parametrize("window", range(layout.WINDOWS))
def test_a_window_adds_its_share_of_the_score(patterns, window):
    """The score is a square, so swelling a window's rows by 1% adds 2% of the window's share."""
    game, scores = Game(FORK), []
    for factor in (0.99, 1.01):
        weights = patterns.weights.copy()
        for first in (layout.PIECES, layout.KINGS):
            weights[first + window * layout.ARRANGEMENTS :][: layout.ARRANGEMENTS] *= factor
        scores.append(explain(Model(weights, patterns.settings), game).score)
    share = explain(patterns, game).terms[window].amount
    assert share == pytest.approx((scores[1] - scores[0]) / 0.04, abs=0.1)
