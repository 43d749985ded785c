import numpy as np
import pytest
from hypothesis import given
from pettingzoo.test import api_test, seed_test
from strategies import open_games

from checkers.env import env
from checkers.pieces import row_and_column


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_s_own_checks_pass():
    api_test(env(), num_cycles=300)
    seed_test(env)


def after(fen, actions):
    table = env()
    table.reset(options={"fen": fen})
    for action in actions:
        table.step(action)
    return table


def whole_moves(fen, actions=()):
    table = after(fen, actions)
    if table.game.moves:
        return table.game.moves
    allowed = np.flatnonzero(table.last()[0]["action_mask"])
    return [move for action in allowed for move in whole_moves(fen, (*actions, action))]


@given(open_games())
def test_the_mask_leads_to_every_legal_move_once(game):
    assert sorted(whole_moves(game.fen())) == sorted(game.legal_moves())


def test_a_capture_goes_jump_by_jump_and_the_winner_is_paid():
    table = after("W:W27:B15,23", [4 * (6 - 1) + 1])  # 27x18, which Red sees as 6x15
    planes = table.last()[0]["observation"]
    assert (table.agent_selection, planes.sum()) == ("player_1", 3)
    assert planes[row_and_column(15)].tolist() == [1, 0, 0, 0, 1]
    with pytest.raises(ValueError, match=r"action 0 is not legal: \[56\] are"):
        table.step(0)
    table.step(56)
    assert table.rewards == {"player_0": -1, "player_1": 1}
    assert all(table.terminations.values())
