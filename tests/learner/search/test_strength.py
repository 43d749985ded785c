"""These fail when the search changes. If it was meant to, measure it in a match and renew them."""

import pytest

from checkers import Game
from learner import Player, load_model, play_match
from learner.contestants import contestant

MIDDLE = "B:W18,19,21,23,24,26,29,30,31,32:B1,2,3,4,6,7,9,10,11,12"
KINGS = "W:WK3,K10,21,28,30:B5,12,K19,K23"


@pytest.mark.parametrize(
    ("name", "depth", "fen", "move", "nodes"),
    [
        ("six", 9, None, "10-14", 57_538),
        ("six", 9, MIDDLE, "10-15", 70_693),
        ("six", 9, KINGS, "21-17", 54_180),
        ("patterns", 15, None, "11-15", 143_125),
        ("patterns", 15, MIDDLE, "11-16", 152_890),
        ("patterns", 15, KINGS, "21-17", 73_712),
    ],
)
def test_the_search_looks_at_a_fixed_number_of_boards(name, depth, fen, move, nodes):
    player = Player(load_model(name), seed=0)
    assert (str(player.choose(Game(fen), depth=depth)), player.nodes) == (move, nodes)


def test_patterns_beat_the_six_with_a_tenth_of_the_search():
    players = contestant("patterns", nodes=1_000), contestant("six", nodes=10_000)
    assert play_match(*players, games=40).score >= 0.9


def test_patterns_gain_from_searching_further():
    players = contestant("patterns", nodes=10_000), contestant("patterns", nodes=500)
    assert play_match(*players, games=40).score >= 0.65
