"""A recorded game is a tree of positions. A node's first child is its main line.

>>> root = Node.start(Game())
>>> reply = root.add("11-15").add("23-19")
>>> root.add("9-14").promote()
>>> root.children, reply.is_main
([<Node 9-14>, <Node 11-15>], False)
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from checkers.bitboard import Board, to_position
from checkers.fen import format_fen
from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import Position, Side, other


class Drawing(NamedTuple):
    """A ring on one square, or an arrow between two."""

    squares: tuple[int, ...]
    colour: str = "G"
    """G, R, B or Y."""


class Node:
    """A position, the move that led to it, and what is said of them."""

    comment = ""
    preface = ""
    """A comment that stands before the move, at the head of a variation."""
    marks = ""
    """How the move is judged, such as `!?` or `$7`."""
    drawings: tuple[Drawing, ...] = ()
    clock: float | None = None
    """The seconds that the mover had left."""
    error: str | None = None
    unread = ""
    """Where a file's game could not be read any further, the rest of its text."""
    only_variations = False
    """For a root: the game has no moves, whatever has been tried."""

    def __init__(self, parent: Node | None, move: Move | None, board: Board, turn: Side) -> None:
        self.parent, self.move, self.board, self.turn = parent, move, board, turn
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Node] = []
        if parent:
            parent.children.append(self)

    @classmethod
    def start(cls, game: Game) -> Node:
        """The root for a game's first position."""
        return cls(None, None, game.boards[0], game.first_turn)

    def add(self, move: Move | str) -> Node:
        """The child that has this move, made if need be. An illegal move raises a ValueError."""
        played = self.fresh_game()
        played.push(move)
        found = (child for child in self.children if [child.move] == played.moves)
        return next(found, None) or self.grow(played)[-1]

    def find(self, moves: Sequence[Move]) -> Node | None:
        """Where these moves lead, if the tree has them."""
        nodes = [self]
        for move in moves:
            nodes = [child for node in nodes for child in node.children if child.move == move]
        return nodes[0] if nodes else None

    def promote(self) -> None:
        """Become the first child."""
        if self.parent:
            self.parent.children.remove(self)
            self.parent.children.insert(0, self)
            self.parent.only_variations = False

    def remove(self) -> None:
        """Leave the tree, with all that follows."""
        if not self.parent:
            raise ValueError("the first position cannot be removed")
        self.parent.children.remove(self)
        self.parent.only_variations &= bool(self.parent.children)

    def grow(self, game: Game) -> list[Node]:
        """This node, and a new one for each move of a game that starts here."""
        nodes = [node := self]
        for move, board in zip(game.moves, game.boards[1:], strict=True):
            nodes.append(node := Node(node, move, board, other(node.turn)))
        return nodes

    def aside(self) -> Node:
        """Where to add moves from here that must not lengthen this line.

        A variation stands in for a move, so one from a line's end repeats the last move.
        """
        if self.next:
            return self
        if not self.parent:
            self.only_variations = True
            return self
        twins = (each for each in self.parent.children if each.move == self.move and each != self)
        return next(twins, None) or Node(self.parent, self.move, self.board, self.turn)

    def end_line(self) -> None:
        """Make a variation of all that follows."""
        if self.next and self.parent:
            twin = Node(self.parent, self.move, self.board, self.turn)
            twin.children, self.children = self.children, []
            for child in twin.children:
                child.parent = twin
        elif self.next:
            self.only_variations = True

    @property
    def number(self) -> int:
        """The number that its move is printed under. Black's move comes first under each."""
        return self.ply // 2 + 1 if self.turn == "red" else (self.ply + 1) // 2

    @property
    def next(self) -> Node | None:
        return self.children[0] if self.children and not self.only_variations else None

    def line(self) -> list[Node]:
        """This node and the main line after it."""
        nodes = [node := self]
        while node.children and not node.only_variations:
            nodes.append(node := node.children[0])
        return nodes

    def path(self) -> list[Node]:
        """The nodes from the root to this one."""
        nodes = [node := self]
        while node.parent:
            nodes.append(node := node.parent)
        return nodes[::-1]

    @property
    def branch(self) -> Node | None:
        """The first move of the innermost variation that this is in."""
        node = self
        while node.parent and node.parent.next is node:
            node = node.parent
        return node if node.parent else None

    @property
    def is_main(self) -> bool:
        return self.branch is None

    def position(self) -> Position:
        return to_position(self.board, self.turn)

    def fresh_game(self) -> Game:
        """A game that starts here."""
        return Game(format_fen(self.position()))

    def game(self) -> Game:
        """The game from the root to here."""
        root, *nodes = self.path()
        game = root.fresh_game()
        for node in nodes:
            game.push(node.move or "")
        return game

    def written_order(self) -> Iterator[Node | Literal["(", ")"]]:
        """All that follows, as it is written: each move, and then the variations in its place."""
        for node in self.line():
            if node.next:
                yield node.next
            for first in node.children[bool(node.next) :]:
                yield from ("(", first)
                yield from first.written_order()
                yield ")"

    def copy(self) -> Node:
        """This node in a copy of its whole tree."""
        return _rebuilt(*self.__reduce__()[1])

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        """Flat, since a long game is deeper than Python lets `pickle` go."""
        nodes, parents = self.path()[:1], [-1]
        for number, node in enumerate(nodes):
            nodes += node.children
            parents += [number] * len(node.children)
        facts = [vars(node) | {"parent": None, "children": None} for node in nodes]
        return _rebuilt, (facts, parents, nodes.index(self))

    def __repr__(self) -> str:
        return f"<Node {self.move or 'at the start'}>"


def _rebuilt(facts: Sequence[dict[str, Any]], parents: Sequence[int], wanted: int) -> Node:
    nodes = [object.__new__(Node) for _ in facts]
    for node, known, parent in zip(nodes, facts, parents, strict=True):
        node.__dict__, node.children = known, []
        if parent >= 0:
            node.parent = nodes[parent]
            nodes[parent].children.append(node)
    return nodes[wanted]
