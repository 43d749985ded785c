"""`play`: open the window."""

from pathlib import Path
from typing import Annotated

import typer

from checkers.app.cli.output import FunctionsOption


def play(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE.pdn", help="A game or a collection to open.")
    ] = None,
    fen: Annotated[
        str | None, typer.Option("--fen", metavar="FEN", help="Start from this position.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="MODEL", help="The opponent: a file, six or patterns."),
    ] = None,
    features: FunctionsOption = None,
) -> None:
    """Open the window."""
    if file and fen:
        raise ValueError("give a file or --fen, not both")
    if model is not None:  # refused here, on the terminal where it was typed
        from learner.model import load_model

        load_model(model)

    from checkers.app.window import run

    run(pdn=file, fen=fen, model=model)
