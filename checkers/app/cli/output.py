"""What the commands print: results on standard output, everything else on standard error.

All text goes through `plain`, so that a name or comment from a file cannot drive the terminal.
"""

import errno
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from checkers.files import user_path


def file_option(name: str, text: str) -> Any:
    return typer.Option(name, metavar="FILE", help=text, callback=_expanded)


def _expanded(path: Path | None) -> Path | None:
    return path and user_path(path)


def offer_functions(file: str | None) -> None:
    """Run a file of features, so that the models that call its functions can be opened."""
    if file:
        from learner.model import offered_features
        from learner.value.linear.lists import read_features

        offered_features[:] = read_features(file)


FunctionsOption = Annotated[
    str | None,
    typer.Option(
        "--features",
        metavar="FILE.py",
        help="The file that has the model's functions, if it has any.",
        callback=offer_functions,
    ),
]
PlotOption = Annotated[Path | None, file_option("--plot", "Save the charts, as .png or .svg.")]
CsvOption = Annotated[Path | None, file_option("--csv", "Save the history as CSV.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

# Control characters but the line feed, and the marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    r"""Spell out control characters.

    >>> print(plain("\x1b[2J[red]"))
    \x1b[2J[red]
    """
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    """Print part of the result."""
    try:
        print(plain(text))
    except OSError as error:  # Windows calls a closed pipe an invalid argument
        raise (BrokenPipeError(errno.EPIPE, "") if error.errno == errno.EINVAL else error) from None


def warn(text: str) -> None:
    """Print a remark that is no part of the result."""
    with suppress(OSError):  # the terminal may have closed, and there may be work still to save
        sys.stderr.write(f"{plain(text)}\n")  # in one piece, as other processes may write too


def print_json(result: Mapping[str, object]) -> None:
    """Print the result for a script. It is ASCII, so it survives any output encoding."""
    say(json.dumps(result, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "") -> None:
    """Print aligned columns. `align` has a "<" or ">" for each; left is the default.

    >>> print_table(["Move", "Value"], [["11-15", "+1.5"]], align="<>")
    Move   Value
    11-15   +1.5
    """
    from rich.cells import cell_len

    lines = [[plain(str(cell)).replace("\n", " ") for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for cell, width, side in zip(line, widths, align.ljust(len(header)), strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if side == ">" else cell + padding)
        say("  ".join(cells).rstrip())


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Callable[..., None]]:
    """Show a bar on standard error, if that is a terminal. Yields `update(done, note="")`."""
    if not sys.stderr.isatty():
        yield lambda done, note="": None
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.fields[note]}", markup=False),
        console=Console(stderr=True),
        refresh_per_second=4,
        redirect_stdout=False,
        transient=True,
    ) as bar:
        task = bar.add_task(plain(label), total=total, note="")
        yield lambda done, note="": bar.update(task, completed=done, note=plain(note))
