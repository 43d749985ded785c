"""A game together with all that a file says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from checkers.game import Game
from checkers.pdn.comments import joined
from checkers.pdn.tree import Node
from checkers.pieces import Side

UNFINISHED = "*"


def result_of(winner: Side | None) -> str:
    """PDN's word for a finished game. Black, who moves first, is named first."""
    return {"black": "1-0", "red": "0-1", None: "1/2-1/2"}[winner]


@dataclass(eq=False)
class Record:
    tags: dict[str, str]
    _game: Game
    result: str = UNFINISHED
    """From the Result tag, or else from after the moves."""
    playable: bool = True
    """False for another type of game or a bad FEN: then `game` is only the usual start."""
    number: int = 0
    """Its place in its file, from 1."""
    repeated_tags: list[tuple[str, str]] = field(default_factory=list, repr=False)
    source: str = field(default="", repr=False)
    """Its text in its file, by which saving finds it again."""
    _root: Node | None = field(default=None, repr=False)  # most games of a file never need it
    _end: Node | None = field(default=None, repr=False)  # where `_game` stands

    @classmethod
    def from_game(cls, game: Game, tags: Mapping[str, str] | None = None) -> Self:
        """A record of a copy of `game`. Without a Result tag, the rules give the result."""
        tags = dict(tags or {})
        return cls(tags, game.copy(), tags.get("Result") or _result_by_rule(game))

    @property
    def root(self) -> Node:
        if not self._root:
            nodes = Node.start(self._game).grow(self._game)
            self._root, self._end = nodes[0], nodes[-1]
        return self._root

    @property
    def end(self) -> Node:
        """Of the main line."""
        return self.root.line()[-1]

    @property
    def game(self) -> Game:
        """The main line, after its last legal move."""
        if self._root and (end := self.end) is not self._end:
            self._game, self._end = end.game(), end
        return self._game

    @property
    def error(self) -> str | None:
        """Why the game could not be read to its end."""
        return self.end.error if self._root else None

    def comment(self, ply: int) -> str:
        """What is said after so many plies. The comment at 0 introduces the game."""
        return "".join(node.comment for node in self.root.line() if node.ply == ply)

    def with_tree(self, node: Node, tags: Mapping[str, str] | None = None) -> Self:
        """A copy with the tree that this node is in, and with `tags` laid over its own."""
        tags = tags or {}
        result, root = tags.get("Result", self.result), node.path()[0]
        return replace(self, tags={**self.tags, **tags}, result=result, _root=root, _end=None)

    def with_game(self, game: Game, tags: Mapping[str, str] | None = None) -> Self:
        """This record after playing on or branching, with `tags` laid over its own.

        Nothing is lost: moves that `game` has left become a variation, with their notes.
        """
        if not self.playable or game.start_fen != self.game.start_fen:
            return self.from_game(game, tags)
        changed = self.with_tree(self.root.copy())
        if game.moves != self.game.moves:
            result = self.tags.get("Result", "") if self.result == UNFINISHED else self.result
            if result.strip("*? "):
                changed.end.comment = joined(self.end.comment, f"The game ended here: {result}")
            node = changed.root.line()[game.shared_plies(self.game)]
            for move in game.moves[node.ply :]:
                (node := node.add(move)).promote()
            node.end_line()
            changed.result = changed.tags["Result"] = _result_by_rule(game)
        return changed.with_tree(changed.root, tags)


def _result_by_rule(game: Game) -> str:
    outcome = game.outcome()
    return result_of(outcome.winner) if outcome else UNFINISHED
