"""What a person can do to a game's tree, at one of its moves."""

import re

from checkers.pdn import Node
from checkers.pdn.tree import Drawing

MARKS = ("!", "?", "!!", "??", "!?", "?!")  # in the order of PDN's glyphs, $1 to $6
_JUDGEMENT = re.compile(r"[!?]+|\$([1-6])(?!\d)")


def mark_of(node: Node) -> str:
    found = _JUDGEMENT.search(node.marks)
    return "" if not found else MARKS[int(found[1]) - 1] if found[1] else found[0]


def set_mark(mark: str, node: Node) -> None:
    if not node.parent:
        raise ValueError("There is no move to mark: this is the first position.")
    node.marks = mark + _JUDGEMENT.sub("", node.marks)


def type_mark(sign: str, node: Node) -> None:
    """A second sign joins the first, and a third takes the mark off."""
    mark = mark_of(node) + sign
    set_mark(mark if mark in MARKS else "", node)


def draw(drawing: Drawing, node: Node) -> None:
    """Drawing it again rubs it out."""
    others = [each for each in node.drawings if each.squares != drawing.squares]
    added = [] if drawing in node.drawings else [drawing]
    node.drawings = tuple(sorted(others + added, key=lambda each: len(each.squares)))


def rub_out(node: Node) -> None:
    node.drawings = ()


def promote(node: Node) -> None:
    """The variation takes the place of the line that it branches from."""
    _branch(node).promote()


def delete_variation(node: Node) -> Node | None:
    return delete_from(_branch(node))


def delete_from(node: Node) -> Node | None:
    node.remove()
    return node.parent


def _branch(node: Node) -> Node:
    if not node.branch:
        raise ValueError("This is the game itself, and not a variation.")
    return node.branch
