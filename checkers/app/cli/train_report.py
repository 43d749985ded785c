"""What `train` prints when it has finished."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any

from checkers.app.cli.output import print_json, print_table, say
from checkers.app.text import counted

if TYPE_CHECKING:
    from learner.model import Checkpoint, Model

Spread = dict[str, float]


def report(
    models: Sequence[Model],
    games: int,
    seconds: float,
    files: dict[int, Path],
    json: bool,
    repeated: bool,
) -> None:
    """There is a model for each seed, and `files` says where each is."""
    from learner.value.files import model_name

    first, names = models[0], [model_name(files[model.settings.seed]) for model in models]
    if json:
        runs = [_summary(model) | {"out": name} for model, name in zip(models, names, strict=True)]
        result = {"games": first.games, "seconds": seconds} | runs[0]
        if repeated:
            result |= {"seeds": runs, "curve": _mean_curve(models)}
        print_json(result)
        return
    each = f" on each of {len(models)} seeds" if len(models) > 1 else ""
    total = f" ({first.games:,} in all)" if first.games != games else ""
    say(f"Learned from {counted(games, 'game')}{total}{each} in {seconds:.1f} s.")
    if len(models) > 1:
        _print_curve(_mean_curve(models))
    if first.kind.names:
        _print_weights(models)
    if len(models) == 1 and first.history:
        for name, score in first.history[-1].scores.items():
            say(f"Score ({name}): {score:.0%}")
    say(f"Saved as {names[0]}" + f", and the other seeds beside it, up to {names[-1]}" * bool(each))


def _summary(model: Model) -> dict[str, Any]:
    summary = {"features": model.settings.as_json()["features"], "seed": model.settings.seed}
    return summary | ({"weights": model.weights.tolist()} if model.kind.names else {})


def _mean_curve(models: Sequence[Model]) -> list[dict[str, Any]]:
    """Runs on one thread have their checkpoints at the same numbers of games."""
    histories = zip(*(model.history for model in models), strict=True)
    return [_mean_point(points) for points in histories if points[0].plies]


def _mean_point(points: Sequence[Checkpoint]) -> dict[str, Any]:
    return {
        "games": points[0].games,
        "error": _spread([point.error for point in points]),
        "plies": _spread([point.plies for point in points]),
        "weights": [*map(_spread, zip(*(point.weights for point in points), strict=True))],
        "scores": {
            name: _spread([each.scores[name] for each in points]) for name in points[0].scores
        },
    }


def _spread(values: Sequence[float]) -> Spread:
    return {"mean": fmean(values), "sd": stdev(values) if len(values) > 1 else 0.0}


def _print_curve(curve: list[dict[str, Any]]) -> None:
    """The points that have scores, or else one for each power of ten."""
    shown = [point for point in curve if point["scores"]]
    if not shown:
        firsts = {len(str(point["games"])): point for point in reversed(curve)}
        shown = [point for point in curve if point in (*firsts.values(), curve[-1])]
    names = list(shown[-1]["scores"]) if shown else []
    rows = [
        [
            f"{point['games']:,}",
            "{mean:.1f} ± {sd:.1f}".format(**point["error"]),
            *("{mean:.0%} ± {sd:.0%}".format(**point["scores"][name]) for name in names),
        ]
        for point in shown
    ]
    say()
    header = ["Games", "Error (mean ± sd)", *(name.capitalize() for name in names)]
    print_table(header, rows, align=">" * len(header))


def _print_weights(models: Sequence[Model]) -> None:
    form = "{mean:+.3f} ± {sd:.3f}" if len(models) > 1 else "{mean:+.3f}"
    rows = [
        [f"w{index}", name, form.format(**_spread([model.weights[index] for model in models]))]
        for index, name in enumerate(models[0].kind.names)
    ]
    say()
    print_table(["", "Feature", "Weight"], rows, align="<<>")
    say()
