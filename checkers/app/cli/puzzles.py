"""`puzzles`: make new ones by self-play."""

from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from checkers.app.cli.output import (
    JsonOption,
    file_option,
    print_json,
    print_table,
    progress_bar,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.app.text import counted
from checkers.checks import check_number
from checkers.files import check_writable

MOST = 20_000


def puzzles(
    count: Annotated[int, typer.Option(metavar="N", help="How many.")] = 10,
    seed: Annotated[int, typer.Option(metavar="S", help="Chooses the games.")] = 1,
    out: Annotated[Path | None, file_option("--out", "Add them to this PDN file.")] = None,
    json: JsonOption = False,
) -> None:
    """Find puzzles in games that the program plays against itself."""
    from checkers.pdn import append_games
    from learner.coach.puzzle_search import find_puzzles
    from learner.model import load_model
    from learner.value.files import shipped_models

    check_number("the count", count, 1, MOST, whole=True)
    if out:
        check_writable(out)
        append_games(out, [])  # a file of another kind is better found now
    found = []
    with (
        stop_on_signals() as stop,
        progress_bar("Finding puzzles", count) as update,
        closing(find_puzzles(load_model(shipped_models()[0]), seed, stop)) as search,
    ):
        for puzzle in islice(search, count):
            found.append(puzzle)
            update(len(found))
            if out:
                append_games(out, [puzzle.record()])
    if json:
        print_json({"puzzles": [each._asdict() for each in found]})
    else:
        rows = ([each.grade, each.goal, each.fen, " ".join(each.line)] for each in found)
        print_table(["Grade", "Goal", "Position", "Solution"], rows)
    if out:
        warn(f"Added {counted(len(found), 'puzzle')} to {out}.")
    if len(found) < count:
        raise typer.Exit(INTERRUPTED)
