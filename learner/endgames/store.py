"""The tables' file, in the cache."""

import threading
import zlib
from contextlib import suppress
from functools import cache

import numpy as np

from checkers.files import atomic_write, cache_dir
from learner.endgames.index import PIECES, SIZE, Tables
from learner.endgames.solver import solve

FORMAT_VERSION = 2

_loading = threading.Lock()


def load_tables() -> Tables:
    """The tables, from the cache. If they are absent or damaged there, they are built first."""
    with _loading:
        return _load_or_build()


@cache
def _load_or_build() -> Tables:
    path = cache_dir() / f"endgames-{PIECES}-v{FORMAT_VERSION}.zlib"
    with suppress(OSError, ValueError, zlib.error):  # zlib has a checksum
        return np.frombuffer(bytearray(zlib.decompress(path.read_bytes())), np.uint8).reshape(SIZE)
    tables = solve()
    with suppress(OSError), atomic_write(path) as file:  # with no room, build again next time
        for older in path.parent.glob("endgames-*.zlib"):
            older.unlink()
        file.write(zlib.compress(tables.tobytes(), 1))
    return tables
