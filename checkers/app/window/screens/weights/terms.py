"""A board's value, added up term by term. Each function returns the term under the mouse."""

from pygame import Rect

from checkers.app.text import feature_text, signed, symbol
from checkers.app.weights.inspection import Inspection
from checkers.app.weights.words import caveat, term_names
from checkers.app.window.board import BoardArea
from checkers.app.window.screens.weights.parts import named
from checkers.app.window.screens.weights.weight_sliders import WeightSliders
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, grid, inset, rows, square
from checkers.app.window.toolkit.readouts import draw_amount, draw_note, sign_colour
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import Align, draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import card
from checkers.pieces import Position, Side
from learner.explanation import Term

SQUASHING = "V̂ = 100 · tanh(score / 100), which keeps it between −100 and +100."


def draw_features(
    ui: Ui, rect: Rect, inspection: Inspection, sliders: WeightSliders, truth: str
) -> Term | None:
    seen, pointed = inspection.shown, None
    inside = card(ui, rect, _title(inspection), "Point at a row to light its pieces")
    heading, body, total = rows(inside, 18, 1.0, 36, gap=0)
    lines = sliders.scroller.place(ui, body, len(seen.terms))
    heading.width = lines[0][1].width
    widths = (30, 176, 1.0, 12, 28, 12, 66)
    titles = ("", "Feature", "Weight w", "", "x", "", "w · x")
    for title, cell in zip(titles, columns(heading, *widths, gap=5), strict=True):
        place = inset(cell, 11, 0) if title == "Weight w" else cell
        align: Align = "left" if title == "Feature" else "right"
        draw_text(ui.surface, title, place, size=theme.SMALL, colour=theme.MUTED, align=align)
    names = term_names(seen, theme.look.tournament)
    for index, line in lines:
        term = seen.terms[index]
        if ui.hovered(line):
            draw_box(ui.surface, line.inflate(px(12), 0), theme.GRID, radius=5)
            pointed = term
        letter, name, bar, times, x, equals, amount = columns(line, *widths, gap=5)
        draw_text(ui.surface, symbol("x", index), letter, colour=theme.MUTED)
        draw_text(ui.surface, names[index], name, whole=True)
        draw_amount(ui, amount, term.amount)
        sliders.draw(ui, bar, index)
        draw_text(ui.surface, "×", times, colour=theme.MUTED, align="center")
        draw_text(ui.surface, feature_text(term.x), x, align="right", whole=True)
        draw_text(ui.surface, "=", equals, colour=theme.MUTED, align="center")
    ui.surface.fill(theme.BORDER, (total.left, total.top + px(4), total.width, px(1)))
    total.top += px(6)
    note, label, amount = columns(total, 1.0, 140, 72, gap=5)
    if warning := caveat(inspection.model, seen):
        draw_note(ui, note, f"{warning} The sum is {signed(seen.score)}.", theme.WARNING)
    else:
        words = truth or "Rounding may change the last digit."
        draw_text(ui.surface, words, note, size=theme.SMALL, colour=theme.MUTED)
    text = f"{'V' if seen.outcome else 'V̂'}(b) for {named(seen.position.turn)} ="
    draw_text(ui.surface, text, label, bold=True, align="right")
    draw_amount(ui, amount, seen.value, bold=True)
    return pointed


def draw_windows(
    ui: Ui, rect: Rect, inspection: Inspection, bottom: Side, truth: str
) -> Term | None:
    seen, pointed = inspection.shown, None
    inside = card(ui, rect, _title(inspection), "Point at a window to find it on the board")
    tiles, sums = columns(inside, 2.0, 1.0, gap=12)
    *windows, rest = seen.terms
    layout = BoardArea(ui.surface, Rect(0, 0, 8, 8), bottom)
    windows.sort(key=lambda term: area_of(layout, term.squares).topleft[::-1])
    for term, tile in zip(windows, grid(tiles, 3, 3, gap=4), strict=True):
        draw_box(ui.surface, tile, theme.GRID if ui.hovered(tile) else theme.WELL)
        pointed = term if ui.hovered(tile) else pointed
        picture, words = columns(inset(tile, 5), 1.0, 0.95, gap=4)
        _draw_window(ui, square(picture), seen.position, term.squares, bottom)
        _, name, amount, _ = rows(words, 1.0, 16, 22, 1.0, gap=0)
        draw_text(ui.surface, term.name, name, size=11, colour=theme.MUTED, align="center")
        colour = sign_colour(term.amount)
        draw_text(ui.surface, signed(term.amount), amount, size=14, colour=colour, align="center")
    stack = Stack(sums, gap=2)
    side = named(seen.position.turn)
    lines = {
        "The nine windows": seen.score - rest.amount,
        "Material, mobility": rest.amount,
        "Score": seen.score,
        f"{'V' if seen.outcome else 'V̂'}(b) for {side}": seen.value,
    }
    for number, (text, value) in enumerate(lines.items()):
        line = stack.take(26)
        if number == 2:
            ui.surface.fill(theme.BORDER, line.move_to(height=px(1)))
        draw_text(ui.surface, text, line, size=14, bold=number == 3)
        draw_amount(ui, line, value, bold=number == 3)
    stack.skip(px(4))
    stack.skip(draw_note(ui, stack.rest, SQUASHING) + px(4))
    draw_note(ui, stack.rest, caveat(inspection.model, seen) or truth, theme.WARNING)
    return pointed


def area_of(board: BoardArea, squares: tuple[int, ...]) -> Rect:
    first, *others = map(board.square_rect, squares)
    return first.unionall(others)


def _draw_window(
    ui: Ui, rect: Rect, position: Position, squares: tuple[int, ...], bottom: Side
) -> None:
    """A window cut out of a board that is twice its size."""
    side = rect.width // 4 * 8
    board = BoardArea(ui.surface, Rect(0, 0, side, side), bottom)
    area = area_of(board, squares)
    board.rect.move_ip(rect.centerx - area.centerx, rect.centery - area.centery)
    ui.surface.fill(theme.LIGHT_SQUARE, area_of(board, squares))
    for each in squares:
        ui.surface.fill(theme.DARK_SQUARE, board.square_rect(each))
        if each in position.pieces:
            board.piece(position.pieces[each], board.centre(each))


def _title(inspection: Inspection) -> str:
    return (
        f"The board after {inspection.selected.move}"
        if inspection.selected
        else "This board's value"
    )
