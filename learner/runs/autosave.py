"""Saving a run as it goes, without ever costing the user a model."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path

from checkers.files import atomic_write, check_writable, user_path
from learner.model import Model
from learner.runs.run import DivergedError, Run, Turn

SAVE_SECONDS = 30.0


class Autosave:
    """A listener. It saves between turns, so a saved model goes on just as the run would have."""

    def __init__(self, out: Path, tell: Callable[[str], object]) -> None:
        self.out, self._tell = out, tell
        self.saved_games: int | None = None
        self.replaced: Path | None = None  # where the model that `out` held is kept
        self._written: object = None
        self._next_save = time.monotonic() + SAVE_SECONDS
        self._saving = threading.Lock()

    def __call__(self, run: Run, _: Turn) -> None:
        if time.monotonic() >= self._next_save:
            self.save(run)

    def save(self, run: Run) -> Model:
        with self._saving:
            self._next_save = time.monotonic() + SAVE_SECONDS
            model = run.model()
            if self.out.is_file() and self.out.stat().st_size and self._stamp() != self._written:
                self.replaced = self._copy_aside("replaced")
                self._tell(f"The model that was in {self.out} is kept as {self.replaced}")
            model.save(self.out)
            self.saved_games, self._written = model.games, self._stamp()
        return model

    def withdraw(self) -> str:
        """After a divergence, leave `out` as it was found. Returns what became of the work."""
        with self._saving:
            if self.saved_games is None:
                return "Nothing was saved."
            aside = self._copy_aside(f"before-diverging-{self.saved_games}")
            if self.replaced:
                shutil.move(self.replaced, self.out.resolve())
            else:
                self.out.unlink()
            games, self.saved_games = self.saved_games, None
            return f"The model as it stood after game {games:,} is in {aside}"

    def _copy_aside(self, label: str) -> Path:
        endings = chain([""], (f"-{number}" for number in count(2)))
        names = (self.out.with_stem(f"{self.out.stem}-{label}{ending}") for ending in endings)
        aside = next(path for path in names if not path.exists())
        with atomic_write(aside) as file:
            file.write(self.out.read_bytes())
        shutil.copystat(self.out, aside)  # so that it is not taken for the user's latest
        return aside

    def _stamp(self) -> object:
        """It changes whenever a program writes the file."""
        status = self.out.stat()
        return status.st_ino, status.st_mtime_ns


@contextmanager
def saving(run: Run, out: str | Path | None) -> Iterator[None]:
    """Save the run as it goes, and however it ends, unless it diverges."""
    if out is None:
        yield
        return
    check_writable(path := user_path(out))
    run.listeners.append(autosave := Autosave(path, partial(print, file=sys.stderr)))
    try:
        yield
    except DivergedError as error:
        raise DivergedError(f"{error} {autosave.withdraw()}") from None
    except BaseException:
        if run.games > run.start.games:
            autosave.save(run)
        raise
    autosave.save(run)
