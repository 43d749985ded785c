"""The memory and the model file of a very long run. This takes several minutes, and needs Unix."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import ROOT, Row, command

GAMES = 10_000_000
MOST_MEGABYTES = 400


def measure(games: int = GAMES) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "model.npz"
        command("train", "--games", 1, "--out", out)  # the compiler's memory is not training's
        (few, small), (many, large) = _train(games // 100, out), _train(games, out)
    counts = f"after {games // 100:,} and {games:,} games"
    flat = many < min(1.1 * few, MOST_MEGABYTES)
    yield Row(
        f"Peak memory {counts}", f"{few:.0f} and {many:.0f} MB", "Under 400 MB, and flat", flat
    )
    yield Row(
        f"The model file {counts}", f"{small:.0f} and {large:.0f} kB", "Bounded", large < 2 * small
    )


def _train(games: int, out: Path) -> tuple[float, float]:
    """The megabytes of memory that the command took, and the kilobytes of its model."""
    line = [sys.executable, ROOT / "main.py", "train", "--games", str(games), "--out", out]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, line)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), out.stat().st_size / 1e3
