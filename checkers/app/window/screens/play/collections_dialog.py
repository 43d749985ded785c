"""The files that the explorer draws on."""

from functools import partial

from pygame import Rect

from checkers.app.play.collections import Collections
from checkers.app.text import counted
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.app.window.toolkit.widgets import button
from checkers.files import own_games_path


class CollectionsDialog(Dialog):
    title = "The explorer's collections"
    size = (660, 400)

    def __init__(self, collections: Collections, choose_file: Action) -> None:
        self._collections, self._choose_file = collections, choose_file
        self._scroller = Scroller(row_height=36)

    def draw(self, ui: Ui, rect: Rect) -> None:
        collections, stack = self._collections, Stack(rect)
        add, news = columns(stack.take_bottom(), 130, 1.0)
        button(ui, add, "Add a file…", self._choose_file, primary=True)
        draw_text(ui.surface, collections.progress, news, size=14, colour=theme.MUTED)
        paths = [own_games_path(), *collections.added]
        for number, place in self._scroller.place(ui, stack.rest, len(paths)):
            path, index = paths[number], collections.indexes.get(paths[number])
            name, size, remove = columns(inset(place, 0, 3), 1.0, 1.0, 90)
            draw_text(ui.surface, path.name if number else "My games", name)
            ui.tip(name.union(size), problem := collections.problems.get(path) or str(path))
            text = counted(len(index.spans), "game") if index else "" if number else "None yet"
            text = problem.removeprefix(f"{path}: ") if path in collections.problems else text
            draw_text(ui.surface, text, size, size=14, colour=theme.MUTED, align="right")
            if number:
                button(
                    ui, remove, "Remove", partial(collections.remove, path), tip="The file stays"
                )
