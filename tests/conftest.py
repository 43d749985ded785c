import gc
import os
import random

import pytest
from hypothesis import settings

from checkers.app.window.memory import give_back_large_blocks
from checkers.files import cache_dir
from learner.model import offered_features

# Not the user's own cache, whose six-piece tables would change what searches find.
os.environ["CHECKERS_CACHE"] = str(
    cache_dir() / "tests" if cache_dir().name != "tests" else cache_dir()
)
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
give_back_large_blocks()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test sees or touches the user's own models, games and settings."""
    monkeypatch.setenv("CHECKERS_DATA", str(tmp_path / "data"))
    yield tmp_path / "data"
    offered_features.clear()


@pytest.fixture
def forty_quiet_moves():
    """A game in which kings have wandered for 80 plies, with no capture and no repetition."""
    from checkers import Game

    game, chance = Game("B:WK29,K30,K31:BK1,K2,K3,K4"), random.Random(0)
    while len(game.moves) < 80:
        game.push(chance.choice(game.legal_moves()))
        if any(move.captured for move in game.legal_moves()) or game.boards.count(game.board) > 1:
            game.pop()
    return game


@pytest.fixture(autouse=True, scope="module")
def no_garbage():
    """Caught errors hold large arrays, in cycles that Python seldom looks for."""
    yield
    gc.unfreeze()  # a window freezes what it has loaded, itself included
    gc.collect()
    gc.freeze()
