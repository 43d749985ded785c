"""Reading and checking a real collection, and one ten times its size."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import ROOT, Row, seconds
from checkers import Game
from checkers.pdn import Record, append_games, read_pdn

TINSLEY = ROOT.parent / "shared" / "data" / "pdn" / "tinsley.pdn"


def measure() -> Iterator[Row]:
    if not TINSLEY.exists():
        yield Row("Reading tinsley.pdn", "skipped: the file is not part of the project")
        return
    games = len(read_pdn(TINSLEY))
    once = seconds(lambda: read_pdn(TINSLEY))
    yield Row(
        f"Reading and checking tinsley.pdn ({games} games)", f"{once:.2f} s", "0.5 s", once <= 0.5
    )
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.pdn"
        large.write_bytes(10 * (TINSLEY.read_bytes() + b"\n"))
        ratio = seconds(lambda: read_pdn(large)) / once
        yield Row("Ten times the games", f"{ratio:.1f} times as long", "12 times", ratio <= 12)
        saving = seconds(lambda: append_games(large, [Record.from_game(Game())]))
        yield Row(f"Adding a game to a file of {10 * games:,}", f"{saving:.2f} s")
