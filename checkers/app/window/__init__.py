"""The window: a frame with five screens, and the small toolkit that they are drawn with.

A screen is a `Screen` named in `screens/__init__.py`. Its `draw` lays out and declares all that
it shows, from its state, on every frame; so nothing is kept in step and nothing is rebuilt on a
resize. Frames are drawn only after input, a job's result or `ui.redraw()`.

    class CounterScreen(Screen):
        count = 0

        def draw(self, ui: Ui, rect: Rect) -> None:
            top, rest = rows(rect, theme.CONTROL, 1.0)  # ints are units, floats share the rest
            button(ui, columns(top, 120, 1.0)[0], "Add one", self.add, primary=True)
            draw_text(ui.surface, str(self.count), card(ui, rest, "Count"), size=theme.HEADING)

Sizes are in units, of which the window always has at least 1000 x 750; `theme.px` makes pixels
of them. Every `Rect` is in pixels. All text is plain text.

In `toolkit/`, but for `editor`, `board`, `frame` and `app/jobs.py`:

    theme       colours, text sizes, `px`
    layout      `rows`, `columns`, `grid`, `inset`, `square`, `Stack`
    text        `draw_text`, `draw_paragraph`, `text_width`
    shapes      smooth `draw_box`, `draw_disc`, `draw_icon`
    ui          `Ui`: the surface, the mouse, `region` for your own controls, `toast`, `open`
    widgets     `card`, `button`, `segmented`, `toggle`, `dropdown`, `slider`, `progress_bar`
    table       `Table`, which scrolls     } these hold state: make them once,
    text_field  `TextField`                } and call their `draw` on every frame
    editor      `PositionEditor`, `EditorDialog`
    dialogs     `Dialog`, `Confirm`;  file_dialog: `FileDialog`;  menu: `Menu`
    board       `draw_board` at any size, and the `BoardArea` that it returns for marks and arrows
    jobs        `app.worker.start(work, on_done)`: a thread whose result arrives between frames
    frame       `App`: `show("play", model=model)`, `worker`, `ui`

A ValueError or OSError from a callback, and any error from a job, is shown in the window.
Screens are imported behind the window, so they may import anything.
"""

import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def run(screen: str = "play", **options: Any) -> None:
    """Open the window on a screen, whose `open` gets the options, and return when it is closed.

    Play takes `pdn` (a path), `fen` and `model` (a name, a path or a Model).
    """
    _check_pygame()
    from checkers.app.window.frame import App
    from checkers.fen import parse_fen

    # What is plainly wrong is refused before a window appears.
    if options.get("fen") is not None:
        parse_fen(options["fen"])
    if options.get("pdn"):
        Path(options["pdn"]).open("rb").close()
    App(screen, options).run()


def _check_pygame() -> None:
    """Two packages install themselves as `pygame`, and each overwrites the other's files."""
    with suppress(ImportError, AttributeError):
        if import_module("pygame").IS_CE:
            return
    pip = f'"{sys.executable}" -m pip'
    raise ValueError(
        "The window needs pygame-ce, which is missing or has been overwritten by the older pygame. "
        f"These commands mend it:\n{pip} uninstall -y pygame pygame-ce\n{pip} install pygame-ce"
    )
