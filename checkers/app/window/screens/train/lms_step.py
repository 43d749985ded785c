"""One LMS step, laid out so that it can be checked with a pencil."""

from collections.abc import Callable
from functools import partial

import numpy as np
from pygame import Rect

from checkers.app.text import feature_text, number, symbol
from checkers.app.train import arithmetic
from checkers.app.train.narration import Narrator
from checkers.app.train.scene import Update
from checkers.app.window.board import draw_board
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, rows
from checkers.app.window.toolkit.readouts import sign_colour
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Cell, Column, Scroller, Table
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Pixel, Region, Ui
from learner.experience.arrays import Values

LINE, BOARD = 19, 140
ROUNDING = "The weights are shown rounded, so your sums may differ in the last two digits."


def draw_lms_step(
    ui: Ui,
    rect: Rect,
    narrator: Narrator,
    title: str,
    scroller: Scroller,
    on_pick: Callable[[int], object],
) -> None:
    """`on_pick` is given the example that the user points at in the strip of errors."""
    scene, update, stack = narrator.scene, narrator.scene.update, Stack(rect, gap=0)
    assert update
    heading, caption, strip = columns(stack.take(26), 2 * BOARD - 100, 100, 1.0)
    draw_text(ui.surface, title, heading, bold=True)
    draw_text(ui.surface, "Each error", caption, size=12, colour=theme.MUTED, align="right")
    strip = strip.move(px(8), 0).move_to(width=strip.width - px(8))
    _draw_errors(ui, strip, scene.lesson.errors, update.example, on_pick)

    remark = arithmetic.remark(narrator, update)
    draw_text(ui.surface, remark, stack.take_bottom(LINE), size=theme.SMALL, colour=theme.ACCENT)
    ui.tip(stack.rest.move_to(height=px(3 * LINE)).move_to(bottom=stack.rest.bottom), ROUNDING)
    for line in reversed(arithmetic.sums(narrator, update)):
        draw_text(ui.surface, line, stack.take_bottom(LINE), size=14, whole=True)

    b, successor, table = columns(stack.rest, BOARD, BOARD, 1.0)
    _draw_boards(ui, b, successor, narrator)
    _draw_changes(ui, table, update, scroller)


def _draw_boards(ui: Ui, first: Rect, second: Rect, narrator: Narrator) -> None:
    game, ply = narrator.scene.game, narrator.scene.ply
    assert game
    later = min(ply + 2, game.plies)
    name = "Successor(b)" if narrator.uses_successor else "Two plies later"
    captions = f"b: {narrator.side(ply)} to move", "The last board" if later == game.plies else name
    for rect, caption, shown in zip((first, second), captions, (ply, later), strict=True):
        line, place, _ = rows(rect, 24, BOARD, 1.0, gap=0)
        draw_text(ui.surface, caption, line, size=theme.SMALL, colour=theme.MUTED, align="center")
        draw_board(ui.surface, place, game.position(shown))


def _draw_changes(ui: Ui, rect: Rect, update: Update, scroller: Scroller) -> None:
    listed = bool(update.critic_weights)
    decimals = 4 if listed else 6
    shown = partial(number, decimals=decimals)
    lines: list[list[Cell]] = []
    for index, (name, x, before, after) in enumerate(update.changes):
        step = after - before
        change = "+" * (step > 0) + shown(step), sign_colour(step, decimals)
        label = symbol("w", index, name.replace("pieces th", "th")) if listed else name
        lines.append([label, feature_text(x), shown(before), change, shown(after)])
    numbers = (Column(title, 1.0, "right") for title in ("Before", "Change", "After"))
    first = (
        Column("Weight" if listed else "Those that moved most", 2.5 if listed else 2.0, whole=True),
        Column("x" * listed, 30 * listed, "right", whole=True),
    )
    table = Table(*first, *numbers, size=theme.SMALL)
    table.scroller = scroller
    table.draw(ui, rect, lines)


def _draw_errors(
    ui: Ui, rect: Rect, errors: Values, current: int, on_pick: Callable[[int], object]
) -> None:
    """A bar for each of the game's examples: up for a V̂ that was too low, down for too high."""
    width = rect.width / len(errors)

    def pick(pixel: Pixel) -> None:
        on_pick(int((pixel[0] - rect.left) / width))

    tip = "The error on each board of this game. Click or drag to go to one."
    ui.region(Region(rect, "Errors", tip, on_press=pick, on_drag=pick))
    draw_box(ui.surface, rect, theme.WELL, radius=3)
    cursor = Rect(rect.left + current * width, rect.top, max(width, px(3)), rect.height)
    ui.surface.fill(theme.FAINT, cursor)
    ui.surface.fill(theme.BORDER, (rect.left, rect.centery, rect.width, px(1)))
    # Square roots keep small errors in sight beside the result's large one.
    sizes = np.sqrt(np.nan_to_num(np.abs(errors)))
    heights = np.ceil(sizes / (sizes.max() or 1) * (rect.height // 2 - 1)).tolist()
    for index, (error, height) in enumerate(zip(errors.tolist(), heights, strict=True)):
        top = rect.centery - height * (error > 0)
        bar = rect.left + index * width, top, max(1, width - 1), height
        ui.surface.fill(sign_colour(error, decimals=4), bar)
