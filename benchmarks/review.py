"""Review: how long it takes, and whether a far longer search bears its marks out."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import Row
from checkers import Game
from checkers.ballots import ballots
from learner import Player, load_model
from learner.coach.review import review_game
from learner.levels import LEVELS

PLIES, MARKS, LONG_SEARCH = 60, 200, 30_000_000
WHOLLY_CHECKED = 20  # games in which the long search looks at every move, and not only marked ones


def measure() -> Iterator[Row]:
    model = load_model("patterns")
    graphs, wholes, to_check = [], [], []

    def true_loss(game: Game, ply: int) -> float:
        move, before = game.moves[ply], game.rewound(ply)
        if len(before.legal_moves()) == 1:
            return 0.0
        found = Player(model, seed=1).analyze(before, nodes=LONG_SEARCH, only=move)
        return found.value - found.value_of(move)

    for number, game in enumerate(club_games(Player(model, seed=0))):
        start, times = time.perf_counter(), []
        for verdicts in review_game(model, game):
            times += [time.perf_counter() - start] * (len(verdicts) == PLIES)
        graphs.append(times[0])
        wholes.append(times[-1])
        for ply, verdict in enumerate(verdicts[3:], 3):
            if number < WHOLLY_CHECKED or verdict.mark in ("?", "??"):
                to_check.append((game, ply, verdict.mark, number))
        if sum(mark in ("?", "??") for _, _, mark, _ in to_check) >= MARKS:
            break
    for label, times, most in ("The graph", graphs, 2), ("All marks", wholes, 10):
        result = f"{sum(times) / len(times):.1f} s, and at most {max(times):.1f} s"
        label += f", in {len(times)} games of {PLIES} plies"
        yield Row(label, result, f"{most} s", max(times) <= most)

    games, plies, marks, numbers = zip(*to_check, strict=True)
    with ThreadPoolExecutor(2) as pool:
        checked = list(zip(marks, pool.map(true_loss, games, plies), numbers, strict=True))
    blamed = [loss >= 15 for mark, loss, _ in checked if mark in ("?", "??")]
    found = [mark for mark, loss, number in checked if loss >= 45 and number < WHOLLY_CHECKED]
    hits = sum(mark in ("?", "??") for mark in found)
    label = "Moves marked ? or ?? that lose 15 points under the long search"
    yield Row(label, f"{sum(blamed)} of {len(blamed)}", "97%", sum(blamed) >= 0.97 * len(blamed))
    result = f"{hits} of {len(found)}, {found.count('??')} of them as ??"
    yield Row("Its own ?? that are marked ? or ??", result, "90%", hits >= 0.9 * len(found))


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
