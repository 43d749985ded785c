"""`explore`: what a collection's games played from a position."""

from pathlib import Path
from typing import Annotated

import typer

from checkers.app.cli.output import JsonOption, print_json, print_table, progress_bar, say
from checkers.app.text import counted

MOST_LISTED = 20


def explore(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE.pdn]", help="A collection.")] = None,
    fen: Annotated[
        str | None, typer.Option("--fen", metavar="FEN", help="The position. [default: the start]")
    ] = None,
    moves: Annotated[
        str, typer.Option("--moves", metavar="MOVES", help='To play first: "11-15 23-19".')
    ] = "",
    json: JsonOption = False,
) -> None:
    """Show the opening book's moves in a position, and what a collection's games played there."""
    from checkers.explorer import GameIndex, moves_played, stored_index
    from checkers.game import game_after
    from checkers.opening_names import opening_name
    from checkers.pdn.spelling import file_sides
    from learner.book import book_for
    from learner.model import load_model

    game = game_after(moves.replace(",", " "), fen)
    with progress_bar("Reading", None):
        index = stored_index(file) if file else GameIndex.of([])
    places, played, name = index.games_at(game), moves_played([index], game), opening_name(game)
    booked = book_for(load_model("patterns")).moves(game)
    if json:
        rows = [each._asdict() | {"move": str(each.move)} for each in played]
        book = [{"move": str(move), "value": value} for move, value in booked]
        games = (places + 1).tolist()
        print_json(
            {"fen": game.fen(), "opening": name, "games": games, "moves": rows, "book": book}
        )
        return
    total = counted(len(index.spans), "game")
    found = f"{len(places):,} of {total} reach this position."
    found = found if file else "in the book." if booked else "not in the book."
    say(f"{name or game.fen()}: {found}")
    if booked:
        say()
        print_table(["Move", "Book value"], [(m, f"{v:+z.1f}") for m, v in booked], "<>")
    records = [index.record(place) for place in places[:MOST_LISTED]]
    first, second = file_sides(records[0].tags if records else {})
    if played:
        say()
        print_table(["Move", "Games", f"{first} won", "Drawn", f"{second} won"], played, "<>>>>")
    if records:
        say()
        names = "Black", "White", "Event"
        lines = ([r.number, *(r.tags.get(tag, "") for tag in names), r.result] for r in records)
        print_table(["Game", first, second, "Event", "Result"], lines, align=">")
    if len(places) > MOST_LISTED:
        say(f"And {len(places) - MOST_LISTED:,} more, which --json lists.")
