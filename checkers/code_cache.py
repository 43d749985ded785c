"""The folder of compiled code. Numba misses a change to a callee or a constant in another file,
and would run stale code. So the folder is named after all the source that a kernel could use."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from checkers.files import cache_dir

ROOT = Path(__file__).parent.parent  # the folder that holds both packages
MOST_FOLDERS, MOST_IDLE_SECONDS = 4, 7 * 86_400  # another installation may still want its own


@cache
def code_folder() -> Path:
    sources = [*ROOT.glob("checkers/*.py"), *ROOT.glob("learner/**/*.py")]
    numba = find_spec("numba")  # not imported: the first frame must not wait for it
    installed = numba and numba.origin and Path(numba.origin).stat().st_mtime_ns
    digest = hashlib.sha256(f"{sys.version} {installed} {os.getenv('NUMBA_BOUNDSCHECK')}".encode())
    for path in sorted(sources):
        digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    folder = cache_dir() / "kernels" / digest.hexdigest()[:16]
    with suppress(OSError):  # with no folder to write to, every launch compiles
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        _clear_away(folder.parent)
    return folder


def _clear_away(kernels: Path) -> None:
    idle = sorted((time.time() - path.stat().st_mtime, path) for path in kernels.iterdir())
    for place, (seconds, path) in enumerate(idle):
        if place >= MOST_FOLDERS or seconds > MOST_IDLE_SECONDS:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
