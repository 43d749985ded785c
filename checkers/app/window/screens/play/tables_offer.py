"""A button that builds the six-piece tables, and then their progress."""

from pygame import Rect

from checkers.app.play.table_building import TableBuilding
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import columns, rows
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, progress_bar

COST = (
    "Every ending of six pieces is then known exactly. It takes a minute or two, 1 GB of memory "
    "meanwhile, and 100 MB of disk. You can play on."
)


def draw_tables_offer(ui: Ui, rect: Rect, building: TableBuilding) -> None:
    if building.running:
        left, stop = columns(rect, 1.0, 64)
        words, bar = rows(left, 1.0, 4, gap=2)
        text = f"Building six-piece tables: {building.share:.0%}"
        draw_text(ui.surface, text, words, size=theme.SMALL)
        progress_bar(ui, bar, building.share)
        button(ui, stop, "Stop", building.stop, tip="What is built so far is kept")
    elif building.share < 1:
        label = "Finish" if building.share > 0 else "Build"
        button(ui, rect, f"{label} the six-piece tables", building.start, tip=COST)
    else:
        draw_text(ui.surface, "Endings of six pieces are known exactly.", rect, colour=theme.MUTED)
