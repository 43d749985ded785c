"""`review`: judge the moves of recorded games."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkers.app.cli.output import (
    JsonOption,
    file_option,
    print_json,
    print_table,
    progress_bar,
    say,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.app.text import counted, numbered
from checkers.files import check_writable

if TYPE_CHECKING:
    from checkers.pdn import Record
    from learner.coach.review import MoveVerdict


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE.pdn", help="A game or a collection.")],
    game: Annotated[
        int | None, typer.Option(metavar="N", help="Only this game. The first is 1.")
    ] = None,
    out: Annotated[
        Path | None,
        file_option("--out", "Add the games to this file, with marks and better lines."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Mark the mistakes in the games of a PDN file, and show what was better."""
    from checkers.pdn import append_games, read_pdn, save_game
    from learner.coach.review import review_game, write_marks
    from learner.model import load_model
    from learner.value.files import shipped_models

    records = read_pdn(file)
    if game is not None:
        if not 1 <= game <= len(records):
            raise ValueError(
                f"{file} has {counted(len(records), 'game')}, so there is no game {game}"
            )
        records = [records[game - 1]]
    if out:
        check_writable(out)
        append_games(out, [])  # a file of another kind is better found now
    model, reports = load_model(shipped_models()[0]), []
    with stop_on_signals() as stop:
        for record in records:
            verdicts: list[MoveVerdict] = []
            with (
                progress_bar(f"Game {record.number}", len(record.game.moves)) as update,
                closing(review_game(model, record.game, stop=stop)) as steps,
            ):
                for verdicts in steps:
                    update(sum(each.is_final for each in verdicts))
            if stop.is_set():
                break
            reports.append(_summary(record, verdicts))
            if out:
                write_marks(record.root, verdicts)
                if out.exists() and out.samefile(file):
                    save_game(out, record)
                else:
                    append_games(out, [record])
            if not json:
                _report(record, verdicts)
    if json:
        print_json({"games": reports})
    if out and reports:
        warn(f"Saved {counted(len(reports), 'game')} in {out}.")
    if stop.is_set():
        warn(f"Stopped after {counted(len(reports), 'game')}.")
        raise typer.Exit(INTERRUPTED)


def _summary(record: Record, verdicts: list[MoveVerdict]) -> dict[str, Any]:
    moves = [
        {
            "move": str(each.played),
            "mark": each.mark,
            "best": str(each.best),
            "reason": each.reason,
            "value": each.value,
            "loss": each.loss,
            "line": list(map(str, each.line)),
            "reason_line": list(map(str, each.why.line if each.mark else [])),
        }
        for each in verdicts
    ]
    return {"number": record.number, "error": record.error, "moves": moves}


def _report(record: Record, verdicts: list[MoveVerdict]) -> None:
    from checkers.app.play.seats import sides_of
    from checkers.pieces import SIDES
    from learner.coach.reasons import LINE_PLIES
    from learner.coach.review import summary

    rows = [
        [
            numbered(record.game.move_number(ply), each.side, f"{each.played}{each.mark}"),
            each.reason,
            " ".join(map(str, each.line[:LINE_PLIES])),
        ]
        for ply, each in enumerate(verdicts, 1)
        if each.mark
    ]
    names = " against ".join(record.tags.get(side, "?") for side in ("Black", "White"))
    plies = counted(len(verdicts), "ply", "plies")
    say(f"Game {record.number}, {names}: {counted(len(rows), 'mistake')} in {plies}.")
    if record.error:
        say(f"The rest could not be read: {record.error}")
    if rows:
        print_table(["Move", "Why", "Better"], rows)
        sides = sides_of(record, tournament=False)
        say(" ".join(f"{sides.of(side)}: {summary(verdicts, side)}." for side in SIDES))
    say()
