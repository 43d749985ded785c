"""`weights`: what a model has learned."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from checkers.app.cli.output import (
    CsvOption,
    JsonOption,
    PlotOption,
    print_json,
    progress_bar,
    say,
    warn,
)
from checkers.app.cli.weights_report import (
    patterns_section,
    position_section,
    six_section,
    truth_section,
)

if TYPE_CHECKING:
    from learner.model import Model
    from learner.truth import Comparison


def weights(
    model: Annotated[
        str | None,
        typer.Argument(metavar="[MODEL]", help="A file, six or patterns. Your latest if left out."),
    ] = None,
    fen: Annotated[
        str | None,
        typer.Option("--fen", metavar="FEN", help="Explain this position's value and move."),
    ] = None,
    truth: Annotated[
        bool, typer.Option("--truth", help="Measure the model against the endgame tables.")
    ] = False,
    plot: PlotOption = None,
    csv: CsvOption = None,
    json: JsonOption = False,
) -> None:
    """Show what a model has learned.

    Values are for the side to move, and a win is +100.
    """
    from checkers.app.output_files import check_exports
    from checkers.app.weights.shelf import entry_for
    from checkers.app.weights.words import summary, training

    check_exports(plot, csv)
    entry = entry_for(model)
    loaded = entry.load()
    position = [] if fen is None else [position_section(loaded, fen)]
    sections = [
        (six_section if loaded.settings.features == "six" else patterns_section)(loaded),
        *position,
    ]
    comparison = None
    if truth:
        from learner.truth import compare_with_truth

        with progress_bar("Asking the endgame tables", None):
            comparison = compare_with_truth(loaded)
        sections.append(truth_section(comparison))
    if plot or csv:
        _save(loaded, entry.name, comparison, plot, csv)

    if json:
        result = {"features": loaded.settings.features, "games": loaded.games}
        result |= {"model": str(entry.source), "settings": vars(loaded.settings)}
        for section in sections:
            result |= section.data
        print_json(result)
        return
    say(f"{entry.name}: {summary(loaded)}")
    say("Trained with " + ", ".join(f"{k.lower()} {v}" for k, v in training(loaded).items()))
    for section in sections:
        say()
        section.show()


def _save(
    model: "Model", name: str, comparison: "Comparison | None", plot: Path | None, csv: Path | None
) -> None:
    from checkers.app.learning_charts import Curve, learning_charts, save_history
    from checkers.app.plots import save_charts

    if csv:
        save_history([model], csv)
        warn(f"Saved the history to {csv}")
    if plot:
        charts = learning_charts(Curve.of(model))
        charts = [chart for chart in charts if not chart.is_empty] or charts[:1]
        if comparison is not None:
            from checkers.app.weights.charts import truth_chart

            charts.append(truth_chart(comparison))
        save_charts(charts, plot, name)
        warn(f"Saved the charts to {plot}")
