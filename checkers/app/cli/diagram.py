"""`diagram`: a picture of a position."""

from pathlib import Path
from typing import Annotated

import typer

from checkers.app.cli.output import file_option, warn


def diagram(
    out: Annotated[Path, file_option("--out", "The picture, as .svg or .png.")],
    fen: Annotated[
        str | None, typer.Argument(metavar="[FEN]", help="The position. [default: the start]")
    ] = None,
    flip: Annotated[bool, typer.Option("--flip", help="Put Black at the bottom.")] = False,
) -> None:
    """Draw a position."""
    from checkers.game import Game

    Game(fen).diagram()._replace(bottom="black" if flip else "red").save(out)
    warn(f"Saved {out}.")
