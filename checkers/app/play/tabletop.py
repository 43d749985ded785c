"""A game on a board that a person can move on, step through and annotate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from checkers.app.play.edits import delete_from
from checkers.app.play.entry import MoveEntry
from checkers.app.play.preferences import Preferences
from checkers.app.play.seats import sides_of
from checkers.app.play.session import Edit, Session
from checkers.moves import Move
from checkers.pdn import Node
from checkers.pieces import Position, SideNames


class Listener(Protocol):
    def moved(self, before: Position, move: Move, by_person: bool) -> None: ...

    def jumped(self) -> None:
        """Another position is shown, and no move led to it."""

    def ended(self) -> None: ...

    def tell(self, message: str, error: bool = False) -> None: ...


@dataclass
class Hint:
    """It comes in steps: the idea, the piece, and then the move."""

    idea: str
    move: Move
    step: int = 0

    def __str__(self) -> str:
        piece = f"Move the piece on {self.move.path[0]}."
        return f"Hint: {(self.idea, piece, self.move)[min(self.step, 2)]}"


class Tabletop:
    """What Play and Practice share. Each says what a move or a change sets off."""

    def __init__(self, session: Session, settings: Preferences, listener: Listener) -> None:
        self.session, self.settings, self._listener = session, settings, listener
        self.entry = MoveEntry(session.game)
        self.hint: Hint | None = None

    @property
    def sides(self) -> SideNames:
        return sides_of(self.session.record, self.settings.tournament)

    @property
    def persons_turn(self) -> bool:
        return self.session.persons_turn

    def enter(self, step: Callable[[MoveEntry], Move | None]) -> None:
        """Take a step in entering the person's move, and play it if it is whole."""
        if not self.persons_turn:
            raise ValueError("it is not your turn" if self.session.playable else "the game is over")
        if move := step(self.entry):
            self._play(move, by_person=True)

    def change(self, step: Callable[[Session], object]) -> None:
        """Move about in the tree, or edit it. Work on the position goes on if that stays."""
        session = self.session
        before, was_at_end = session.game, session.at_end
        step(session)
        moves = session.game.moves
        if (moves, session.at_end) == (before.moves, was_at_end):
            return self._note_edit()
        if moves and moves[:-1] == before.moves:
            self._listener.moved(before.position(), moves[-1], by_person=False)
        else:
            self._listener.jumped()
        return self._refresh()

    def show(self, node: Node | None) -> None:
        if node and node is not self.session.node:
            self.change(lambda session: session.show(node))

    def step(self, key: str) -> None:
        self.show(self.session.neighbour(key))

    def try_line(self, moves: Sequence[Move], shown: int = 1) -> None:
        self.change(lambda session: session.try_line(moves, shown))

    def keep_line(self) -> None:
        if self.session.trial:
            self.edit(lambda _: None)

    def delete_from_here(self) -> None:
        if not self.session.can_cut:
            raise ValueError("The moves that were played are kept. A variation can be deleted.")
        self.edit(delete_from)

    def take_back(self) -> None:
        """Undo the last edit. With none, go back to the person's last turn."""
        if len(self.entry.path) > 1:
            self.entry.clear()
        elif self.session.undoable and not self.session.trial:
            self.change(Session.undo)
        else:
            self._go_a_turn("left")

    def redo(self) -> None:
        if self.session.redoable:
            self.change(Session.redo)
        else:
            self._go_a_turn("right")

    def go_to(self, ply: int) -> None:
        self.change(lambda session: session.go_to(ply))

    def edit(self, change: Edit, tags: dict[str, str] | None = None) -> None:
        self.change(lambda session: session.edit(change, tags))

    def annotate(self, moves: list[Move], comment: str, tags: dict[str, str]) -> None:
        """At the end of these moves, since the computer may have moved on while it was typed."""

        def write(node: Node) -> None:
            is_here = self.session.game.moves == moves
            (node if is_here else node.path()[0].find(moves) or node).comment = comment

        self.edit(write, tags)

    def _go_a_turn(self, key: str) -> None:
        def go(session: Session) -> None:
            for _ in range(2 if session.game.turn == session.person else 1):
                session.show(session.neighbour(key) or session.node)

        self.change(go)

    def _play(self, move: Move, by_person: bool = False) -> None:
        raise NotImplementedError

    def _refresh(self) -> None:
        """Another position is shown."""
        self.entry, self.hint = MoveEntry(self.session.game), None

    def _note_edit(self) -> None:
        """The position is the same, but the tree may not be."""
