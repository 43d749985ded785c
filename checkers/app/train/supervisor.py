"""Training from a terminal: it reports its progress, and stops in good order on a signal."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from checkers.app.train.kept_run import KeptRun
from learner.model import Model
from learner.run import DivergedError
from learner.storage import new_model_path
from learner.training import train_until

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 2.0  # for the last turn. A game at a great depth can take minutes.


def supervise(
    run: KeptRun,
    games: int,
    threads: int | None,
    stop: threading.Event,
    on_progress: Callable[[], object],
) -> Model:
    """Train until the run has this many games or `stop` is set. Save the model, and return it."""
    first, pool = run.games, ThreadPoolExecutor(1)
    training = pool.submit(train_until, run, games, threads, stop)
    pool.shutdown(wait=False)
    try:
        while not stop.is_set() and not wait([training], POLL_SECONDS).done:
            on_progress()
        if wait([training], PATIENCE_SECONDS).done:
            training.result()
        if run.games == first < games:
            raise InterruptedError("stopped before the first game ended, so nothing was saved")
        return run.save()
    except DivergedError as error:
        raise DivergedError(f"{error} {run.withdraw()}") from error
    except OSError as error:
        if run.games == first:
            raise
        spare = new_model_path(run.settings.features)
        run.model().save(spare)
        raise OSError(f"{error.filename}: {error.strerror}. The model is in {spare}") from error
    except BaseException:
        stop.set()
        raise
