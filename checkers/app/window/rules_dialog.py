"""The rules, on one screen."""

from pygame import Rect

from checkers.app.window.board import draw_board
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack, columns, grid
from checkers.app.window.toolkit.text import draw_paragraph, draw_text
from checkers.app.window.toolkit.ui import Ui
from checkers.fen import START_FEN, parse_fen

# A heading, a position, the moves that follow from it, and the words.
RULES: tuple[tuple[str, str, list[tuple[int, ...]], str], ...] = (
    (
        "Moving",
        START_FEN,
        [(11, 15)],
        "The sides take turns, and play only on the dark squares. A man steps one square "
        "diagonally forward.",
    ),
    (
        "Capturing",
        "B:W15,24,29:B4,10",
        [(10, 19, 28)],
        "Jump over an enemy piece to the empty square behind it, and it is taken. If you can "
        "jump again from there, you must, in the same move.",
    ),
    (
        "You must capture",
        "B:W18,23,27,32:B1,3,14,15",
        [(15, 22)],
        "When you can capture, no other move is allowed: that is why a piece may refuse to move. "
        "Among several captures you may choose any.",
    ),
    (
        "Why that matters",
        "B:W19,23,26:B12,14,16",
        [(14, 18), (23, 14), (16, 23, 30)],
        "It lets you force your opponent's move. Here you offer one man, which has to be taken, "
        "and then you take two.",
    ),
    (
        "Kings",
        "B:W21:BK18,27",
        [(27, 32)],
        "A man that reaches the far row is crowned, and that ends its move. A king steps and "
        "jumps backwards too, still one square at a time.",
    ),
    (
        "Winning",
        "B:W29:BK18,K21,K25",
        [(18, 22)],
        "You win when your opponent has no pieces, or cannot move. It is a draw if a position "
        "stands three times, or after 40 moves each with no capture and no man moved.",
    ),
)


class RulesDialog(Dialog):
    title = "The rules"
    size = (960, 690)

    def draw(self, ui: Ui, rect: Rect) -> None:
        for (heading, fen, paths, words), cell in zip(RULES, grid(rect, 2, 3, 16), strict=True):
            place, beside = columns(cell, 176, 1.0, gap=12)
            board = draw_board(ui.surface, place, parse_fen(fen))
            for ply, path in enumerate(paths):
                board.arrow(path, theme.HIGHLIGHT if ply % 2 else theme.ACCENT)
            stack = Stack(beside, gap=4)
            draw_text(ui.surface, heading, stack.take(26), size=theme.HEADING, bold=True)
            draw_paragraph(ui.surface, words, stack.rest, colour=theme.MUTED)
