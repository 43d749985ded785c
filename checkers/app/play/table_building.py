"""Building the six-piece tables behind the window."""

from collections.abc import Callable
from functools import partial

from checkers.app.jobs import Job, Worker
from checkers.app.text import describe
from learner.endgames.index import MOST_PIECES
from learner.endgames.store import DamagedTablesError, build_tables, check_tables, share_built

HELPFUL_FROM = 9  # pieces. With so few, a search reaches the tables in most of its lines.


class TableBuilding:
    def __init__(
        self, worker: Worker, tell: Callable[[str, bool], object], on_built: Callable[[], object]
    ) -> None:
        self.share = 1.0
        """How much is built. Until that is known, nothing is offered."""
        self._worker, self._tell, self._on_built = worker, tell, on_built
        self._job: Job | None = None
        worker.start(lambda _: check_tables(), self._ended, self._ended)

    @property
    def running(self) -> bool:
        return bool(self._job and self._job.running)

    def would_help(self, pieces: int) -> bool:
        return self.running or (self.share < 1 and MOST_PIECES <= pieces <= HELPFUL_FROM)

    def start(self) -> None:
        def build(job: Job) -> object:
            def note(share: float) -> None:
                if self.share + 0.005 < share < 1:
                    job.post(partial(setattr, self, "share", share))

            return build_tables(MOST_PIECES, note, job.stop)

        if not self.running:
            self._job = self._worker.start(build, self._built, self._ended)

    def stop(self) -> None:
        if self._job:
            self._job.stop.set()

    def _built(self, _: object) -> None:
        self.share = 1.0
        self._tell("The six-piece tables are built, and in use.", False)
        self._on_built()

    def _ended(self, error: Exception | None) -> None:
        self.share = min(share_built(), 0.99 if error else 1)
        if error and not isinstance(error, InterruptedError):
            failed = "" if isinstance(error, DamagedTablesError) else "The tables are not built. "
            self._tell(failed + describe(error), True)
