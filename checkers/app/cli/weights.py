"""`weights`: what a model has learned."""

from typing import Annotated

import typer

from checkers.app.cli.output import (
    CsvOption,
    FunctionsOption,
    JsonOption,
    PlotOption,
    print_json,
    progress_bar,
    say,
    warn,
)
from checkers.app.cli.weights_report import (
    position_section,
    truth_section,
    weights_section,
    windows_section,
)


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
    features: FunctionsOption = None,
    json: JsonOption = False,
) -> None:
    """Show what a model has learned.

    Values are for the side to move, and a win is +100.
    """
    from checkers.app.output_files import check_exports, export
    from checkers.app.weights.model_list import entry_for
    from checkers.app.weights.words import summary, training

    check_exports(plot, csv)
    entry = entry_for(model)
    loaded = entry.load()
    position = [] if fen is None else [position_section(loaded, fen)]
    sections = [weights_section(loaded)] if loaded.kind.names else []
    sections += [windows_section(loaded), *position] if loaded.kind.windows else position
    charts = []
    if truth:
        from checkers.app.charts.truth import truth_chart
        from learner.truth import compare_with_truth

        with progress_bar("Asking the endgame tables", None):
            comparison = compare_with_truth(loaded)
        sections.append(truth_section(comparison))
        charts.append(truth_chart(comparison))
    export([loaded], plot, csv, entry.name, *charts)
    for path in filter(None, (csv, plot)):
        warn(f"Saved {path}")

    if json:
        settings = loaded.settings.as_json()
        result = {"features": settings["features"], "games": loaded.games}
        result |= {"model": str(entry.source), "settings": settings}
        for section in sections:
            result |= section.data
        print_json(result)
        return
    say(f"{entry.name}: {summary(loaded)}")
    say("Trained with " + ", ".join(f"{k.lower()} {v}" for k, v in training(loaded).items()))
    for section in sections:
        say()
        section.show()
