"""PDN files: reading them, and saving games into them without harm to the games around."""

import codecs
import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import charset_normalizer

from checkers.files import atomic_write
from checkers.pdn.reader import MAX_SIZE, iter_records
from checkers.pdn.record import Record
from checkers.pdn.syntax import MAX_GAMES, GameText, PdnError, split_games
from checkers.pdn.writer import format_pdn

# Any bytes are Latin-1, so the moves of a file in another code page are read too.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
LOCK_SECONDS = 30


def read_pdn(path: str | Path) -> list[Record]:
    """Every game of a file. A bad game has an `error`, and never costs the others."""
    return list(iter_pdn(path))


def iter_pdn(path: str | Path) -> Iterator[Record]:
    """Like `read_pdn`, but one game at a time."""
    with _naming(path):
        yield from iter_records(_read_text(path)[0])


def append_games(path: str | Path, records: Iterable[Record]) -> None:
    """Add games to the end of a file, which is made if need be."""
    with _editing(path) as collection:
        collection.append([format_pdn(record) for record in records])


def save_game(path: str | Path, record: Record) -> Record:
    """Save a game over the text that it was read from, or at the end if the file lacks that.

    Keep the record that is returned: saving that one again replaces this copy.
    """
    with _editing(path) as collection:
        text = format_pdn(record)
        number = collection.find(record.source, record.number)
        if number:
            collection.replace(number, text)
        else:
            collection.append([text])
        number = number or len(collection.games) + 1
        return replace(record, number=number, source=collection.with_line_ends(text))


def remove_game(path: str | Path, record: Record) -> None:
    """Take out the text that a game was read from, if the file has it."""
    with _editing(path) as collection:
        if number := collection.find(record.source, record.number):
            collection.replace(number, "")


class _Collection:
    """A file's text, to be changed once. The other games keep theirs."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.games = list(split_games(text))
        self.line_end = "\r\n" if "\r\n" in text else "\n"

    def with_line_ends(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace("\n", self.line_end)

    def find(self, source: str, likely_number: int) -> int | None:
        """The number of the game with this text, which may have moved since it was read."""
        numbers = [
            number
            for number, game in enumerate(self.games, 1)
            if self.text[game.start : game.end] == source
        ]
        return min(numbers, key=lambda number: abs(number - likely_number), default=None)

    def append(self, texts: list[str]) -> None:
        if len(self.games) + len(texts) > MAX_GAMES:
            raise PdnError(f"a file holds at most {MAX_GAMES:,} games: save to a new one")
        if texts:
            self._splice(len(self.text), len(self.text), "\n\n".join(texts), self.games[-1:])

    def replace(self, number: int, text: str) -> None:
        game = self.games[number - 1]
        self._splice(game.start, game.end, text, self.games[: number - 1][-1:])

    def _splice(self, start: int, end: int, text: str, previous: list[GameText]) -> None:
        before, after = self.text[:start], self.text[end:]
        if any(not (game.ending or game.line.moves or game.error) for game in previous):
            before = self._ended(before, 1) + "*"  # or new tags would be read as more of its own
        if not after.startswith(("\r", "\n")):
            after = self.line_end * (2 if after else 1) + after
        game = self.with_line_ends(text)
        self.text = self._ended(before, 2) + (game + after if game else after.lstrip("\r\n"))

    def _ended(self, text: str, line_ends: int) -> str:
        """The text with at least so many line ends after it, unless there is none."""
        missing = line_ends - text[len(text.rstrip("\r\n\ufeff")) :].count("\n")
        return text + self.line_end * missing if text.strip("\ufeff") else text


@contextmanager
def _editing(path: str | Path) -> Iterator[_Collection]:
    """Read, change and write a file, while other copies of the program wait their turn."""
    from filelock import FileLock, Timeout  # slow to import, and reading does not need it

    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise PdnError(f"{path} is a folder or a device, not a file")
    if target.exists() and not os.access(target, os.W_OK):  # replacing it would still succeed
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    lock = target.with_name(f".{target.name[:64]}.lock")
    try:
        with _naming(path), FileLock(lock, timeout=LOCK_SECONDS):
            text, encoding = _read_text(path) if target.exists() else ("", "utf_8")
            collection = _Collection(text)
            if text.strip("\ufeff \t\r\n") and not collection.games:
                raise PdnError("it holds something other than games, so it is left as it is")
            yield collection
            if collection.text == text:
                return
            data = _encode(collection.text, encoding)
            if len(data) > MAX_SIZE:
                raise PdnError(f"it would grow past {MAX_SIZE // 10**6} MB: save to a new file")
            with atomic_write(path) as file:
                file.write(data)
    except Timeout:
        raise OSError(errno.EBUSY, "another program is saving to it", str(path)) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # not the lock's name


def _read_text(path: str | Path) -> tuple[str, str]:
    """The text, and the encoding that gives its very bytes back, even if the guess was wrong."""
    with Path(path).open("rb") as file:
        data = file.read(MAX_SIZE + 1)
    if len(data) > MAX_SIZE:
        raise PdnError(f"it is larger than {MAX_SIZE // 10**6} MB, which is the limit")
    # PDN is mostly digits and signs, which the usual threshold can take for a sign of garbage.
    guess = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if guess is None or (guess.encoding == "latin_1" and b"\0" in data.rstrip(b"\0\x1a")):
        raise PdnError("it is not a text file")
    encoding = _BYTE_ORDERS.get(data[:2], "") if guess.encoding == "utf_16" else guess.encoding
    del guess  # which holds the text once more
    return data.decode(encoding), encoding


def _encode(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding, "replace" if encoding.startswith("utf") else "strict")
    except UnicodeEncodeError as error:
        raise PdnError(
            f"it is in an old encoding that has no {text[error.start]!r}, so it is left as it is: "
            "save the game to a new file"
        ) from None


@contextmanager
def _naming(path: str | Path) -> Iterator[None]:
    try:
        yield
    except PdnError as error:
        raise PdnError(f"{path}: {error}") from None
