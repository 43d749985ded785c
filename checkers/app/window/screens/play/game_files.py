"""Opening, listing and saving games."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice, takewhile
from pathlib import Path

from checkers.app.jobs import Job
from checkers.app.play.archive import unfinished_path
from checkers.app.play.controller import PlayController
from checkers.app.play.library import LOOKS_LIKE_FEN, Library, open_game
from checkers.app.play.standing import games_if_any, standings
from checkers.app.window.display import pasted_text
from checkers.app.window.editor import EditorDialog
from checkers.app.window.screen import Frame
from checkers.app.window.screens.play.collections_dialog import CollectionsDialog
from checkers.app.window.screens.play.details_dialog import DetailsDialog
from checkers.app.window.screens.play.library_dialog import LibraryDialog
from checkers.app.window.screens.play.standing_dialog import StandingDialog
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.files import own_games_path
from checkers.game import Game
from checkers.pdn import Record, iter_pdn
from checkers.pdn.reader import FIRST_GAMES, iter_records


class GameFiles:
    def __init__(self, app: Frame, controller: PlayController) -> None:
        self._app, self._ui, self._worker, self._controller = app, app.ui, app.worker, controller
        self._list: LibraryDialog | None = None
        self._reading: Job | None = None

    @property
    def has_list(self) -> bool:
        return bool(self._list)

    def choose_file(self) -> None:
        self._choose("Open games", self.open_file)

    def show_collections(self) -> None:
        collections = self._controller.collections
        add = partial(self._choose, "Add to the explorer", collections.add)
        self._ui.open(CollectionsDialog(collections, add))

    def open_file(self, path: Path) -> None:
        path = path.resolve()
        self._controller.configure(folder=str(path.parent))
        self._read(path.name, path, partial(iter_pdn, path), self._opened)

    def show_list(self) -> None:
        if self._list:
            self._ui.open(self._list)

    def show_own(self) -> None:
        self._read_own("My games", own_games_path())

    def show_unfinished(self) -> None:
        self._read_own("Unfinished games", unfinished_path())

    def show_record(self) -> None:
        self._controller.saver.write(
            standings,
            lambda found: self._ui.open(StandingDialog(found)),
        )

    def set_up(self) -> None:
        session = self._controller.session
        self._ui.open(EditorDialog(session.game.fen(), self._controller.study, session.bottom))

    def edit_details(self) -> None:
        self._ui.open(DetailsDialog(self._controller))

    def step_through_list(self, key: str) -> None:
        """Open the next game of the list, or with "up" the one before."""
        if not (self._list and self._list.step(key)):
            raise ValueError("The list has no more games.")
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

    def paste(self) -> None:
        text = pasted_text()
        if LOOKS_LIKE_FEN.match(text):
            self._controller.study(text.strip().strip("\"'"))
        else:
            self._read("Pasted games", None, partial(iter_records, text), self._opened)

    def _choose(self, title: str, on_choose: Callable[[Path], object]) -> None:
        self._ui.open(FileDialog(title, ".pdn", on_choose, folder=self._folder()))

    def _folder(self) -> Path | None:
        return self._controller.settings.last_folder()

    def _read_own(self, name: str, path: Path) -> None:
        self._read(name, path, partial(games_if_any, path), partial(self._browse, is_own=True))

    def _read(
        self,
        name: str,
        path: Path | None,
        games: Callable[[], Iterable[Record]],
        on_done: Callable[[Library], object],
    ) -> None:
        def read(job: Job) -> Library:
            records = takewhile(lambda _: not job.cancelled, games())
            first = list(islice(records, FIRST_GAMES))
            if len(first) == FIRST_GAMES:  # list these, while the others are read
                beginning.append(Library(name, path, first))
                beginning[0].unsettled = []
                job.post(partial(show, beginning[0]))
            return Library(name, path, chain(first, records))

        def show(library: Library) -> None:
            self._ui.notice = None
            on_done(library)

        def done(whole: Library) -> None:
            if not beginning:
                show(whole)
            elif self._list:
                self._list.complete(whole)

        def fail(error: Exception) -> None:
            if beginning and self._list:
                self._ui.close(self._list)
                self._list = None
            self._app.report(error)

        beginning: list[Library] = []
        if self._reading and self._reading.running:
            self._reading.cancel()
            self._list = None  # it may have only the beginning of its file
        self._ui.toast(f"Reading {name}…")
        self._reading = self._worker.start(read, done, fail)

    def _opened(self, library: Library) -> None:
        if len(library.terms) == 1:
            self._list = None
            self._open_game(library, 0)
        else:
            self._browse(library)

    def _browse(self, library: Library, is_own: bool = False) -> None:
        self._controller.saver.on_filed = library.update
        self._list = LibraryDialog(
            library, self._controller, partial(self._open_game, library), is_own
        )
        self.show_list()

    def _open_game(self, library: Library, place: int, position: Game | None = None) -> None:
        record = library.record(place)
        if library.is_problem(place) and not position:
            self._app.show("practice", problem=record, path=library.path)
        else:
            self._controller.start(open_game(record, library.path, position))
            self._app.show("play")
        if record.error:
            self._ui.toast(f"Game {record.number}: {record.error}", error=True)

    def _save(self, path: Path) -> None:
        controller, path = self._controller, path.resolve()

        def saved(stored: Record) -> None:
            controller.configure(folder=str(path.parent))
            controller.saver.save(controller.session)
            self._ui.toast(f"Saved as game {stored.number} of {path.name}.")

        controller.saver.save_to(controller.session, path, saved)
