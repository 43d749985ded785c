"""The levels of play."""

import random

import pytest

from checkers import Game
from learner import Player, load_model
from learner.arena import play_match
from learner.levels import LEVELS
from learner.value.files import shipped_models


@pytest.fixture(scope="module")
def model():
    return load_model(shipped_models()[0])


def at_level(number, model, seed=0, **options):
    player, dice = Player(model, seed=seed), random.Random(seed)
    return lambda game: LEVELS[number].choose(player, game, dice, seconds=0.01, **options)


@pytest.mark.parametrize("number", LEVELS)
def test_a_level_varies_from_its_last_game_even_with_the_same_luck(number, model):
    def opening(last_game):
        game, choose = Game(), at_level(number, model, last_game=last_game)
        sound = Player(model, seed=0)  # against blunders there may be only one good move
        while len(game.moves) < 16:
            game.push(choose(game) if game.turn == "red" else sound.choose(game, depth=4))
        return [str(move) for move in game.moves]

    first = opening([])
    assert opening(first) != first


@pytest.mark.parametrize("number", LEVELS)
def test_no_level_passes_up_a_win_in_one_for_the_sake_of_variety(number, model):
    choose = at_level(number, model, last_game=["18-22"])
    assert str(choose(Game("B:W29:BK1,K2,K3,K4,K18,K21,K25"))) == "18-22"


@pytest.mark.parametrize("number", [2, 3])
def test_a_level_outscores_the_one_below(number, model):
    assert play_match(at_level(number, model), at_level(number - 1, model), 20).score > 0.5


def test_a_beginner_overlooks_a_threat_but_walks_into_no_plain_capture(model):
    choose = at_level(1, model)
    assert "14-17" not in {str(choose(Game("B:W22,26,28,30,32:B1,2,3,4,14"))) for _ in range(60)}
    threatened = Game("B:W22,26,28,30,32:B1,2,3,4,17")
    assert {choose(threatened).path[0] == 17 for _ in range(60)} == {True, False}


@pytest.mark.parametrize(
    ("number", "fen", "wins"),
    [(1, "W:WK19,K23:B12,K28", False), (4, "B:WK28,K32:BK10,K14,K15", True)],
)
def test_skill_at_endings_goes_with_the_level(model, number, fen, wins):
    game, players = Game(fen), [at_level(number, model), Player(model, seed=0).choose]
    while not game.outcome():
        game.push(players[len(game.moves) % 2](game))
    assert (game.outcome().winner == game.first_turn) == wins
