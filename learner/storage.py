"""Model files, and where they are kept.

A file is a NumPy .npz archive with no pickle in it: `header` is JSON, and `weights` is an array.
"""

import json
import math
import os
import secrets
import zipfile
import zlib
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from checkers.files import assets_dir, atomic_write, data_dir, user_path
from learner.model import PATTERN_STEP, Checkpoint, Model
from learner.settings import MAX_GAMES, Settings, check_number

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


def load_model(name_or_path: str | Path) -> Model:
    """A shipped model by its name, `six` or `patterns`, or any model by its path."""
    path = model_path(name_or_path)
    with path.open("rb") as file:
        try:
            return _read(file)
        except _DAMAGE as error:
            raise ValueError(f"{path} is not a model file, or it is damaged") from error
        except ValueError as error:
            raise ValueError(f"{path} cannot be used as a model: {error}") from error


def save_model(model: Model, path: str | Path) -> None:
    model.check()
    header = {
        "format": FORMAT_VERSION,
        "games": model.games,
        "settings": asdict(model.settings),
        "history": [checkpoint._asdict() for checkpoint in model.history],
    }
    weights = model.compact_weights()
    with atomic_write(user_path(path)) as file:
        np.savez_compressed(file, header=np.bytes_(json.dumps(header)), weights=weights)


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
    """Their names, strongest first."""
    return [
        name for name in ("patterns", "six") if (assets_dir() / "models" / f"{name}.npz").exists()
    ]


def models_dir() -> Path:
    return data_dir() / "models"


def user_models() -> list[Path]:
    """The models in the user's data folder, newest first."""
    return sorted(models_dir().glob("*.npz"), key=lambda path: path.stat().st_mtime, reverse=True)


def new_model_path(features: str) -> Path:
    """A name that no other run has, even one that starts in the same second."""
    return models_dir() / f"{features}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.npz"


def _read(file: BinaryIO) -> Model:
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB")
        header = json.loads(np.lib.format.read_array(archive.open("header.npy")).tobytes())
        if header["format"] != FORMAT_VERSION:
            raise ValueError(
                f"it has format version {header['format']!r:.20}, and this program reads version "
                f"{FORMAT_VERSION}: update the program"
            )
        weights = np.lib.format.read_array(archive.open("weights.npy"))
    settings = Settings(**header["settings"])
    if settings.features == "patterns":
        weights = weights * np.float32(PATTERN_STEP)
    check_number("its number of games", header["games"], 0, MAX_GAMES, whole=True)
    history = tuple(_read_checkpoint(**entry) for entry in header["history"])
    return Model(weights, settings, header["games"], history)


def _read_checkpoint(games: Any, error: Any, plies: Any, weights: Any, scores: Any) -> Checkpoint:
    scores = {str(name): float(score) for name, score in dict(scores).items()}
    numbers = [games, error, plies, *weights, *scores.values()]
    if len(weights) not in (0, 7) or not all(map(math.isfinite, numbers)):
        raise ValueError("its history is damaged")
    return Checkpoint(int(games), float(error), float(plies), tuple(map(float, weights)), scores)
