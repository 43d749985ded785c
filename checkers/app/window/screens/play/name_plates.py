"""What stands round the board: the players' names, and the bar that shows who is ahead."""

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.seats import NAME_TAG
from checkers.app.text import counted
from checkers.app.window.board import draw_piece, side_colour
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import columns, inset
from checkers.app.window.toolkit.shapes import draw_box, draw_disc
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Ui
from checkers.pieces import Piece, Side, other, side_name

WIN = 100


def draw_plate(ui: Ui, rect: Rect, controller: PlayController, side: Side) -> None:
    session = controller.session
    colour = side_name(side, controller.settings.tournament)
    name = str(session.computers.get(side) or session.record.tags.get(NAME_TAG[side], "")).strip(
        "? "
    )
    if name.lower() in ("black", "red", "white"):  # a file's own word for the side is no name
        name = ""
    to_move = session.playable and session.game.turn == side
    chip, words, tally = columns(rect, 28, 1.0, 190)
    draw_disc(ui.surface, theme.DARK_SQUARE if to_move else theme.RAISED, chip.center, px(14))
    draw_piece(ui.surface, Piece(side), chip.center, px(26))
    ink = theme.TEXT if to_move else theme.MUTED
    draw_text(ui.surface, name or colour, words, colour=ink, bold=to_move)
    pieces = [piece for piece in session.game.position().pieces.values() if piece.side == side]
    kings = sum(piece.king for piece in pieces)
    men = len(pieces) - kings
    counts = [counted(men, "man", "men")] * (men > 0 or not kings)
    counts += [counted(kings, "king")] * (kings > 0)
    text = f"{colour}  ·  {', '.join(counts)}"
    draw_text(ui.surface, text, tally, size=theme.SMALL, colour=theme.MUTED, align="right")


def draw_evaluation_bar(ui: Ui, rect: Rect, bottom: Side, value: float) -> None:
    """`value` is for the side at the bottom, whose colour fills more of the bar as it gains."""
    share = (min(max(value / WIN, -1), 1) + 1) / 2
    draw_box(ui.surface, rect, theme.MUTED, radius=2)
    inner = inset(rect, 1)
    own = inner.move_to(height=round(inner.height * share)).move_to(bottom=inner.bottom)
    ui.surface.fill(side_colour(other(bottom)), inner)
    ui.surface.fill(side_colour(bottom), own)
    ui.surface.fill(theme.HIGHLIGHT, (rect.left, rect.centery - px(1), rect.width, px(2)))
    ui.tip(rect, "Who stands better. The mark in the middle is an even game.")
