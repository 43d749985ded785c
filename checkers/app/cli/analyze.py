"""`analyze`: the value of every legal move."""

from typing import TYPE_CHECKING, Annotated

import typer

from checkers.app.cli.limits import Depth, Milliseconds, Nodes, read_limit
from checkers.app.cli.output import (
    FunctionsOption,
    JsonOption,
    print_json,
    print_table,
    progress_bar,
    say,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.app.text import proven
from learner.search.limit import Limit

if TYPE_CHECKING:
    from checkers import Game
    from learner.search.analysis import Analysis

SHORT_LINE = 9  # plies, to fit a terminal


def analyze(
    fen: Annotated[
        str | None, typer.Argument(metavar="FEN", help="The position; the start if left out.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="MODEL", help="A file, six or patterns."),
    ] = None,
    depth: Depth = None,
    ms: Milliseconds = None,
    nodes: Nodes = None,
    threads: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="One a core; or 1 with --depth or --nodes, which then repeat."
        ),
    ] = None,
    features: FunctionsOption = None,
    json: JsonOption = False,
) -> None:
    """Value every legal move of a position.

    Values are for the side to move, and a win is +100. With no limit given, it thinks for a second.
    """
    limit = read_limit(depth, ms, nodes, Limit())

    from checkers import Game
    from checkers.machine import usable_cores
    from learner.model import load_model
    from learner.player import Player
    from learner.value.files import shipped_models

    game = Game(fen)
    if threads is None:
        threads = usable_cores() if depth is None and nodes is None else 1
    loaded = load_model(shipped_models()[0] if model is None else model)
    player = Player(loaded, seed=0, threads=threads)
    if outcome := game.outcome():
        value = 100.0 if outcome.winner == game.turn else -100.0
        if json:
            print_json(
                {
                    "best": None,
                    "value": value,
                    "depth": 0,
                    "nodes": 0,
                    "tables": 0,
                    "line": [],
                    "moves": [],
                }
            )
        else:
            say(f"The game is over: {str(outcome.winner).title()} has won ({outcome.reason}).")
        return

    with stop_on_signals() as stop, progress_bar("Thinking", None) as update:

        def on_depth(so_far: Analysis) -> None:
            update(0, f"depth {so_far.depth}: {so_far.best} {so_far.value:+.1f}")

        analysis = player.analyze(game, *limit, stop, on_depth)
    if json:
        _report_json(analysis)
    else:
        _report(game, analysis)
    if stop.is_set():
        warn(f"Stopped after depth {analysis.depth}.")
        raise typer.Exit(INTERRUPTED)


def _report(game: Game, analysis: Analysis) -> None:
    say(f"{game.turn.title()} to move in {game.fen()}")
    tables = f"the endgame tables of up to {analysis.tables} pieces"
    if (pieces := len(game.position().pieces)) <= analysis.tables:
        say(f"Exact, by {tables}.")
    else:
        used = f", with {tables}" if analysis.tables else ""
        say(f"Depth {analysis.depth}, {analysis.nodes:,} positions searched{used}. A win is +100.")
    say()
    rows = []
    for move, value, plies in analysis.moves:
        proof = proven(value, plies, move in analysis.exact)
        cells = [proof, ""] if proof == "draw" else [f"{value:+z.1f}", proof]
        rows.append([move, *cells, " ".join(map(str, analysis.lines[move][1:SHORT_LINE]))])
    print_table(["Move", "Value", "", "Then"], rows, align="<>")
    say()
    say(f"Best line: {' '.join(map(str, analysis.line))}")
    if analysis.tables == pieces - 1 == 5:
        say("`checkers tables` builds the six-piece tables, which know this position exactly.")


def _report_json(analysis: Analysis) -> None:
    print_json(
        {
            "best": str(analysis.best),
            "value": analysis.value,
            "depth": analysis.depth,
            "nodes": analysis.nodes,
            "tables": analysis.tables,
            "line": list(map(str, analysis.line)),
            "moves": [
                {
                    "move": str(each.move),
                    "value": each.value,
                    "plies": each.plies,
                    "exact": each.move in analysis.exact,
                    "line": list(map(str, analysis.lines[each.move])),
                }
                for each in analysis.moves
            ],
        }
    )
