"""How long the commands keep a user waiting, from launch to exit."""

import tempfile
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Row, command, seconds

WAITS = {"--help": 0.3, "weights six": 0.7, "analyze --depth 6": 1.5}
FIRST_RUNS = ("train", "analyze --depth 6")
MATCHES = ("six material --depth 4 --games 1000", "patterns six --ms 10 --games 40")


def measure() -> Iterator[Row]:
    for line, target in WAITS.items():
        command(*line.split())  # fills the caches
        wait = seconds(partial(command, *line.split()), repeats=5)
        yield Row(f"`{line}`", f"{wait:.2f} s", f"{target} s", wait <= target)
    for line in FIRST_RUNS:
        with tempfile.TemporaryDirectory() as folder:
            run = partial(command, *line.split(), CHECKERS_CACHE=folder, CHECKERS_DATA=folder)
            first, later = seconds(run, repeats=1), seconds(run)
        result = f"{first / later:.1f} times a later run ({first:.1f} s, {later:.1f} s)"
        yield Row(f"`{line}` with an empty cache", result, "4 times", first <= 4 * later)
    for line in MATCHES:
        match = partial(command, "match", *line.split())
        match("--games", 2)  # fills the caches
        one, two = (seconds(partial(match, "--threads", count), repeats=2) for count in (1, 2))
        result = f"{one / two:.2f} times one core ({one:.1f} s, {two:.1f} s)"
        yield Row(f"`match {line}` on two cores", result, "1.7 times", one / two >= 1.7)
