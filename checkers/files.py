"""Where files live, and how they are written so that a crash never damages one."""

import errno
import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

APP_NAME = "self-taught-checkers"
OWN_GAMES = "mine"  # how an option names the file at `own_games_path`
PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)  # in seconds, between tries to replace a file


def user_path(text: str | Path) -> Path:
    """A path as the user typed it, with ~ for a home folder."""
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises a RuntimeError)
    if len(path.parts) > 1 and path.parts[0].startswith("~") and not Path(path.parts[0]).exists():
        raise ValueError(f"{text}: there is no home folder {path.parts[0]}")
    return path


def assets_dir() -> Path:
    """The shipped files: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


def data_dir() -> Path:
    """The user's models, games and settings."""
    return Path(os.environ.get("CHECKERS_DATA") or platformdirs.user_data_dir(APP_NAME, False))


def own_games_path() -> Path:
    """The collection of the games that the user has finished."""
    return data_dir() / "games.pdn"


def cache_dir() -> Path:
    """What can be made again: compiled code and endgame tables."""
    return Path(os.environ.get("CHECKERS_CACHE") or platformdirs.user_cache_dir(APP_NAME, False))


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all: readers see the old contents until the new are on disk."""
    target = Path(path).resolve()  # through a link, not over it
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:64]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        _replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anyone has the file open, as a virus scanner briefly may."""
    for pause in PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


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


def check_replaceable(path: Path, mark: bytes, kind: str) -> None:
    """A slip must cost no other file: only one of the same kind, with this mark near its start."""
    check_writable(path)
    with suppress(FileNotFoundError), path.open("rb") as file:
        if (start := file.read(1000)) and mark not in start:
            raise ValueError(f"{path} is not {kind}, so it will not be replaced")
