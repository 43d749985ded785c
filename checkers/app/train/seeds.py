"""One run repeated on several seeds, side by side."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checkers.app.errors import describe
from checkers.app.train.kept_run import KeptRun
from checkers.app.train.supervisor import supervise
from checkers.machine import usable_cores
from learner.model import Model
from learner.settings import MAX_SEED, Settings, check_number
from learner.training import starting_model

MOST_SEEDS = {"six": 1000, "patterns": 20}  # every model is held in memory


def seed_files(settings: Settings, count: int, out: Path) -> dict[int, Path]:
    """The first seed's model goes to `out`, and the others beside it."""
    check_number("the number of seeds", count, 1, MOST_SEEDS[settings.features], whole=True)
    check_number("the last seed", settings.seed + count - 1, 0, MAX_SEED, whole=True)
    first, *others = range(settings.seed, settings.seed + count)
    return {first: out} | {seed: out.with_stem(f"{out.stem}-seed-{seed}") for seed in others}


def train_seeds(
    start: Model,
    games: int,
    files: dict[int, Path],
    threads: int | None,
    stop: threading.Event,
    tell: Callable[[str], object],
    on_progress: Callable[[int], object],
) -> list[Model]:
    """Every model that was begun. Each is saved as a single run is, even if another fails."""
    played = dict.fromkeys(files, 0)
    failures: list[str] = []

    def train_one(seed: int) -> Model | None:
        if stop.is_set() or failures:
            return None
        run = KeptRun(starting_model(start, seed=seed), files[seed], tell)

        def show_progress() -> None:
            played[seed] = run.games - start.games
            on_progress(sum(played.values()))

        try:
            return supervise(run, start.games + games, 1, stop, show_progress)
        except InterruptedError:  # before its first game
            return None
        except (ValueError, OSError) as error:
            failures.append(f"with seed {seed}, {describe(error)}")
            return None
        finally:
            show_progress()

    with ThreadPoolExecutor(threads or usable_cores()) as pool:
        models = [*filter(None, pool.map(train_one, files))]
    if failures:
        saved = [f"Seed {m.settings.seed} is saved as {files[m.settings.seed]}" for m in models]
        raise ValueError("\n".join(failures + saved))
    return models
