"""What the benchmarks share: a row of the report, and ways to time things."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent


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


def command(*arguments: object) -> str:
    """Run the program as a user does, and return what it prints."""
    line = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
    return subprocess.run(line, check=True, capture_output=True, encoding="utf-8").stdout
