"""A file's games as a list that can be searched, and the user's results in them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from checkers.app.play.archive import unfinished_path
from checkers.app.play.seats import seats_from_tags
from checkers.app.play.session import Session
from checkers.pdn import Record, result_of
from checkers.pieces import other
from learner.levels import LEVELS

SEARCHED_PLIES = 12


@dataclass
class Library:
    name: str
    path: Path | None
    records: list[Record]

    def __post_init__(self) -> None:
        self._texts = [_searchable(record) for record in self.records]

    def search(self, query: str) -> list[int]:
        """The places of the games that hold every word, in a tag or among their first moves."""
        found = list(range(len(self.records)))
        for word in _plain(query).split():
            found = [index for index in found if word in self._texts[index]]
        return found

    def update(self, path: Path, old_text: str, saved: Record) -> None:
        """Keep the list true after a game was saved, over `old_text` or at the file's end."""
        if path == self.path:
            texts = [record.source for record in self.records]
            at = texts.index(old_text) if old_text in texts else len(texts)
            self.records[at : at + 1], self._texts[at : at + 1] = [saved], [_searchable(saved)]

    def session(self, index: int) -> Session:
        """A game to study from its start; or to go on with, if the user left it unfinished."""
        record = self.records[index]
        if not record.playable:
            raise ValueError(f"Game {record.number}: {record.error}")
        if self.path == unfinished_path() and record.tags.get("Event") == "Casual game":
            session = Session(record, seats_from_tags(record.tags))
            session.bottom = session.person or "black"
            return session
        session = Session(record, study=True, path=self.path)
        session.go_to(0)
        computers = seats_from_tags(record.tags)
        session.bottom = other(*computers) if len(computers) == 1 else session.game.turn
        return session


def results_by_level(records: Iterable[Record]) -> dict[int, Counter[str]]:
    """How often the user has "won", "drawn", "lost" and won "unaided" against each level."""
    tallies: dict[int, Counter[str]] = {level: Counter() for level in LEVELS}
    for record in records:
        computers = seats_from_tags(record.tags)
        if len(computers) == 1:
            ((side, computer),) = computers.items()
            words = {
                result_of(other(side)): "won",
                result_of(None): "drawn",
                result_of(side): "lost",
            }
            if word := words.get(record.result):
                tallies[computer.level][word] += 1
                tallies[computer.level]["unaided"] += word == "won" and "Aided" not in record.tags
    return tallies


def _searchable(record: Record) -> str:
    moves = map(str, record.game.moves[:SEARCHED_PLIES])
    trouble = f"error {record.error}" if record.error else ""
    return _plain(
        " ".join([f"#{record.number}", *record.tags.values(), record.result, *moves, trouble])
    )


def _plain(text: str) -> str:
    """Without case or accents."""
    text = text.casefold()
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
