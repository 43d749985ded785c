"""The game and the position, out to the clipboard or as a picture."""

from functools import partial
from pathlib import Path

from checkers.app.jobs import Worker
from checkers.app.play.controller import PlayController
from checkers.app.window.display import copy_image, copy_text
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.ui import Ui
from checkers.diagram import Diagram
from checkers.pdn import format_pdn


class Sharing:
    def __init__(self, ui: Ui, worker: Worker, controller: PlayController) -> None:
        self._ui, self._worker, self._controller = ui, worker, controller

    def copy_game(self) -> None:
        copy_text(format_pdn(self._controller.session.kept) + "\n")
        self._ui.toast("The game is copied, as PDN.")

    def copy_position(self) -> None:
        copy_text(self._controller.session.game.fen())
        self._ui.toast("The position is copied, as FEN.")

    def copy_svg(self) -> None:
        copy_text(self._diagram().svg())
        self._ui.toast("The diagram is copied, as SVG.")

    def copy_png(self) -> None:
        diagram, done = self._diagram(), "The diagram is copied, as a picture."
        self._worker.start(lambda _: copy_image(diagram.image()), lambda _: self._ui.toast(done))

    def save_diagram(self, suffix: str) -> None:
        diagram = self._diagram()

        def save(path: Path) -> None:
            done = partial(self._ui.toast, f"Saved {path.name}.")
            self._controller.saver.write(partial(diagram.save, path), lambda _: done())

        folder, name = self._controller.settings.last_folder(), f"diagram{suffix}"
        self._ui.open(FileDialog("Save the diagram", suffix, save, folder=folder, save_as=name))

    def _diagram(self) -> Diagram:
        session = self._controller.session
        plain = session.game.diagram(self._controller.sides)
        return plain._replace(bottom=session.bottom, drawings=session.node.drawings)
