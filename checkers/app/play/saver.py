"""Saving as the game goes on: in order, in the background, and with failures made known."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from checkers.app.jobs import Worker
from checkers.app.play.archive import Archive
from checkers.app.play.preferences import load_settings, save_settings
from checkers.app.play.session import Place, Session
from checkers.app.text import describe
from checkers.files import own_games_path
from checkers.pdn import Record


class Saver:
    def __init__(self, worker: Worker, warn: Callable[[str], object]) -> None:
        self.problem = ""  # why the game is not being saved, for as long as that lasts
        self.on_filed: Callable[[Path, Place, Record], object] = lambda *_: None
        self._worker, self._warn = worker, warn
        self._archive = Archive()
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._unfiled: list[Session] = []
        self.settings, self._settings_note = load_settings()

    def restore(self) -> Session | None:
        session = None
        try:
            session = self._archive.restore()
        except OSError as error:
            self._fail(error)
        if notes := " ".join([self._settings_note, *self._archive.notes]).strip():
            self._warn(notes)
        self.write(self._archive.gather_strays, on_error=self._fail)
        return session

    def change_settings(self, **changes: Any) -> None:
        changes = {
            name: new for name, new in changes.items() if getattr(self.settings, name) != new
        }
        if changes:
            vars(self.settings).update(changes)
            self.write(partial(save_settings, changes), on_error=self._fail_settings)

    def save(self, session: Session, replaced: Session | None = None) -> None:
        """Save the game in progress, after filing the one whose place it takes."""
        work = partial(self._save, _snapshot(session), replaced and _snapshot(replaced))
        self.write(work, self._succeed, self._fail)

    def save_to(self, session: Session, path: Path, on_done: Callable[[Record], object]) -> None:
        """Another file's copy of the game is that file's own, and stays."""
        now = _snapshot(session)

        def work() -> Record:
            replaces = path in (now.path, own_games_path())
            return self._archive.file(now, path, (replaces and now.places.get(path)) or Place())

        def done(saved: Record) -> None:
            session.path, session.unsaved = path, session.kept is not now.kept
            on_done(saved)

        self.write(work, done)

    def write[T](
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        """Do some work on the user's files, after all that was asked for before it."""
        future = self._writer.submit(work)
        self._worker.start(lambda _: future.result(), on_done, on_error)

    def close(self) -> None:
        self._writer.shutdown()
        self._archive.close()

    def _save(self, session: Session, replaced: Session | None) -> None:
        if replaced:
            self._unfiled.append(replaced)
        try:
            while self._unfiled:  # what cannot be filed now is tried again with each save
                self._archive.put_away(self._unfiled[0])
                del self._unfiled[0]
        finally:
            self._archive.save(session)

    def _succeed(self, _: None) -> None:
        self.problem = ""
        while self._archive.filed:
            self.on_filed(*self._archive.filed.pop(0))

    def _fail(self, error: Exception) -> None:
        if not self.problem:
            self._warn(f"Your games cannot be saved just now. {describe(error)}")
        self.problem = describe(error)

    def _fail_settings(self, error: Exception) -> None:
        if not (self._settings_note or self.problem):
            self._settings_note = f"The settings cannot be saved. {describe(error)}"
            self._warn(self._settings_note)


def _snapshot(session: Session) -> Session:
    twin = copy(session)
    twin.leave_trial()
    return twin
