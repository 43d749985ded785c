"""Model files, and where they are kept.

A file is a NumPy .npz archive with no pickle in it: `header` is JSON, and `weights` is an array.
"""

import json
import os
import re
import secrets
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from checkers.files import assets_dir, atomic_write, data_dir, user_path

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 64 * 2**20

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    MemoryError,
    OSError,
    OverflowError,
    RuntimeError,
    TypeError,
)


class MissingFunctionError(ValueError):
    """The file is sound, but one of its features is a function that was not given."""


@contextmanager
def reading(path: Path) -> Iterator[tuple[Any, NDArray[Any]]]:
    """A file's header and weights. What goes wrong with them in the block is blamed on the file."""
    with path.open("rb") as file:
        try:
            yield _read(file)
        except _DAMAGE as error:
            raise ValueError(f"{path} is not a model file, or it is damaged") from error
        except MissingFunctionError as error:
            raise MissingFunctionError(f"{path}: {error}") from None
        except ValueError as error:
            raise ValueError(f"{path} cannot be used as a model: {error}") from error


def write(path: str | Path, header: dict[str, Any], weights: NDArray[Any]) -> None:
    text = json.dumps({"format": FORMAT_VERSION} | header)
    with atomic_write(user_path(path)) as file:
        np.savez_compressed(file, header=np.bytes_(text), weights=weights)


def model_path(name_or_path: str | Path) -> Path:
    if name_or_path in shipped_models():
        return assets_dir() / "models" / f"{name_or_path}.npz"
    if not name_or_path:
        raise ValueError("the name of a model is empty")
    path = user_path(name_or_path)
    for candidate in (path, Path(f"{path}.npz"), models_dir() / path, models_dir() / f"{path}.npz"):
        if candidate.is_file():
            return candidate
    shipped = " and ".join(shipped_models())
    raise FileNotFoundError(f"there is no model file {path} (the shipped models are {shipped})")


def model_name(path: Path) -> str:
    """What to type for the model in this file, which may be called as a shipped one is."""
    return f".{os.sep}{path}" if str(path) in shipped_models() else str(path)


def shipped_models() -> list[str]:
    """Their names, the largest and so the strongest first."""
    files = (assets_dir() / "models").glob("*.npz")
    return [path.stem for path in sorted(files, key=lambda path: -path.stat().st_size)]


def models_dir() -> Path:
    return data_dir() / "models"


def user_models() -> list[Path]:
    """The models in the user's data folder, newest first."""
    return sorted(models_dir().glob("*.npz"), key=lambda path: path.stat().st_mtime, reverse=True)


def new_model_path(about: str) -> Path:
    """A name that says what a model is, and that no other has, even one of the same moment."""
    words = re.findall(r"[a-z0-9.]+", about.lower().replace("η", "rate").replace("ε", "explore"))
    name = "-".join(words).replace("0.", "0p").replace(".", "-")[:80]
    return models_dir() / f"{name}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(3)}.npz"


def _read(file: BinaryIO) -> tuple[Any, NDArray[Any]]:
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB")
        header = json.loads(np.lib.format.read_array(archive.open("header.npy")).tobytes())
        if header["format"] != FORMAT_VERSION:
            raise ValueError(
                f"it has format version {header['format']!r:.20}, and this program reads version "
                f"{FORMAT_VERSION}: update the program"
            )
        return header, np.lib.format.read_array(archive.open("weights.npy"))
