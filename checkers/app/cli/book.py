"""`book`: learn an opening book, or go on with one."""

from copy import deepcopy
from pathlib import Path
from typing import Annotated

import typer

from checkers.app.cli.output import (
    FunctionsOption,
    JsonOption,
    file_option,
    print_json,
    print_table,
    progress_bar,
    say,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.checks import check_number
from checkers.files import check_writable

MOST_NODES = 10**10


def book(
    positions: Annotated[int, typer.Option(metavar="N", help="How many to add.")] = 1000,
    nodes: Annotated[
        int, typer.Option(metavar="N", help="Search about N boards for each.")
    ] = 500_000,
    model: Annotated[
        str, typer.Option("--model", metavar="MODEL", help="Whose book it is.")
    ] = "patterns",
    out: Annotated[
        Path | None, file_option("--out", "The book's file. [default: the one that play uses]")
    ] = None,
    features: FunctionsOption = None,
    json: JsonOption = False,
) -> None:
    """Grow an opening book from a model's own searches, on all cores.

    It is saved as it goes, and the same command goes on from there.
    """
    from checkers.game import Game
    from learner.book import MOST_POSITIONS, Book, book_for, load_book, own_book_path
    from learner.book.growing import grow
    from learner.model import load_model

    loaded = load_model(model)
    check_writable(path := out or own_book_path(loaded.checksum()))
    fresh = Book(loaded.checksum()) if out else deepcopy(book_for(loaded))
    grown = load_book(path) if path.exists() else fresh
    if grown.model != loaded.checksum():
        raise ValueError(f"{path} is another model's book: give that --model, or another file")
    before = len(grown.values)
    check_number("the number of positions", positions, 1, MOST_POSITIONS - before, whole=True)
    check_number("the number of nodes", nodes, 1, MOST_NODES, whole=True)
    with stop_on_signals() as stop, progress_bar("Growing the book", positions) as update:
        for _ in grow(grown, loaded, before + positions, nodes, stop):
            grown.save(path)
            update(len(grown.values) - before)
    size, first = len(grown.values), grown.moves(Game())
    if stop.is_set():
        warn(f"Stopped with {size:,} positions. To go on: --positions {before + positions - size}")
        raise typer.Exit(INTERRUPTED)
    if json:
        moves = [{"move": str(move), "value": value} for move, value in first]
        print_json({"file": str(path), "positions": size, "added": size - before, "moves": moves})
    else:
        say(f"Added {size - before:,} positions to {path}, which now has {size:,}.")
        if first:
            say()
            print_table(["First move", "Value"], [(m, f"{v:+z.1f}") for m, v in first], "<>")
