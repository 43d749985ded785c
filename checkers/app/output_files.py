"""The files that a command writes, checked before any time is spent on the work."""

import errno
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from checkers.app.plots import plot_format
from checkers.files import OWN_GAMES, own_games_path, user_path
from learner.settings import SOURCES
from learner.storage import load_model

_FIRST_BYTES = 1000  # enough to tell what wrote a file


def resolve_source(source: str) -> str:
    """A source as `Settings` takes it. A file gets its whole path, for a resumed run to find."""
    if source in SOURCES:
        return source
    path = own_games_path() if source == OWN_GAMES else user_path(source)
    if source == OWN_GAMES and not path.is_file():
        raise ValueError("you have no games of your own yet: finish one on the Play screen first")
    if not path.is_file():
        choices = ", ".join([*SOURCES, OWN_GAMES])
        raise ValueError(f"the source must be one of {choices} or a PDN file: there is no {source}")
    return str(path.resolve())


def check_writable(path: Path) -> None:
    """Raise the error that saving would."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is a folder or a device: give the name of a file")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def check_exports(plot: Path | None, csv: Path | None = None) -> None:
    """A chart may replace a chart, and a history a history. A slip must cost no other file."""
    if plot:
        plot_format(plot)
    if csv and csv.suffix.lower() in (".npz", ".pdn"):
        raise ValueError(f"--csv needs a file of its own, and {csv} is for a model or for games")
    for path, mark, kind in ((plot, b"Matplotlib", "a chart"), (csv, b"seed,games,", "a history")):
        if path:
            check_writable(path)
            with suppress(FileNotFoundError), path.open("rb") as file:
                if (start := file.read(_FIRST_BYTES)) and mark not in start:
                    raise ValueError(f"{path} is not {kind}, so it will not be replaced")
    if plot and csv and plot.resolve() == csv.resolve():
        raise ValueError("--plot and --csv need a file each")


def check_model_path(path: Path) -> None:
    """A model may replace another, but nothing else: not a damaged one, nor a newer version's."""
    check_writable(path)
    if path.exists() and path.stat().st_size:
        try:
            load_model(path)
        except ValueError as error:
            raise ValueError(f"{error}. It will not be replaced: choose another name") from error
