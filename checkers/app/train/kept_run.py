"""A run that looks after itself: it saves as it goes, and a divergence costs the user nothing."""

import threading
import time
from pathlib import Path

from checkers.app.train.scores import ScoredRun
from checkers.files import atomic_write
from learner.model import Model
from learner.trace import Traces, Values

SAVE_SECONDS = 30.0


class KeptRun(ScoredRun):
    """It saves between turns, so a saved model goes on exactly as the run would have."""

    def __init__(self, start: Model, out: Path) -> None:
        super().__init__(start)
        self.out = out
        self.saved_games: int | None = None
        self._replaced = out.read_bytes() if out.is_file() else None
        self._next_save = time.monotonic() + SAVE_SECONDS
        self._saving = threading.Lock()

    def record(self, traces: Traces, errors: Values) -> None:
        super().record(traces, errors)
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> Model:
        with self._saving:
            self._next_save = time.monotonic() + SAVE_SECONDS
            model = self.model()
            model.save(self.out)
            self.saved_games = model.games
        return model

    def withdraw(self) -> str:
        """After a divergence, leave `out` as it was found. Returns what became of the work."""
        with self._saving:
            if self.saved_games is None:
                return "Nothing was saved."
            aside = self.out.with_stem(f"{self.out.stem}-before-diverging-{self.saved_games}")
            with atomic_write(aside) as file:
                file.write(self.out.read_bytes())
            if self._replaced is None:
                self.out.unlink()
            else:
                with atomic_write(self.out) as file:
                    file.write(self._replaced)
            games, self.saved_games = self.saved_games, None
            return f"The model as it stood after game {games:,} is in {aside}"
