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
    offer_functions,
    progress_bar,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.app.cli.train_report import report
from checkers.checks import check_number
from learner.settings import MAX_GAMES, SOURCES, Settings
from learner.value import KINDS
from learner.value.linear.lists import READY_MADE

if TYPE_CHECKING:
    from learner.model import Model


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


def _setting(name: str, metavar: str, text: str) -> Any:
    """An option whose help ends with its defaults."""
    values = (getattr(Settings.of(features), name) for features in KINDS)
    return _option(f"--{name}", metavar, f"{text} {_defaults(*values)}")


def _defaults(usual: object, *others: object) -> str:
    pairs = zip([*KINDS][1:], others, strict=True)
    return f"[default: {usual}{''.join(f'; {k}: {value}' for k, value in pairs if value != usual)}]"


_FEATURES_HELP = (
    f"patterns; a .py file with a list FEATURES; or, between commas, any of "
    f"{', '.join(READY_MADE)} "
    'and phrases such as "own men on 1-4". [default: six]'
)
_GAMES_HELP = f"How many more games to play. {_defaults(*(kind.games for kind in KINDS.values()))}"
_SOURCE_HELP = (
    f"Self-play from {', '.join(SOURCES[:-1])} or {SOURCES[-1]}; "
    "or learn from a PDN file, or from your own games with 'mine'."
)


def train(
    features: Annotated[str | None, _option("--features", "LIST", _FEATURES_HELP)] = None,
    games: Annotated[int | None, _option("--games", "N", _GAMES_HELP)] = None,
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

    from checkers.app.train.supervisor import Supervisor, seed_files
    from learner.model import load_model, offered_features
    from learner.training import starting_model
    from learner.value.files import model_name, new_model_path

    if resume and features and features.lower().endswith(".py"):
        offer_functions(features)
        features = None
    start = starting_model(
        None if resume is None else load_model(resume),
        features=features,
        seed=seed,
        rate=rate,
        explore=explore,
        depth=depth,
        feedback=feedback,
        source=source,
    )
    games = start.kind.games if games is None else games
    out = out or new_model_path(start.settings.describe("seed"))
    files = seed_files(start.settings, 1 if seeds is None else seeds, out)
    _check(start, games, threads, [*files.values()], plot, csv)
    if watch:
        from checkers.app.window import run

        offered_features[:] = start.kind.functions  # for the models that the window will save
        run("train", start=start, games=games, threads=threads, out=out)
        return

    began = time.perf_counter()
    with stop_on_signals() as stop, progress_bar("Training", games * len(files)) as update:
        models = Supervisor(start, games, files, threads, warn).train(stop, update)
    seconds, target = time.perf_counter() - began, start.games + games
    if not stop.is_set() and (plot or csv):
        models = _export(models, plot, csv)
    if shown := [model for model in models if model.games == target or seeds is None]:
        report(shown, shown[0].games - start.games, seconds, files, json, repeated=bool(seeds))
    for model in models:
        if left := target - model.games:
            name = model_name(files[model.settings.seed])
            functions = " --features FILE.py" * bool(model.kind.functions)
            warn(f'Stopped. To go on: train --resume "{name}" --games {left}{functions}')
    if stop.is_set():
        raise typer.Exit(INTERRUPTED)


def _check(
    start: Model,
    games: int,
    threads: int | None,
    outs: list[Path],
    plot: Path | None,
    csv: Path | None,
) -> None:
    """Find every mistake now, and not after ten minutes of training."""
    from checkers.app.output_files import check_exports, check_model_path
    from checkers.pdn import iter_pdn
    from learner.runs.run import thread_count

    check_number("the number of games", games, 0, MAX_GAMES - start.games, whole=True)
    thread_count(start.settings, threads)
    source = None if start.settings.is_self_play else Path(start.settings.source)
    paths = [path.resolve() for path in (*outs, plot, csv, source) if path]
    if len(set(paths)) < len(paths):
        raise ValueError("--out, --plot, --csv and --source need a file each")
    for out in outs:
        check_model_path(out)
    check_exports(plot, csv)
    if source:
        errors = [bool(record.error) for record in iter_pdn(source)]
        if any(errors) and not all(errors):
            bad = f"{sum(errors):,} of {len(errors):,} games in {source}"
            warn(f"Leaving out {bad}: `replay` says why.")


def _export(models: list[Model], plot: Path | None, csv: Path | None) -> list[Model]:
    """Save what was asked for. Returns the models with their scores."""
    from checkers.app.output_files import export
    from checkers.machine import usable_cores
    from learner.runs.scores import with_scores

    with progress_bar("Measuring scores", None), ThreadPoolExecutor(usable_cores()) as pool:
        models = [*pool.map(with_scores, models)]
    settings, spread = models[0].settings, f"mean ± standard deviation of {len(models)} seeds"
    seeds = spread if len(models) > 1 else f"seed {settings.seed}"
    title = f"{settings.kind.name}, η = {settings.rate:g}, ε = {settings.explore:g}, {seeds}"
    export(models, plot, csv, title)
    return models
