"""Keeping games: the one in progress, the finished ones, and those that were left unfinished."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from checkers.app.play.seats import Computer
from checkers.app.play.session import Session
from checkers.files import data_dir, own_games_path
from checkers.game import game_after
from checkers.pdn import format_pdn, parse_pdn, remove_game, save_game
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


def unfinished_path() -> Path:
    return data_dir() / "unfinished.pdn"


class Archive:
    """Each running copy of the program holds the lock of one file for its game in progress."""

    def __init__(self) -> None:
        self.notes: list[str] = []  # what the user should be told of the files that were found
        self._folder = data_dir() / "in-progress"
        self._path: Path | None = None
        self._lock: BaseFileLock | None = None
        self._filed = ""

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
        write_json(self._path, _to_fields(session))
        if session.finished and not session.study:
            self.put_away(session)

    def put_away(self, session: Session) -> None:
        """File a game that is leaving the board, if it holds anything of the user's."""
        finished = session.finished and not session.study
        if not (
            session.unsaved
            or (finished and (session.moves or "Termination" in session.record.tags))
        ):
            return
        record = session.to_keep()
        text = format_pdn(record)
        if text != self._filed:
            # With its own text as its source, a game that is filed twice is there once.
            path = own_games_path() if finished else unfinished_path()
            resumed = record.source and not (session.path or session.study)
            save_game(path, record if resumed and not finished else replace(record, source=text))
            if resumed and finished:
                remove_game(unfinished_path(), record)
            self._filed = text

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


def _to_fields(session: Session) -> dict[str, Any]:
    record = session.main or session.record
    return {
        "pdn": format_pdn(record),
        "variation": [str(move) for move in session.moves] if session.main else [],
        "ply": session.ply,
        "computers": {side: each._asdict() for side, each in session.computers.items()},
        "study": session.study,
        "bottom": session.bottom,
        "unsaved": session.unsaved,
        "path": str(session.path or ""),
        "number": record.number,
        "source": record.source,
    }


def _from_fields(fields: dict[str, Any]) -> Session:
    try:
        (record,) = parse_pdn(fields["pdn"])
        if not record.playable:
            raise ValueError(record.error)
        session = Session(
            replace(record, number=int(fields["number"]), source=str(fields["source"])),
            computers={
                _one_of(SIDES, side): Computer(_one_of(LEVELS, each["level"]), str(each["model"]))
                for side, each in fields["computers"].items()
            },
            study=bool(fields["study"]),
            path=Path(fields["path"]) if fields["path"] else None,
            bottom=_one_of(SIDES, fields["bottom"]),
            unsaved=bool(fields["unsaved"]),
        )
        if fields["variation"]:
            session.show_line(game_after(" ".join(fields["variation"]), record.game.start_fen))
        session.go_to(fields["ply"])
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        raise DamagedFileError(str(error)) from error
    return session


def _one_of(allowed: Any, value: Any) -> Any:
    return {each: each for each in allowed}[value]
