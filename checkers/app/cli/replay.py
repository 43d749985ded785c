"""`replay`: check and list the games of a PDN file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkers.app.cli.output import JsonOption, print_json, print_table, progress_bar, say
from checkers.app.text import counted

if TYPE_CHECKING:
    from checkers.pdn import Record

TAG_WIDTH = 28


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE.pdn", help="A game or a collection.")],
    check: Annotated[
        bool, typer.Option("--check", help="Exit with status 1 if any game is bad.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Check and list the games of a PDN file."""
    from checkers.pdn import iter_pdn

    games = []
    with progress_bar("Replaying", None) as update:
        for record in iter_pdn(file):
            games.append(_summary(record))
            update(len(games), f"{len(games):,} games")
    bad = [game for game in games if game["error"]]
    if json:
        print_json({"games": games})
    else:
        header = ["Game", "Black", "White", "Event", "Result", "Plies", ""]
        print_table(header, map(_row, games), align="><<<<>")
        say()
        for game in bad:
            say(f"Game {game['number']}: {game['error']}")
        say(f"{counted(len(games), 'game')}, {len(bad) or 'none'} with an error.")
    if check and bad:
        raise ValueError(f"{file} has {counted(len(bad), 'bad game')}")


def _summary(record: Record) -> dict[str, Any]:
    return {
        "number": record.number,
        "tags": record.tags,
        "result": record.result,
        "plies": len(record.game.moves),
        "fen": record.game.fen() if record.playable else None,
        "error": record.error,
    }


def _row(game: dict[str, Any]) -> list[object]:
    tags = (game["tags"].get(name, "") for name in ("Black", "White", "Event"))
    short = (tag if len(tag) <= TAG_WIDTH else f"{tag[: TAG_WIDTH - 3]}..." for tag in tags)
    return [game["number"], *short, game["result"], game["plies"], "error" if game["error"] else ""]
