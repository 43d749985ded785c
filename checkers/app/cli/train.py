"""`train`: learn by self-play, and save the model."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkers.app.cli.output import (
    CsvOption,
    JsonOption,
    PlotOption,
    file_option,
    progress_bar,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.app.cli.train_report import report
from learner.settings import DEFAULT_GAMES, MAX_GAMES, SOURCES, Settings, check_number

if TYPE_CHECKING:
    from threading import Event

    from learner.model import Model


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


def _setting(name: str, metavar: str, text: str) -> Any:
    """An option whose help ends with its defaults."""
    six, patterns = (getattr(Settings.of(features), name) for features in DEFAULT_GAMES)
    default = six if six == patterns else f"{six}; patterns: {patterns}"
    return _option(f"--{name}", metavar, f"{text} [default: {default}]")


_GAMES_HELP = "How many more games to play. [default: {six}; patterns: {patterns}]"
_SOURCE_HELP = (
    f"Self-play from {', '.join(SOURCES[:-1])} or {SOURCES[-1]}; "
    "or learn from a PDN file, or from your own games with 'mine'."
)


def train(
    features: Annotated[
        str | None,
        _option(
            "--features", "six|patterns", "The book's six, or the strong player's. [default: six]"
        ),
    ] = None,
    games: Annotated[
        int | None, _option("--games", "N", _GAMES_HELP.format(**DEFAULT_GAMES))
    ] = None,
    seed: Annotated[
        int | None, _setting("seed", "S", "The same seed gives the same weights.")
    ] = None,
    out: Annotated[
        Path | None,
        file_option("--out", "Where to save. [default: in your data folder]"),
    ] = None,
    resume: Annotated[
        str | None, _option("--resume", "FILE", "Go on from this model, with its settings.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Train in the window.")] = False,
    rate: Annotated[float | None, _setting("rate", "R", "The size of a learning step.")] = None,
    explore: Annotated[float | None, _setting("explore", "E", "The share of random moves.")] = None,
    depth: Annotated[int | None, _setting("depth", "D", "Plies of search; 0 is greedy.")] = None,
    feedback: Annotated[
        str | None,
        _setting(
            "feedback", "indirect|direct", "Label a board by what follows it, or by a teacher."
        ),
    ] = None,
    source: Annotated[str | None, _setting("source", "SOURCE", _SOURCE_HELP)] = None,
    threads: Annotated[
        int | None, _option("--threads", "N", "Cores for patterns or for --seeds. [default: all]")
    ] = None,
    seeds: Annotated[
        int | None, _option("--seeds", "N", "Repeat on N seeds, and give the mean and the spread.")
    ] = None,
    plot: PlotOption = None,
    csv: CsvOption = None,
    json: JsonOption = False,
) -> None:
    """Train a player from zero weights, by playing itself.

    The model is saved as it goes, and on Ctrl-C.
    """
    if watch and (json or plot or csv or seeds is not None):
        raise ValueError("--watch cannot be used with --json, --seeds, --plot or --csv")

    from checkers.app.output_files import resolve_source
    from checkers.app.train.seeds import seed_files, train_seeds
    from learner.storage import load_model, model_name, new_model_path
    from learner.training import starting_model

    earlier = None if resume is None else load_model(resume)
    if source is None and earlier:
        source = earlier.settings.source
    start = starting_model(
        earlier,
        features=features,
        seed=seed,
        rate=rate,
        explore=explore,
        depth=depth,
        feedback=feedback,
        source=None if source is None else resolve_source(source),
    )
    games = DEFAULT_GAMES[start.settings.features] if games is None else games
    out = out or new_model_path(start.settings.features)
    files = seed_files(start.settings, 1 if seeds is None else seeds, out)
    _check(start, games, threads, [*files.values()], plot, csv)
    if watch:
        from checkers.app.window import run

        run("train", start=start, games=games, threads=threads, out=out)
        return

    began = time.perf_counter()
    with stop_on_signals() as stop:
        if seeds is None:
            models = [_train_one(start, games, threads, out, stop)]
        else:
            with progress_bar("Training", games * seeds) as update:
                models = train_seeds(start, games, files, threads, stop, warn, update)
    seconds, target = time.perf_counter() - began, start.games + games
    if not stop.is_set() and (plot or csv):
        models = _export(models, plot, csv)
    if shown := [model for model in models if model.games == target or seeds is None]:
        report(shown, shown[0].games - start.games, seconds, files, json, repeated=bool(seeds))
    for model in models:
        if left := target - model.games:
            name = model_name(files[model.settings.seed])
            warn(f'Stopped. To go on: train --resume "{name}" --games {left}')
    if stop.is_set():
        raise typer.Exit(INTERRUPTED)


def _check(
    start: "Model",
    games: int,
    threads: int | None,
    outs: list[Path],
    plot: Path | None,
    csv: Path | None,
) -> None:
    """Find every mistake now, and not after ten minutes of training."""
    from checkers.app.output_files import check_exports, check_model_path
    from learner.run import thread_count

    check_number("the number of games", games, 0, MAX_GAMES - start.games, whole=True)
    thread_count(start.settings, threads)
    source = None if start.settings.source in SOURCES else Path(start.settings.source)
    paths = [path.resolve() for path in (*outs, plot, csv, source) if path]
    if len(set(paths)) < len(paths):
        raise ValueError("--out, --plot, --csv and --source need a file each")
    for out in outs:
        check_model_path(out)
    check_exports(plot, csv)
    if source:
        _mention_broken_games(source)


def _mention_broken_games(path: Path) -> None:
    from checkers.pdn import iter_pdn

    errors = [bool(record.error) for record in iter_pdn(path)]
    if any(errors) and not all(errors):
        warn(f"Leaving out {sum(errors):,} of {len(errors):,} games in {path}: `replay` says why.")


def _train_one(
    start: "Model", games: int, threads: int | None, out: Path, stop: "Event"
) -> "Model":
    from checkers.app.train.kept_run import KeptRun
    from checkers.app.train.supervisor import supervise

    run = KeptRun(start, out, warn)
    with progress_bar("Training", games) as update:

        def show_progress() -> None:
            note = f"{run.games:,} games, error {run.history[-1].error:.1f}"
            for scores in list(run.scores.values())[-1:]:
                note += "".join(f", score {score:.0%}" for score in scores.values())
            update(run.games - start.games, note)

        return supervise(run, start.games + games, threads, stop, show_progress)


def _export(models: list["Model"], plot: Path | None, csv: Path | None) -> list["Model"]:
    """Save what was asked for. Returns the models with their scores."""
    from checkers.app.learning_charts import Curve, learning_charts, save_history
    from checkers.app.plots import save_charts
    from checkers.app.train.scores import with_scores
    from checkers.machine import usable_cores

    with progress_bar("Measuring scores", None), ThreadPoolExecutor(usable_cores()) as pool:
        models = [*pool.map(with_scores, models)]
    if csv:
        save_history(models, csv)
    if plot:
        settings = models[0].settings
        seeds = f"seed {settings.seed}"
        if len(models) > 1:
            seeds = f"mean ± standard deviation of {len(models)} seeds"
        title = f"{settings.features}, η = {settings.rate:g}, ε = {settings.explore:g}, {seeds}"
        save_charts(learning_charts(Curve.of(*models)), plot, title)
    return models
