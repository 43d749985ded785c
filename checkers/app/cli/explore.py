"""`explore`: what a collection's games played from a position."""

from pathlib import Path
from typing import Annotated

import typer

from checkers.app.cli.output import JsonOption, print_json, print_table, progress_bar, say
from checkers.app.text import counted

MOST_LISTED = 20


def explore(
    file: Annotated[Path, typer.Argument(metavar="FILE.pdn", help="A collection.")],
    fen: Annotated[
        str | None, typer.Option("--fen", metavar="FEN", help="The position. [default: the start]")
    ] = None,
    moves: Annotated[
        str, typer.Option("--moves", metavar="MOVES", help='To play first: "11-15 23-19".')
    ] = "",
    json: JsonOption = False,
) -> None:
    """Show what was played from a position, however it was reached."""
    from checkers.explorer import moves_played, stored_index
    from checkers.game import game_after
    from checkers.opening_names import opening_name
    from checkers.pdn.spelling import file_sides

    game = game_after(moves.replace(",", " "), fen)
    with progress_bar("Reading", None):
        index = stored_index(file)
    places, played, name = index.games_at(game), moves_played([index], game), opening_name(game)
    if json:
        rows = [each._asdict() | {"move": str(each.move)} for each in played]
        print_json(
            {"fen": game.fen(), "opening": name, "games": (places + 1).tolist(), "moves": rows}
        )
        return
    total = counted(len(index.spans), "game")
    say(f"{name or game.fen()}: {len(places):,} of {total} reach this position.")
    records = [index.record(place) for place in places[:MOST_LISTED]]
    first, second = file_sides(records[0].tags if records else {})
    if played:
        say()
        print_table(["Move", "Games", f"{first} won", "Drawn", f"{second} won"], played, "<>>>>")
    if records:
        say()
        names = "Black", "White", "Event"
        games = ([r.number, *(r.tags.get(tag, "") for tag in names), r.result] for r in records)
        print_table(["Game", first, second, "Event", "Result"], games, align=">")
    if len(places) > MOST_LISTED:
        say(f"And {len(places) - MOST_LISTED:,} more, which --json lists.")
