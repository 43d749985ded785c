"""A file's games as a list that can be searched."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from checkers.app.play.archive import unfinished_path
from checkers.app.play.seats import seats_from_tags
from checkers.app.play.session import OWN_EVENT, Session
from checkers.pdn import Record, result_of
from checkers.pieces import SIDES, other

SEARCHED_PLIES = 40
RESULTS = {result_of(winner) for winner in (*SIDES, None)}
MOVE = re.compile(r"(\d\d?)(?:x\d\d?)*[-x](\d\d?)")
MOVE_NUMBER = re.compile(r"(?<!\S)\d\d?\.+\s*(?=\d\d?[-x])")
HALF_TYPED = re.compile(r"#|(\d\d?[-x])+")


@dataclass
class Library:
    name: str
    path: Path | None
    records: list[Record]

    def __post_init__(self) -> None:
        self._terms = [_Terms.of(record) for record in self.records]

    def search(self, query: str) -> list[int]:
        """The places of the games that hold every word, and that begin with any moves given."""
        wanted = _Query(query)
        return [index for index, terms in enumerate(self._terms) if wanted.fits(terms)]

    def update(self, path: Path, old_text: str, saved: Record) -> None:
        """Keep the list true after a game was saved, over `old_text` or at the file's end."""
        if path == self.path:
            texts = [record.source for record in self.records]
            at = texts.index(old_text) if old_text in texts else len(texts)
            self.records[at : at + 1], self._terms[at : at + 1] = [saved], [_Terms.of(saved)]

    def session(self, index: int) -> Session:
        """A game to study from its start; or to go on with, if the user left it unfinished."""
        record = self.records[index]
        if not record.playable:
            raise ValueError(f"Game {record.number}: {record.error}")
        if self.path == unfinished_path() and record.tags.get("Event") == OWN_EVENT:
            session = Session(record, seats_from_tags(record.tags))
            session.bottom = session.person or "black"
            return session
        session = Session(record, study=True, path=self.path)
        session.go_to(0)
        computers = seats_from_tags(record.tags)
        session.bottom = other(*computers) if len(computers) == 1 else session.game.turn
        return session


class _Terms(NamedTuple):
    """What a game can be found by."""

    text: str
    exact: set[str]  # its number and its result
    opening: list[tuple[int, int]]  # each move's first and last square

    @classmethod
    def of(cls, record: Record) -> Self:
        trouble = f"error {record.error}" if record.error else ""
        return cls(
            _plain(" ".join([*record.tags.values(), trouble])),
            {f"#{record.number}", record.result},
            [(move.path[0], move.path[-1]) for move in record.game.moves[:SEARCHED_PLIES]],
        )


class _Query:
    def __init__(self, text: str) -> None:
        self._words: list[str] = []
        self._exact: set[str] = set()
        self._opening: list[tuple[int, int]] = []
        text = text.replace("½", "1/2")
        for word in MOVE_NUMBER.sub("", _plain(text)).replace(",", " ").split():
            if word in RESULTS or re.fullmatch(r"#\d+", word):
                self._exact.add(word)
            elif move := MOVE.fullmatch(word):
                self._opening.append((int(move[1]), int(move[2])))
            elif not HALF_TYPED.fullmatch(word):
                self._words.append(word)

    def fits(self, terms: _Terms) -> bool:
        return (
            self._exact <= terms.exact
            and terms.opening[: len(self._opening)] == self._opening
            and all(word in terms.text for word in self._words)
        )


def _plain(text: str) -> str:
    """Without case or accents."""
    text = text.casefold()
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
