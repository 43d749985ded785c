"""What the benchmarks share: a row of the report, and ways to time things."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"  # other people's games and problems


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs, since noise only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def command(*arguments: object, **variables: str) -> str:
    """Run the program as a user does, and return what it prints."""
    line = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
    return subprocess.run(
        line, check=True, capture_output=True, env=os.environ | variables, encoding="utf-8"
    ).stdout


def beside(
    measure: str, ours: Callable[[], int], peer: str, theirs: Callable[[], int], target: float
) -> Row:
    """Compare two jobs that return how much they did. They take turns, to share any noise."""
    rates: tuple[list[float], list[float]] = [], []
    for _ in range(3):
        for job, found in zip((ours, theirs), rates, strict=True):
            start = time.perf_counter()
            found.append(job() / (time.perf_counter() - start))
    our_rate, their_rate = map(max, rates)
    ratio = our_rate / their_rate
    result = f"{our_rate:,.0f}: {ratio:,.1f} times {peer}"
    return Row(measure, result, f"{target:g} times", ratio >= target)


def peak_megabytes() -> float:
    """This process's peak memory, on Linux. `getrusage` would count its parent's too."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
