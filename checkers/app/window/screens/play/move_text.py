"""A game's tree as rows of text: variations are indented, and the main line may have columns."""

from typing import NamedTuple

from checkers.app.play.edits import mark_of
from checkers.app.text import numbered
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.text import text_width
from checkers.app.window.toolkit.theme import Colour, px
from checkers.pdn import Node

SIZE = 14
NUMBER, COLUMN, INDENT, SPACE = 38, 124, 13, 9  # widths, in units
DEEPEST = 8  # indents: deeper variations would have no room
PROSE = (176, 204, 180)


class Word(NamedTuple):
    left: int
    width: int
    text: str
    colour: Colour
    node: Node | None = None  # where a click on it leads
    is_move: bool = False


class Row(NamedTuple):
    depth: int
    words: list[Word]
    opens: bool  # a variation


class MoveText:
    def __init__(self, root: Node, width: int, about: list[str], in_columns: bool) -> None:
        self.rows: list[Row] = []
        self.row_of = {root: 0}
        self._width, self._depth = width, 0
        self._left: int | None = None  # where the next word goes, unless on a new row
        self._opening = False
        for paragraph in about:
            self._prose(paragraph, theme.MUTED)
        self._notes(root)
        for each in root.written_order():
            if isinstance(each, str):
                self._depth += 1 if each == "(" else -1
                self._left, self._opening = None, each == "("
                continue
            self._prose(each.preface, PROSE, each)
            (self._flowing_move if self._depth or not in_columns else self._main_move)(each)
            self.row_of[each] = len(self.rows) - 1
            self._notes(each)

    def _main_move(self, node: Node) -> None:
        if node.turn == "red" or self._left is None:
            self._new_row()
            self.rows[-1].words.append(Word(0, px(NUMBER), f"{node.number}.", theme.FAINT))
        width = min(px(COLUMN), (self._width - px(NUMBER)) // 2)
        left = px(NUMBER) + width * (node.turn == "black")
        self.rows[-1].words.append(Word(left, width, str(node.move), theme.TEXT, node, True))

    def _flowing_move(self, node: Node) -> None:
        text = str(node.move)
        if node.parent and (node.turn == "red" or self._left is None):
            text = numbered(node.number, node.parent.turn, text)
        mark = mark_of(node) if self._depth else "??"  # room for review's
        colour = theme.MUTED if self._depth else theme.TEXT
        self._flow(Word(0, text_width(text + mark, SIZE), text, colour, node, True))

    def _notes(self, node: Node) -> None:
        self._prose(node.comment, PROSE, node)
        if node.error:
            self._prose(f"The game stops early: {node.error}", theme.WARNING)
        if node.unread:
            self._prose(f"Not played: {node.unread}", theme.MUTED)

    def _prose(self, text: str, colour: Colour, node: Node | None = None) -> None:
        for number, paragraph in enumerate(text.splitlines()):
            if number or not self._depth:
                self._new_row()
            for word in paragraph.split():
                self._flow(Word(0, text_width(word, SIZE), word, colour, node))
        if text and not self._depth:
            self._left = None

    def _flow(self, word: Word) -> None:
        width = word.width + px(SPACE)
        if self._left is None or (self.rows[-1].words and self._left + width > self._width):
            self._new_row()
        words, left = self.rows[-1].words, self._left or 0
        if words and not word.is_move and words[-1][3:] == word[3:]:  # prose is drawn in runs
            before = words.pop()
            text, left = f"{before.text} {word.text}", before.left
            width = before.width + text_width(" ", SIZE) + word.width
            word = word._replace(text=text)
        words.append(Word(left, min(width, self._width - left), *word[2:]))
        self._left = left + width

    def _new_row(self) -> None:
        self.rows.append(Row(min(self._depth, DEEPEST), [], self._opening))
        self._left, self._opening = px(INDENT) * self.rows[-1].depth, False
