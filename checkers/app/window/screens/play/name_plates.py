"""What stands round the board: the players' names, and the bar that shows who is ahead."""

from pygame import Rect

from checkers.app.play.clock import clock_text
from checkers.app.play.controller import PlayController
from checkers.app.play.seats import player_name
from checkers.app.text import counted
from checkers.app.window.board import BLACK, DEEP_RED, draw_piece, side_colour
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import columns, inset
from checkers.app.window.toolkit.shapes import draw_box, draw_disc
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Ui
from checkers.pieces import Piece, Side, SideNames, other

WIN = 100
LOW_TIME = 20  # seconds
BAR_BLACK = (72, 76, 88)  # the pieces' own black would look like a gap


def draw_plate(ui: Ui, rect: Rect, controller: PlayController, side: Side) -> None:
    session, sides = controller.session, controller.sides
    colour, name = (
        sides.of(side),
        str(session.computers.get(side) or player_name(session.record, side)),
    )
    to_move = session.playable and session.game.turn == side
    seconds = session.time_shown(side)
    chip, words, tally, clock = columns(rect, 28, 1.0, 170, 0 if seconds is None else 92, gap=6)
    if seconds is not None:
        _draw_clock(ui, clock, seconds, bool(session.clock and session.clock.running == side))
    draw_disc(ui.surface, theme.DARK_SQUARE if to_move else theme.RAISED, chip.center, px(14))
    draw_piece(ui.surface, Piece(side), chip.center, px(26), sides=sides)
    ink = theme.TEXT if to_move else theme.MUTED
    draw_text(ui.surface, name or colour, words, colour=ink, bold=to_move)
    pieces = [piece for piece in session.game.position().pieces.values() if piece.side == side]
    kings = sum(piece.king for piece in pieces)
    men = len(pieces) - kings
    counts = [counted(men, "man", "men")] * (men > 0 or not kings)
    counts += [counted(kings, "king")] * (kings > 0)
    text = f"{colour}  ·  {', '.join(counts)}"
    draw_text(ui.surface, text, tally, size=theme.SMALL, colour=theme.MUTED, align="right")


def _draw_clock(ui: Ui, rect: Rect, seconds: float, is_running: bool) -> None:
    fill = theme.CARD if not is_running else theme.SELECTED if seconds > LOW_TIME else DEEP_RED
    draw_box(ui.surface, rect, fill)
    ink = theme.TEXT if is_running else theme.MUTED
    draw_text(ui.surface, clock_text(seconds), rect, size=20, colour=ink, bold=True, align="center")
    if is_running:
        ui.redraw(seconds % 1 + 0.01 if seconds > 10 else 0.1)


def draw_evaluation_bar(ui: Ui, rect: Rect, bottom: Side, value: float, sides: SideNames) -> None:
    """`value` is for the side at the bottom, whose colour fills more of the bar as it gains."""
    share = (min(max(value / WIN, -1), 1) + 1) / 2
    draw_box(ui.surface, rect, theme.LIGHT_SQUARE, radius=3)  # against which black shows
    inner = inset(rect, 3)
    own = inner.move_to(height=round(inner.height * share)).move_to(bottom=inner.bottom)
    for side, part in (other(bottom), inner), (bottom, own):
        ui.surface.fill(
            BAR_BLACK if side_colour(side, sides) == BLACK else side_colour(side, sides), part
        )
    ui.surface.fill(theme.ACCENT, (rect.left, rect.centery - px(1), rect.width, px(2)))
    ui.tip(rect, "Who stands better. The mark in the middle is an even game.")
