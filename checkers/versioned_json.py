"""JSON files with a format version. One that cannot be read is never overwritten."""

import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from checkers.files import atomic_write

VERSION = 1
MAX_BYTES = 8_000_000

Fields = dict[str, Any]


class NewerFileError(ValueError):
    """A later release wrote the file, and will want it as it is."""


class DamagedFileError(ValueError):
    """The file holds something that this program never wrote."""


def read_json(path: Path, max_bytes: int = MAX_BYTES) -> Fields:
    """The file's fields, of which a missing file has none."""
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(max_bytes))
        newer = fields["version"] > VERSION
    except FileNotFoundError, NotADirectoryError:
        return {}
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DamagedFileError(f"{path} is damaged") from error
    if newer:
        raise NewerFileError(f"{path} is from a newer version, so it is left as it is.")
    return dict(fields)


def read_or_set_aside(path: Path, read: Callable[[Path], Fields] = read_json) -> tuple[Fields, str]:
    """The fields, or else none and what went wrong."""
    try:
        try:
            return read(path), ""
        except DamagedFileError:
            return {}, set_aside(path)
    except (OSError, ValueError) as error:
        return {}, f"{path.name} cannot be used: {error}"


def write_json(path: Path, fields: Fields) -> None:
    with atomic_write(path) as file:
        file.write(json.dumps({"version": VERSION} | fields).encode())


def set_aside(path: Path) -> str:
    """Move a damaged file out of the way, and say so."""
    kept = path.rename(path.with_name(f"{path.name}.damaged-{secrets.token_hex(3)}"))
    return f"{path.name} could not be read, and is kept as {kept}."
