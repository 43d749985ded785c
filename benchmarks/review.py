"""Review: how long it takes, and whether a far longer search bears its marks out."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import Row
from checkers import Game
from checkers.ballots import ballots
from learner import Player, load_model
from learner.levels import LEVELS
from learner.search.review import review_game

PLIES, MARKS, LONG_SEARCH = 60, 200, 30_000_000
WHOLLY_CHECKED = 4  # games in which the long search looks at every move, and not only marked ones


def measure() -> Iterator[Row]:
    model = load_model("patterns")
    graphs, wholes, checked = [], [], []

    def true_loss(game: Game, ply: int) -> float:
        move, before = game.moves[ply], game.rewound(ply)
        if len(before.legal_moves()) == 1:
            return 0.0
        found = Player(model, seed=1).analyze(before, nodes=LONG_SEARCH, only=move)
        return found.value - next(each.value for each in found.moves if each.move == move)

    for number, game in enumerate(club_games(Player(model, seed=0))):
        start, times = time.perf_counter(), []
        for verdicts in review_game(model, game):
            times += [time.perf_counter() - start] * (len(verdicts) == PLIES)
        graphs.append(times[0])
        wholes.append(times[-1])
        marks = {ply: each.mark for ply, each in enumerate(verdicts)}
        plies = [p for p in range(3, PLIES) if number < WHOLLY_CHECKED or marks[p] in ("?", "??")]
        with ThreadPoolExecutor(2) as pool:
            losses = pool.map(true_loss, [game] * len(plies), plies)
        checked += zip(map(marks.get, plies), losses, [number] * len(plies), strict=True)
        blamed = [loss >= 15 for mark, loss, _ in checked if mark in ("?", "??")]
        if len(blamed) >= MARKS:
            break
    found = [mark for mark, loss, number in checked if loss >= 45 and number < WHOLLY_CHECKED]
    hits = sum(mark in ("?", "??") for mark in found)
    label = "Moves marked ? or ?? that lose 15 points under the long search"
    yield Row(label, f"{sum(blamed)} of {len(blamed)}", "97%", sum(blamed) >= 0.97 * len(blamed))
    result = f"{hits} of {len(found)}, {found.count('??')} of them as ??"
    yield Row("Its own ?? that are marked ? or ??", result, "90%", hits >= 0.9 * len(found))
    for label, times, most in ("The graph", graphs, 2), ("All marks", wholes, 10):
        result = f"{sum(times) / len(times):.1f} s, and at most {max(times):.1f} s"
        yield Row(
            f"{label}, in {len(times)} games of {PLIES} plies",
            result,
            f"{most} s",
            max(times) <= most,
        )


def club_games(player: Player) -> Iterator[Game]:
    """Between levels 3 to 5, which make mistakes of every size."""
    chance = random.Random(0)
    while True:
        game, level = Game(), LEVELS[chance.randint(3, 5)]
        for move in chance.choice(ballots()).moves:
            game.push(move)
        while len(game.moves) < PLIES and not game.outcome():
            game.push(level.choose(player, game, chance))
        if len(game.moves) == PLIES:
            yield game
