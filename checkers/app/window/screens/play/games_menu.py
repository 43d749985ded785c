"""Opening, saving, copying and pasting games and positions."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from pygame import Rect

from checkers.app.jobs import Job, Worker
from checkers.app.play.archive import unfinished_path
from checkers.app.play.controller import PlayController
from checkers.app.play.library import Library
from checkers.app.play.standing import standings
from checkers.app.window.display import copy_text, pasted_text
from checkers.app.window.editor import EditorDialog
from checkers.app.window.screens.play.details_dialog import DetailsDialog
from checkers.app.window.screens.play.library_dialog import LibraryDialog
from checkers.app.window.screens.play.standing_dialog import StandingDialog
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.menu import Menu
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.files import own_games_path
from checkers.pdn import Record, format_pdn, iter_pdn, save_game
from checkers.pdn.reader import iter_records

LOOKS_LIKE_FEN = re.compile(r"""[\s"']*[a-z]?\s*:|[\s"']*[bw]\s*k?\d""", re.IGNORECASE)


class GamesMenu:
    def __init__(self, ui: Ui, worker: Worker, controller: PlayController) -> None:
        self._ui, self._worker, self._controller = ui, worker, controller
        self._list: LibraryDialog | None = None
        self._reading: Job | None = None

    def drop_down(self, anchor: Rect) -> None:
        items: list[tuple[str, Action]] = [
            ("Open…", self.choose_file),
            *([("List of games…", self.show_list)] if self._list else []),
            ("Names and comment…", self.edit_details),
            ("Save", self.save),
            ("Save to…", self.save_to),
            ("My games…", self.show_own),
            ("Unfinished games…", partial(self._read_own, "Unfinished games", unfinished_path())),
            ("My record…", self.show_record),
            ("Set up a position…", self.set_up),
            ("Copy game (PDN)", self.copy_game),
            ("Copy position (FEN)", self.copy_position),
            ("Paste game or position", self.paste),
        ]
        self._ui.open(Menu(anchor, items))

    def choose_file(self) -> None:
        self._ui.open(FileDialog("Open games", ".pdn", self.open_file, folder=self._folder()))

    def open_file(self, path: Path) -> None:
        path = path.resolve()
        self._controller.configure(folder=str(path.parent))
        self._read(path.name, path, partial(iter_pdn, path), self._opened)

    def show_list(self) -> None:
        if self._list:
            self._ui.open(self._list)

    def show_own(self) -> None:
        self._read_own("My games", own_games_path())

    def show_record(self) -> None:
        def show(library: Library) -> None:
            self._ui.open(StandingDialog(standings(library.records)))

        self._read("My games", None, partial(_games_if_any, own_games_path()), show)

    def set_up(self) -> None:
        session = self._controller.session
        self._ui.open(EditorDialog(session.game.fen(), self._controller.study, session.bottom))

    def edit_details(self) -> None:
        session = self._controller.session
        if session.main:
            raise ValueError("Go back to the game first: this is a variation.")
        if session.finished and not session.study:
            raise ValueError("This game has been filed. Open it from My games to add to it.")
        self._ui.open(DetailsDialog(self._controller))

    def step_through_list(self, key: str) -> None:
        """Open the next game of the list, or with "up" the one before."""
        if self._list and self._list.found:
            self._list.on_key(self._ui, key)
            self._list.accept(self._ui)

    def save(self) -> None:
        if path := self._controller.session.path:
            self._save(path)
        else:
            self.save_to()

    def save_to(self) -> None:
        title = "Save the game (a file's other games are kept)"
        self._ui.open(
            FileDialog(
                title, ".pdn", self._save, folder=self._folder(), save_as="game.pdn", replaces=False
            )
        )

    def copy_game(self) -> None:
        copy_text(format_pdn(self._controller.session.to_keep()) + "\n")
        self._ui.toast("The game is copied, as PDN.")

    def copy_position(self) -> None:
        copy_text(self._controller.session.game.fen())
        self._ui.toast("The position is copied, as FEN.")

    def paste(self) -> None:
        text = pasted_text()
        if LOOKS_LIKE_FEN.match(text):
            self._controller.study(text.strip().strip("\"'"))
        else:
            self._read("Pasted games", None, partial(iter_records, text), self._opened)

    def _folder(self) -> Path | None:
        folder = self._controller.settings.folder
        return Path(folder) if folder and Path(folder).is_dir() else None

    def _read_own(self, name: str, path: Path) -> None:
        self._read(name, path, lambda: reversed(_games_if_any(path)), self._browse)

    def _read(
        self,
        name: str,
        path: Path | None,
        games: Callable[[], Iterable[Record]],
        on_done: Callable[[Library], object],
    ) -> None:
        def read(job: Job) -> Library:
            return Library(name, path, list(takewhile(lambda _: not job.cancelled, games())))

        def done(library: Library) -> None:
            self._ui.notice = None
            on_done(library)

        if self._reading:
            self._reading.cancel()
        self._ui.toast(f"Reading {name}…")
        self._reading = self._worker.start(read, done)

    def _opened(self, library: Library) -> None:
        if len(library.records) == 1:
            self._open_game(library, 0)
        else:
            self._browse(library)

    def _browse(self, library: Library) -> None:
        self._library = library
        self._list = LibraryDialog(library, partial(self._open_game, library))
        self.show_list()

    def _open_game(self, library: Library, index: int) -> None:
        session = library.session(index)
        self._controller.start(session)
        if session.record.error:
            self._ui.toast(f"Game {session.record.number}: {session.record.error}", error=True)

    def _save(self, path: Path) -> None:
        controller, session = self._controller, self._controller.session
        record, path = session.to_keep(), path.resolve()
        if path != session.path:  # a copy of the game there is that file's own, and stays
            record = replace(record, source="")

        def saved(stored: Record) -> None:
            session.saved_as(path, stored)
            if self._list:
                self._library.update(path, record.source, stored)
            controller.configure(folder=str(path.parent))
            controller.saver.save(controller.session)
            self._ui.toast(f"Saved as game {stored.number} of {path.name}.")

        controller.saver.write(partial(save_game, path, record), saved)


def _games_if_any(path: Path) -> list[Record]:
    return list(iter_pdn(path)) if path.exists() and path.stat().st_size else []
