"""A file's games as a list that can be searched."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from checkers.app.play.archive import unfinished_path
from checkers.app.play.seats import OWN_EVENT, score_of, seats_from_tags
from checkers.app.play.session import Place, Session
from checkers.explorer import GameIndex
from checkers.files import own_games_path
from checkers.game import Game
from checkers.pdn import Record, result_of
from checkers.pdn.reader import follow
from checkers.pieces import SIDES, other
from learner.coach.tasks import is_problem

RESULTS = {result_of(winner) for winner in (*SIDES, None)}
LOOKS_LIKE_FEN = re.compile(r"""[\s"']*[a-z]?\s*:|[\s"']*[bw]\s*k?\d""", re.IGNORECASE)
MOVE = re.compile(r"\d\d?(?:x\d\d?)*[-x]\d\d?")
MOVE_NUMBER = re.compile(r"(?<!\S)\d\d?\.+\s*(?=\d\d?[-x])")
HALF_TYPED = re.compile(r"#|(\d\d?[-x])+")


class Library:
    """It keeps each game's text and positions, and reads a game again when it is wanted."""

    def __init__(self, name: str, path: Path | None, records: Iterable[Record]) -> None:
        self.name, self.path = name, path
        self.terms: list[str] = []  # what each game can be found by
        self.bad = 0
        self.unsettled: list[tuple[Path, Place, Record]] | None = None
        """While the rest of the file is being read, the games that have been saved meanwhile."""
        self._index = GameIndex.of(self._noting(records))
        self.record = lru_cache(maxsize=256)(lambda place: self._index.record(place))

    def complete(self, whole: Library) -> None:
        """Take in the whole file, of which this has been the beginning."""
        self.terms, self.bad, self._index = whole.terms, whole.bad, whole._index
        saved, self.unsettled = self.unsettled or [], None
        for each in saved:
            self.update(*each)

    def search(self, query: str) -> tuple[list[int], Game | None]:
        """The places of the games that fit, and the position that a FEN or moves asked for."""
        wanted, moves = [], []
        if ":" in query and LOOKS_LIKE_FEN.match(query):
            position = Game(query.strip().strip("\"'"))
        else:
            text = MOVE_NUMBER.sub("", _plain(query.replace("½", "1/2")))
            for word in text.replace(",", " ").split():
                if word in RESULTS or re.fullmatch(r"#\d+", word):
                    wanted.append(f"\0{word}\0")
                elif MOVE.fullmatch(word):
                    moves.append(word)
                elif not HALF_TYPED.fullmatch(word):
                    wanted.append(word)
            position, error = follow(Game(), moves)
            if error:
                raise ValueError(error)
            if not moves:
                return self._holding(wanted, range(len(self.terms))), None
        return self._holding(wanted, self._index.games_at(position).tolist()), position

    def is_problem(self, place: int) -> bool:
        """The user's own games and studies are not."""
        record = self.record(place)
        is_own = (
            self.path in (own_games_path(), unfinished_path())
            or record.tags.get("Event") == OWN_EVENT
        )
        return not is_own and is_problem(record)

    def update(self, path: Path, old: Place, saved: Record) -> None:
        """Keep the list true after a game was saved, in its old place or at the file's end."""
        if self.unsettled is not None:
            self.unsettled.append((path, old, saved))
        at, count = saved.number - 1, len(self.terms)
        if path == self.path and (
            at == count or (at < count and self._index.source(at) == old.source)
        ):
            self._index = self._index.with_record(at, saved)
            self.terms[at : at + 1] = [_terms(saved)]
            self.record.cache_clear()

    def _holding(self, words: list[str], places: Iterable[int]) -> list[int]:
        for word in words:
            places = [place for place in places if word in self.terms[place]]
        return list(places)

    def _noting(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            self.terms.append(_terms(record))
            self.bad += bool(record.error)
            yield record


def open_game(record: Record, path: Path | None, position: Game | None = None) -> Session:
    """A game to study, from its start or this position; or one that was left, to go on with."""
    if not record.playable:
        raise ValueError(f"Game {record.number}: {record.error}")
    if path == unfinished_path() and record.tags.get("Event") == OWN_EVENT:
        places = {unfinished_path(): Place(record.number, record.source)}
        session = Session(record, seats_from_tags(record.tags), places=places)
        session.bottom = session.person or "black"
        return session
    return study_of(record, path, position)


def study_of(record: Record, path: Path | None, position: Game | None) -> Session:
    places = {path: Place(record.number, record.source)} if path else {}
    session, computers = (
        Session(record, study=True, path=path, places=places),
        seats_from_tags(record.tags),
    )
    wanted = position and (position.board, position.turn)
    line = record.root.line()
    session.show(next((each for each in line if (each.board, each.turn) == wanted), line[0]))
    session.bottom = other(*computers) if len(computers) == 1 else record.root.turn
    return session


def result_text(record: Record) -> str:
    """For the user's own games, how they fared."""
    computers = seats_from_tags(record.tags)
    score = score_of(other(*computers), record.result) if len(computers) == 1 else None
    if score is not None:
        return {1: "Won", 0.5: "Drawn", 0: "Lost"}[score]
    return record.result.replace("1/2", "½").strip("*")


def _terms(record: Record) -> str:
    trouble = f"error {record.error}" if record.error else ""
    return _plain(
        " ".join([*record.tags.values(), trouble, f"\0#{record.number}\0{record.result}\0"])
    )


def _plain(text: str) -> str:
    """Without case or accents."""
    text = text.casefold()
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
