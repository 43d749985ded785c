"""Keeping games: the one in progress, the finished ones, and those that were left unfinished."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from checkers.app.play.seats import Computer
from checkers.app.play.session import Place, Session
from checkers.files import data_dir, own_games_path
from checkers.game import game_after
from checkers.pdn import Record, format_pdn, parse_pdn, remove_game, save_game
from checkers.pieces import SIDES
from checkers.versioned_json import (
    DamagedFileError,
    NewerFileError,
    read_json,
    set_aside,
    write_json,
)
from learner.levels import LEVELS

MOST_COPIES = 100  # of the program, running at once

_text_of = lru_cache(maxsize=2)(format_pdn)  # stepping through a game saves the same record


def unfinished_path() -> Path:
    return data_dir() / "unfinished.pdn"


class Archive:
    """Each running copy of the program holds the lock of one file for its game in progress."""

    def __init__(self) -> None:
        self.notes: list[str] = []  # what the user should be told of the files that were found
        self._folder = data_dir() / "in-progress"
        self._path: Path | None = None
        self._lock: BaseFileLock | None = None
        self.filed: list[tuple[Path, Place, Record]] = []  # for lists of games to catch up with

    def restore(self) -> Session | None:
        """Take the first file that no other copy holds, and return its game if it has one."""
        for number in range(1, MOST_COPIES + 1):
            path = self._folder / f"{number}.json"
            lock = _lock_of(path)
            try:
                lock.acquire()
                session = self._read(path)
            except Timeout:
                continue
            except NewerFileError as error:
                lock.release()
                self.notes.append(str(error))
                continue
            self._path, self._lock = path, lock
            return session
        raise OSError(f"more than {MOST_COPIES} copies of the program are running")

    def save(self, session: Session) -> None:
        """Write the game in progress. Once it is finished, it joins the user's collection."""
        if self._path is None and (earlier := self.restore()):  # the folder was out of reach
            self.put_away(earlier)
        assert self._path
        try:
            if is_collected(session):
                self.put_away(session)
        finally:
            write_json(self._path, _to_fields(session))

    def put_away(self, session: Session) -> None:
        """File a game that is leaving the board, if it holds anything of the user's."""
        path = own_games_path() if is_collected(session) else unfinished_path()
        if not (session.unsaved or (path == own_games_path() and not session.study)):
            return
        text = _text_of(session.record)
        if session.places.get(path, Place()).source.replace("\r\n", "\n") != text:
            # With its own text as its source, a game that is filed twice is there once.
            self.file(session, path, session.places.get(path) or Place(0, text))
        if path == own_games_path() and (left := session.places.get(unfinished_path())):
            remove_game(unfinished_path(), replace(session.record, **left._asdict()))
            del session.places[unfinished_path()]

    def file(self, session: Session, path: Path, place: Place) -> Record:
        saved = save_game(path, replace(session.record, **place._asdict()))
        session.places[path] = Place(saved.number, saved.source)
        self.filed.append((path, place, saved))
        return saved

    def gather_strays(self) -> None:
        """File the games that other copies of the program had in progress when they closed."""
        for path in self._folder.glob("*.json"):
            if path != self._path:
                with suppress(Timeout, NewerFileError), _lock_of(path):
                    if session := self._read(path):
                        self.put_away(session)
                        path.unlink()

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _read(self, path: Path) -> Session | None:
        try:
            fields = read_json(path)
            return _from_fields(fields) if fields else None
        except DamagedFileError:
            self.notes.append(set_aside(path))
            return None


def _lock_of(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)


def is_collected(session: Session) -> bool:
    """The user's finished games are kept up to date in their collection, with their notes."""
    return session.path == own_games_path() if session.study else session.finished


def _to_fields(session: Session) -> dict[str, Any]:
    clock = session.clock
    return {
        "pdn": _text_of(session.record),
        "variation": [] if session.node.is_main else [*map(str, session.game.moves)],
        "ply": session.ply,
        "computers": {side: each._asdict() for side, each in session.computers.items()},
        "clock": {side: clock.left(side) for side in SIDES} if clock else {},
        "study": session.study,
        "bottom": session.bottom,
        "unsaved": session.unsaved,
        "path": str(session.path or ""),
        **session.places.get(session.path or unfinished_path(), Place())._asdict(),
        "collected": session.places.get(own_games_path()),
    }


def _from_fields(fields: dict[str, Any]) -> Session:
    try:
        (record,) = parse_pdn(fields["pdn"])
        if not record.playable:
            raise ValueError(record.error)
        session = Session(
            record,
            computers={
                _one_of(SIDES, side): Computer(_one_of(LEVELS, each["level"]), str(each["model"]))
                for side, each in fields["computers"].items()
            },
            study=bool(fields["study"]),
            path=Path(fields["path"]) if fields["path"] else None,
            bottom=_one_of(SIDES, fields["bottom"]),
            unsaved=bool(fields["unsaved"]),
        )
        if collected := fields.get("collected", session.finished and (0, fields["pdn"])):
            session.places[own_games_path()] = Place(int(collected[0]), str(collected[1]))
        if source := str(fields["source"]):
            session.places[session.path or unfinished_path()] = Place(int(fields["number"]), source)
        if session.clock and fields.get("clock"):
            session.clock.banked = {side: float(fields["clock"][side]) for side in SIDES}
        line = game_after(" ".join(fields["variation"]), record.game.start_fen).moves
        if line and not record.root.find(line):  # the line that is shown need not be in the PDN
            session.go_to(0)
            for move in line:
                session.play(move)
        end = session.record.root.find(line) if line else None
        session.show((end or record.end).path()[: max(fields["ply"], 0) + 1][-1])
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        raise DamagedFileError(str(error)) from error
    return session


def _one_of(allowed: Any, value: Any) -> Any:
    return {each: each for each in allowed}[value]
