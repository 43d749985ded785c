"""The game on the board: its tree, who plays it, and which of its positions is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import NamedTuple, Self

from checkers.app.play.clock import Clock
from checkers.app.play.seats import MODEL_TAG, NAME_TAG, OWN_EVENT, Computer, Computers, seat_tags
from checkers.fen import START_FEN
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Node, Record, result_of
from checkers.pdn.comments import joined
from checkers.pdn.record import UNFINISHED
from checkers.pdn.writer import check_nesting
from checkers.pieces import SIDES, Side
from learner.coach.review import BALLOT_PLIES

MOST_UNDONE = 200
STEPS = ("home", "left", "right", "end", "up", "down", "v", "b")  # by their keys

Edit = Callable[[Node], Node | None]  # changes a tree at this node, and may name another to show


class Place(NamedTuple):
    """By which a game is found again in a file."""

    number: int = 0
    source: str = ""


@dataclass
class Session:
    """A live game follows its players: a move from an earlier position starts a new main line.

    A finished game keeps its main line, and so does a study, which is a game from a file.
    """

    record: Record  # replaced and never changed, so that undoing and saving can hold on to it
    computers: Computers = field(default_factory=dict)
    study: bool = False
    path: Path | None = None  # the file that the game came from or was saved to
    bottom: Side = "black"
    unsaved: bool = False  # a person has made changes that no file of games has
    places: dict[Path, Place] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.clock = Clock.of(self.record) if self.is_live else None
        self.undoable: list[tuple[Record, Node]] = []
        self.redoable: list[tuple[Record, Node]] = []
        self.trial: frozenset[Node] = frozenset()  # a line that goes when it is left, unless kept
        self.kept = self.record  # without that line
        self._take(self.record, self.record.end)

    @classmethod
    def new(cls, game: Game, computers: Computers, more: Mapping[str, str] | None = None) -> Self:
        now = datetime.now()
        tags = {"Event": OWN_EVENT, "Date": f"{now:%Y.%m.%d}", "Time": f"{now:%H:%M:%S}"}
        if game.moves:
            tags["GivenPlies"] = str(len(game.moves))
        record = Record.from_game(game, {**tags, **seat_tags(computers), **(more or {})})
        session = cls(record, computers)
        session.bottom = session.person or "black"
        if game.start_fen != START_FEN or len(game.moves) > BALLOT_PLIES:
            session.note_help()
        return session

    @property
    def moves(self) -> list[Move]:
        """Of the main line."""
        return self.kept.game.moves

    @property
    def ply(self) -> int:
        return self.node.ply

    @property
    def at_end(self) -> bool:
        return self.node is self.record.end

    @property
    def finished(self) -> bool:
        return self.record.result != UNFINISHED

    @property
    def is_live(self) -> bool:
        return not (self.study or self.finished)

    @property
    def shows_result(self) -> bool:
        """A problem has a result and no moves: that is its aim, and the game is not over."""
        return self.at_end and self.finished and not (self.study and self.playable and not self.ply)

    @property
    def person(self) -> Side | None:
        """The side of the person who is playing the computer, if it is that kind of game."""
        people = [side for side in SIDES if side not in self.computers]
        return people[0] if len(people) == 1 else None

    @property
    def playable(self) -> bool:
        """Whether a move can be made in the position that is shown."""
        return not self.game.outcome() if self.is_live else bool(self.game.legal_moves())

    @property
    def persons_turn(self) -> bool:
        return self.playable and not (self.is_live and self.game.turn in self.computers)

    @property
    def can_cut(self) -> bool:
        """Whether this move may be deleted: not one of a game that was played, or is being."""
        return bool(self.ply) and (not self.node.is_main or (self.study and not self.finished))

    def neighbour(self, step: str) -> Node | None:
        """Where one of the `STEPS` leads, if anywhere."""
        node, branch = self.node, self.node.branch
        sisters = node.parent.children if node.parent else [node]
        place = sisters.index(node)
        following = [each for each in node.children if each in self.trial] + node.children
        others = sisters[place + 1 :] + node.children[bool(node.next) :]
        target = {
            "home": self.record.root,
            "left": node.parent,
            "right": next(iter(following), None),
            "end": (following or [node])[0].line()[-1],
            "up": sisters[place - 1],
            "down": sisters[(place + 1) % len(sisters)],
            "v": next(iter(others), None),
            "b": branch and branch.parent,
        }[step]
        return None if target is node else target

    def time_shown(self, side: Side) -> float | None:
        """The clock's, or in a game that is over, what the side had left at this move."""
        if self.clock and (self.is_live or self.at_end):
            return self.clock.left(side)
        times = [each.clock for each in self.node.path() if each.turn != side]
        return next((seconds for seconds in reversed(times) if seconds is not None), None)

    def given_start(self) -> Game:
        """Where the players took over: after the ballot, or the moves that they played on from."""
        plies = self.record.tags.get("GivenPlies", "")
        return self.record.game.rewound(int(plies) if plies.isdecimal() else 0)

    def show(self, node: Node) -> None:
        self.node, self.game = node, node.game()
        if self.trial and node not in self.trial:
            self._take(self.kept, self.kept.root.find(self.game.moves) or self.kept.end)

    def go_to(self, ply: int) -> None:
        """Along the main line."""
        self.show(self.record.root.line()[: max(ply, 0) + 1][-1])

    def leave_trial(self) -> None:
        while self.node in self.trial and self.node.parent:
            self.show(self.node.parent)

    def play(self, move: Move) -> None:
        """Make a move in the position that is shown."""
        if not self.is_live:
            if known := self._find([move]):
                self.show(known)
            else:
                self.edit(lambda node: self._add(node, [move])[0])
            return
        mover, game = self.game.turn, self.game.copy()
        game.push(move)
        if not self.at_end:
            self.note_help()
        record = self.kept.with_game(game)
        if self.clock:
            record.end.clock = ceil(self.clock.press(mover))  # PDN has whole seconds
        self.unsaved |= mover not in self.computers
        self.undoable, self.redoable = [], []
        self._take(record, record.end)

    def try_line(self, moves: Sequence[Move], shown: int = 1) -> None:
        """Put a line on the board from here, with so many of its moves made."""
        if self._find(moves):
            return self.show(self._find(moves[:shown]) or self.node)
        nodes = self._add(start := self.node.copy(), moves)
        check_nesting(root := start.path()[0])
        earlier = [
            new
            for old, new in zip(self.node.path(), start.path(), strict=True)
            if old in self.trial
        ]
        self.record, self.trial = self.record.with_tree(root), frozenset([*earlier, *nodes])
        return self.show(nodes[shown - 1])

    def edit(self, change: Edit, tags: Mapping[str, str] | None = None) -> None:
        """Change the tree or the tags, so that it can be undone. A line on trial is kept."""
        twin = self.node.copy()
        node = change(twin) or twin
        record = self.record.with_tree(node, tags)
        check_nesting(record.root)
        if self.is_live and record.game.moves != self.moves:
            raise ValueError("The game is still going on. To change its moves, play another there.")
        self.leave_trial()
        self.undoable = [*self.undoable[-MOST_UNDONE:], (self.record, self.node)]
        self.redoable, self.unsaved = [], True
        self._take(record, node)

    def undo(self) -> None:
        self._swap(self.undoable, self.redoable)

    def redo(self) -> None:
        self._swap(self.redoable, self.undoable)

    def end(self, winner: Side | None, reason: str) -> None:
        """End the game by resignation, by agreement or on time."""
        self.undoable, self.redoable = [], []
        tags = {"Result": result_of(winner), "Termination": reason}
        self._take(self.kept.with_tree(self.kept.root, tags), self.kept.end)

    def hand_to_shipped_model(self, side: Side) -> None:
        """The record must say who played, and from where."""
        before, after = self.computers[side], Computer(self.computers[side].level)
        self.computers = self.computers | {side: after}
        remark = joined(self.node.comment, f"Up to here the computer was {before}.")
        self.edit(lambda node: setattr(node, "comment", remark), {NAME_TAG[side]: str(after)})
        self.record.tags.pop(MODEL_TAG[side], None)
        self.undoable = []

    def note_help(self) -> None:
        """A hint, a take-back, analysis or a set-up position: a win no longer counts as unaided."""
        if self.person and self.is_live and "Aided" not in self.record.tags:
            self.kept, self.record = (
                each.with_tree(each.root, {"Aided": "yes"}) for each in (self.kept, self.record)
            )

    def _take(self, record: Record, node: Node) -> None:
        self.record = self.kept = record
        self.node, self.game, self.trial = node, node.game(), frozenset()

    def _swap(self, source: list[tuple[Record, Node]], target: list[tuple[Record, Node]]) -> None:
        self.leave_trial()
        was_aided, self.unsaved = "Aided" in self.record.tags, True
        target.append((self.record, self.node))
        self._take(*source.pop())
        if was_aided:
            self.note_help()

    def _find(self, moves: Sequence[Move]) -> Node | None:
        return self.node.find(moves) or self.record.root.find([*self.game.moves, *moves])

    def _add(self, node: Node, moves: Sequence[Move]) -> list[Node]:
        """Only a study with no result grows at its end."""
        if self.at_end and (self.finished or self.record.error or not self.study):
            node = node.aside()
        return list(accumulate(moves, Node.add, initial=node))[1:]
