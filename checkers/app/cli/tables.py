"""`tables`: build the endgame tables."""

from typing import Annotated

import typer

from checkers.app.cli.output import JsonOption, print_json, print_table, progress_bar, say
from checkers.app.cli.signals import stop_on_signals


def tables(
    pieces: Annotated[int, typer.Option(metavar="N", help="The most pieces on the board.")] = 6,
    json: JsonOption = False,
) -> None:
    """Build the endgame tables, or check those that are built.

    Five pieces come with the program. Six take about two minutes of processor time and 100 MB of
    disk. A build that was stopped goes on from where it was.
    """
    from learner.endgames.store import build_tables

    with stop_on_signals() as stop, progress_bar("Building the tables", 1) as update:
        counts = build_tables(pieces, update, stop)
    if json:
        print_json({"pieces": pieces, "counts": counts})
    else:
        say(f"The tables are whole up to {pieces} pieces. For the side to move, named first:\n")
        rows = [[name, *(f"{number:,}" for number in tally)] for name, tally in counts.items()]
        print_table(["Pieces", "Wins", "Draws", "Losses"], rows, align="<>>>")
