"""The endgame tables: building six pieces from nothing, and then playing with them."""

import csv
import json
import os
import resource
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.harness import ROOT, SHARED, Row, command, peak_megabytes, seconds
from checkers import Game, read_pdn
from checkers.files import cache_dir
from checkers.pieces import other
from learner import Player, load_model
from learner.endgames.ending import Ending

CAKE_SECONDS = 540  # Cake's builder, on the same kind of machine
COUNTS = {
    "5v1": [233_999_916, 0, 12],
    "4v2": [586_694_986, 370_770, 74_090],
    "3v3": [327_808_875 - 62, 395_040_019 + 124, 60_957_234 - 62],  # by the 40-move rule
    "2v4": [6_257_828, 27_052_602, 553_829_416],
    "1v5": [30_739, 79_152, 233_890_037],
}
RESULTS = {"win": 100, "draw": 0, "loss": -100}
ALL_KINGS = ["B:WK28,K32:BK1,K2,K3,K4", "B:WK28,K29,K32:BK1,K2,K3", "B:WK28:BK1,K2,K3,K4,K5"]


def measure() -> Iterator[Row]:
    usual = cache_dir()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["CHECKERS_CACHE"] = cache
        try:
            yield from _building(Path(cache))
            for job in _known_endings, _real_endings, _worst_endings:
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    yield from pool.submit(job).result()
        finally:
            os.environ["CHECKERS_CACHE"] = str(usual)


def _building(cache: Path) -> Iterator[Row]:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    counts = json.loads(command("tables", "--json"))["counts"]
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    right = sum(counts[name] == known for name, known in COUNTS.items())
    yield Row("Counts of six pieces that are right", f"{right} of 5", "all", right == 5)
    result = f"{busy:.0f} s, {busy / CAKE_SECONDS:.2f} times Cake's"
    yield Row("Building: processor time", result, "0.5 times", busy <= CAKE_SECONDS / 2)
    yield Row(
        "Building: time", f"{wall:.0f} s, on {busy / wall:.2f} cores", "1.8", busy / wall > 1.8
    )
    memory = after.ru_maxrss / 1024
    yield Row("Building: peak memory", f"{memory:.0f} MB", "1,500 MB", memory < 1500)
    size = sum(path.stat().st_size for path in cache.glob("tables*/*")) / 1e6
    yield Row("On disk", f"{size:.0f} MB", "130 MB", size <= 130)


def _known_endings() -> list[Row]:
    text = (ROOT / "tests" / "data" / "endings.tsv").read_text()
    rows, player = list(csv.DictReader(text.splitlines(), delimiter="\t")), _player()
    right = kept = 0
    for row in rows:
        game, value = Game(row["fen"]), RESULTS[row["value"]]
        found, side = player.analyze(game), game.turn
        known = game.legal_moves() if value < 0 else map(game.parse_move, row["moves"].split())
        keeping = {each.move for each in found.moves if each.value == found.value}
        right += (found.value, keeping) == (value, set(known))
        while not (outcome := game.outcome()):
            game.push(player.choose(game))
        kept += outcome.winner == {100: side, 0: None, -100: other(side)}[value]
    return [
        Row(f"Known endings {what}", f"{count} of {len(rows)}", "all", count == len(rows))
        for what, count in (("with the right value and moves", right), ("played to it", kept))
    ]


def _real_endings() -> list[Row]:
    games = [
        record.game.rewound(ply)
        for name in ("tinsley", "tricks", "beginner")
        for record in read_pdn(SHARED / "pdn" / f"{name}.pdn")
        for ply, board in enumerate(record.game.boards)
        if (board[0] | board[1]).bit_count() == 6
    ]
    player = _player()
    slow = np.percentile([_time(player, game) for game in games if game.legal_moves()], 99)
    player.choose(Game(), seconds=2)
    memory = peak_megabytes()
    label = f"Analysing {len(games)} six-piece positions from real games, 99th percentile"
    return [
        Row(label, f"{slow:.3f} s", "0.2 s", slow <= 0.2),
        Row("Peak memory in play", f"{memory:.0f} MB", "600 MB", memory < 600),
    ]


def _worst_endings() -> list[Row]:
    """Six kings, if the search proved nothing and their group had to be solved as well."""
    player = _player()
    times = [
        _time(player, game) + seconds(Ending(game).refine, repeats=1)
        for game in map(Game, ALL_KINGS)
    ]
    memory = peak_megabytes()
    return [
        Row("Analysing six kings, at worst", f"{max(times):.1f} s", "3 s", max(times) <= 3),
        Row("Peak memory then", f"{memory:.0f} MB", "600 MB", memory < 600),
    ]


def _player() -> Player:
    return Player(load_model("patterns"), seed=0)


def _time(player: Player, game: Game) -> float:
    player.forget(seed=0)
    start = time.perf_counter()
    player.analyze(game)
    return time.perf_counter() - start
