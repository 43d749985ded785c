"""The files that a run reads and writes, checked before any time is spent on training."""

import errno
import os
import tempfile
import zipfile
from pathlib import Path

from checkers.app.plots import plot_format
from checkers.files import OWN_GAMES, own_games_path
from learner.settings import SOURCES
from learner.storage import load_model


def resolve_source(source: str) -> str:
    """A source as `Settings` takes it. A file gets its whole path, for a resumed run to find."""
    if source in SOURCES:
        return source
    path = own_games_path() if source == OWN_GAMES else Path(source).expanduser()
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


def check_exports(plot: Path | None, csv: Path | None) -> None:
    """A slip after --csv must not cost a model or a file of games."""
    if plot:
        plot_format(plot)
    for path in filter(None, (plot, csv)):
        check_writable(path)
    if csv and (csv.suffix.lower() in (".npz", ".pdn") or zipfile.is_zipfile(csv.expanduser())):
        raise ValueError(f"--csv needs a file of its own, and {csv} is for a model or for games")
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
