"""`play`: open the window."""

from pathlib import Path
from typing import Annotated

import typer

from checkers.fen import parse_fen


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
) -> None:
    """Open the window."""
    if file and fen:
        raise ValueError("give a file or --fen, not both")
    # What is quick to check is refused here, on the terminal where it was typed.
    if file:
        file.open("rb").close()
    if fen is not None:
        parse_fen(fen)
    if model is not None:
        from learner.storage import load_model

        load_model(model)

    from checkers.app.window import run

    run(pdn=file, fen=fen, model=model)
