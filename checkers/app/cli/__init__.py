"""The command line: one file a command.

Commands import what is heavy (Numba, pygame, rich) inside their functions, so that `--help` is
quick. They report a user's mistake by raising ValueError or OSError; `main` does the rest.
"""

import io
import sys
import warnings

import typer

from checkers.app.cli import (
    analyze,
    book,
    compare,
    diagram,
    explore,
    lab,
    match,
    play,
    puzzles,
    replay,
    review,
    tables,
    train,
    weights,
)
from checkers.app.cli.output import warn
from checkers.app.cli.signals import INTERRUPTED
from checkers.app.text import describe

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help loads in half the time, and never reads text as markup
)
app.command()(play.play)
app.command()(train.train)
app.command()(compare.compare)
app.command()(weights.weights)
app.command()(match.match)
app.command()(analyze.analyze)
app.command()(review.review)
app.command()(explore.explore)
app.command()(diagram.diagram)
app.command()(puzzles.puzzles)
app.command()(book.book)
app.command()(tables.tables)
app.command()(replay.replay)
app.add_typer(lab.app, name="lab")


@app.callback(invoke_without_command=True)
def _play_by_default(context: typer.Context) -> None:
    """Checkers against an AI that teaches itself. With no command, the window opens."""
    if context.invoked_subcommand is None:
        play.play()


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit. Typer itself turns Ctrl-C and a closed pipe into quiet exits."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Line by line, a closed pipe or a full disk is met inside the command, not at exit.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    warnings.showwarning = lambda message, *_, **__: warn(f"Warning: {message}")
    try:
        app(arguments)
    except Exception as error:
        if not (isinstance(error, ValueError | OSError) or hasattr(error, "in_users_code")):
            raise
        warn(f"Error: {describe(error)}")
        sys.exit(INTERRUPTED if isinstance(error, InterruptedError) else 1)
