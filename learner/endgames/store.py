"""The tables' files: one for each part. Those of up to five pieces are shipped, and the rest are
built into the cache."""

import threading
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from checkers.checks import check_number
from checkers.files import assets_dir, atomic_write, cache_dir
from checkers.machine import usable_cores
from learner.endgames.build import PartBuilder
from learner.endgames.index import MOST_PIECES, PARTS, Part
from learner.endgames.tables import KINDS, Stored, Tables, fill

FORMAT_VERSION = 3
SHIPPED_PIECES = 5
PARTS_AT_ONCE = 2  # one keeps the cores busy while the other waits for its last group

_LAST_PARTS = {part.pieces: part for part in PARTS}
_in_memory: list[Part] = []
_loading = threading.Lock()


class DamagedTablesError(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or missing, so smaller endgame tables are used. "
            "`checkers tables` builds it again."
        )


def load_tables(most: int = MOST_PIECES) -> Tables:
    """The largest that are present. A damaged file is never used, and gets a warning."""
    try:
        check_tables(most)
    except DamagedTablesError as error:
        warnings.warn(str(error), stacklevel=1)
    return Tables(max((n for n in range(2, most + 1) if _LAST_PARTS[n] in _in_memory), default=0))


def check_tables(most: int = MOST_PIECES) -> None:
    """Read all that have been built, or raise a DamagedTablesError."""
    whole = most <= SHIPPED_PIECES or _path(_LAST_PARTS[most]).exists()
    _load_up_to(_LAST_PARTS[most if whole else SHIPPED_PIECES])


def build_tables(
    pieces: int = MOST_PIECES,
    on_progress: Callable[[float], object] = lambda _: None,
    stop: threading.Event | None = None,
) -> dict[str, list[int]]:
    """Build the parts that are missing or damaged. `stop` raises an InterruptedError.

    Returns the wins, draws and losses of the side to move, by each side's pieces, as in "3v2".
    """
    check_number("the number of pieces", pieces, 2, MOST_PIECES, whole=True)
    parts = [part for part in PARTS if part.pieces <= pieces]
    done: dict[Part, int] = {}  # cells
    counts: dict[str, Any] = defaultdict(int)

    def provide(part: Part) -> Stored:
        try:
            stored = _read(part)
        except DamagedTablesError:
            builder, done[part] = PartBuilder(part, pool), 0
            for cells in builder.solve():
                if stop and stop.is_set():
                    raise InterruptedError(
                        "stopped. What is built is kept, and a new build goes on"
                    ) from None
                done[part] = min(done[part] + cells, len(part.cells))
                on_progress(sum(done.copy().values()) / parts[-1].cells.stop)
            _write(part, stored := builder.pack())
        done[part] = len(part.cells)
        return stored

    with (
        _building(),
        ThreadPoolExecutor(usable_cores()) as pool,
        ThreadPoolExecutor(PARTS_AT_ONCE) as drivers,
    ):
        for _, group in groupby(parts, lambda part: (part.pieces, part.men)):
            alike = list(group)  # none leads to another
            for part, stored in zip(alike, drivers.map(provide, alike), strict=True):
                for sides, tally in zip(
                    part.matrices, stored["counts"].reshape(-1, 3), strict=True
                ):
                    counts["v".join(str(sum(side)) for side in sides)] += tally
            _load_up_to(alike[-1])
    return {name: tally.tolist() for name, tally in counts.items()}


def share_built() -> float:
    """Of the parts that are not shipped."""
    sizes = {part: len(part.cells) for part in PARTS if part.pieces > SHIPPED_PIECES}
    return sum(size for part, size in sizes.items() if _path(part).exists()) / sum(sizes.values())


@contextmanager
def _building() -> Iterator[None]:
    from filelock import FileLock, Timeout  # slow to import, and reading does not need it

    folder = _path(PARTS[-1]).parent
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0):
            for draft in folder.glob(".*.tmp"):  # left by a kill
                draft.unlink()
            yield
    except Timeout:
        raise ValueError("another window or command is building the tables") from None


def _load_up_to(last: Part) -> None:
    with _loading:
        for part in PARTS[len(_in_memory) : PARTS.index(last) + 1]:
            fill(part, _read(part))
            _in_memory.append(part)


def _path(part: Part) -> Path:
    home = assets_dir() if part.pieces <= SHIPPED_PIECES else cache_dir()
    return home / f"tables-v{FORMAT_VERSION}" / f"{part.name}.zip"


def _read(part: Part) -> Stored:
    try:
        with zipfile.ZipFile(_path(part)) as file:  # which checks each member's checksum
            return {
                name: np.frombuffer(file.read(f"{part.name}.{name}"), kind)
                for name, kind in KINDS.items()
            }
    except Exception as error:  # damage can make it raise anything
        raise DamagedTablesError(_path(part)) from error


def _write(part: Part, stored: Stored) -> None:
    # The large ones are not packed further, as that would slow every launch.
    packing = zipfile.ZIP_DEFLATED if part.pieces <= SHIPPED_PIECES else zipfile.ZIP_STORED
    with atomic_write(_path(part)) as target, zipfile.ZipFile(target, "w") as file:
        for name, kind in KINDS.items():
            member = zipfile.ZipInfo(f"{part.name}.{name}")  # with no date, so that it repeats
            file.writestr(member, np.asarray(stored.get(name, []), kind).tobytes(), packing, 9)
