"""The game on the board: its record, who plays it, and which of its positions is shown."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Self

from checkers.app.play.seats import MODEL_TAG, NAME_TAG, Computer, Computers, seat_tags
from checkers.fen import START_FEN
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Record, result_of
from checkers.pdn.lines import Comment, Line, Mark, Note
from checkers.pdn.reader import follow, start_of_variation
from checkers.pdn.record import UNFINISHED
from checkers.pieces import SIDES, Side

BALLOT_PLIES = 3
OWN_EVENT = "Casual game"


@dataclass
class Session:
    """A live game follows its players: a move from an earlier position starts a new main line.

    A study is a game from a file. It keeps its main line, and other moves become variations.
    """

    record: Record  # the line that is shown
    computers: Computers = field(default_factory=dict)
    study: bool = False
    path: Path | None = None  # the file that the game came from or was saved to
    bottom: Side = "black"
    unsaved: bool = False  # a person has made moves that no file of games has
    main: Record | None = None  # a study's own line, while a variation is shown
    game: Game = field(init=False)  # the position that is shown

    def __post_init__(self) -> None:
        self.game = self.record.game.copy()

    @classmethod
    def new(cls, game: Game, computers: Computers) -> Self:
        now = datetime.now()
        tags = {"Event": OWN_EVENT, "Date": f"{now:%Y.%m.%d}", "Time": f"{now:%H:%M:%S}"}
        if game.moves:
            tags["GivenPlies"] = str(len(game.moves))
        session = cls(Record.from_game(game, tags | seat_tags(computers)), computers)
        session.bottom = session.person or "black"
        if game.start_fen != START_FEN or len(game.moves) > BALLOT_PLIES:
            session.note_help()
        return session

    @property
    def moves(self) -> list[Move]:
        return self.record.game.moves

    @property
    def ply(self) -> int:
        return len(self.game.moves)

    @property
    def at_end(self) -> bool:
        return self.ply == len(self.moves)

    @property
    def finished(self) -> bool:
        return self.record.result != UNFINISHED

    @property
    def shows_result(self) -> bool:
        """A problem has a result and no moves: that is its aim, and the game is not over."""
        return self.at_end and self.finished and not (self.playable and not self.moves)

    @property
    def person(self) -> Side | None:
        """The side of the person who is playing the computer, if it is that kind of game."""
        people = [side for side in SIDES if side not in self.computers]
        return people[0] if len(people) == 1 else None

    @property
    def playable(self) -> bool:
        """Whether a move can be made in the position that is shown."""
        if self.study:
            return bool(self.game.legal_moves())
        return not (self.game.outcome() or (self.at_end and self.finished))

    @property
    def persons_turn(self) -> bool:
        return self.playable and self.game.turn not in self.computers

    def given_start(self) -> Game:
        """Where the players took over: after the ballot, or the moves that they played on from."""
        plies = self.record.tags.get("GivenPlies", "")
        return self.record.game.rewound(int(plies) if plies.isdecimal() else 0)

    def go_to(self, ply: int) -> None:
        self.game = self.record.game.rewound(ply)

    def next_turn(self, step: int) -> int | None:
        """The ply that taking back (-1) or redoing (+1) leads to: the person's nearest turn."""
        two = self.game.turn == self.person
        ply = min(self.ply + step * (2 if two else 1), len(self.moves))
        return ply if ply >= 0 and ply != self.ply else None

    def play(self, move: Move) -> None:
        """Make a move in the position that is shown."""
        game = self.game.copy()
        game.push(move)
        if not self.study:
            if self.person and not self.at_end:
                self._tag(Aided="yes")  # also in a finished game, which this move opens again
            outcome = game.outcome()
            result = result_of(outcome.winner) if outcome else UNFINISHED
            self.record = self.record.with_game(game, {"Result": result})
            self.record.tags.pop("Termination", None)
            self.unsaved |= self.game.turn not in self.computers
        elif self.moves[self.ply : self.ply + 1] != [move]:
            self.show_line(game)
            self.unsaved = True
        self.game = game

    def end(self, winner: Side | None, reason: str) -> None:
        """End the game by resignation or agreement."""
        self._tag(Result=result_of(winner), Termination=reason)
        self.go_to(len(self.moves))

    def annotate(self, tags: dict[str, str], ply: int, comment: str) -> None:
        """Change some tags, and the comment that stands after so many plies."""
        self._tag(**tags)
        if comment != self.record.comment(ply):
            old = self.record.notes.get(ply, ())
            notes: list[Note] = [each for each in old if isinstance(each, Mark)]
            notes += [Comment(comment)] if comment else []
            notes += [each for each in old if isinstance(each, Line)]
            self.record = replace(self.record, notes=self.record.notes | {ply: notes})
        self.unsaved = True

    def hand_to_shipped_model(self, side: Side) -> None:
        """The record must say who played, and from where."""
        before, after = self.computers[side], Computer(self.computers[side].level)
        self.computers = self.computers | {side: after}
        remark = f"{self.record.comment(self.ply)} Up to here the computer was {before}."
        self.annotate({NAME_TAG[side]: str(after)}, self.ply, remark.lstrip())
        self.record.tags.pop(MODEL_TAG[side], None)

    def note_help(self) -> None:
        """A hint, a take-back, analysis or a set-up position: a win no longer counts as unaided."""
        if self.person and not self.finished:
            self._tag(Aided="yes")

    def variations(self) -> list[Game]:
        """The lines that the record offers in place of the last move that is shown."""
        lines = [note for note in self.record.notes.get(self.ply, ()) if isinstance(note, Line)]
        return [follow(start_of_variation(self.game, line), line.moves)[0] for line in lines]

    def show_line(self, line: Game) -> None:
        """In a study, show another line from the same start, keeping the one that is left."""
        extends = line.shared_plies(self.record.game) == len(self.moves)
        main = (self.main or self.record) if extends else self.to_keep()
        shared = line.shared_plies(main.game)
        if shared == len(line.moves):
            self.record, self.main = main, None
        elif shared == len(main.game.moves) and main.result == UNFINISHED:
            self.record, self.main = main.with_game(line), None
        else:
            self.record, self.main = main.with_game(line), main
        self.go_to(self.ply)

    def leave_variation(self) -> None:
        if self.main:
            fork = self.record.game.shared_plies(self.main.game)
            self.record, self.main = self.to_keep(), None
            self.go_to(fork)

    def to_keep(self) -> Record:
        """The record to save: in a study, its own line with the one that is shown beside it."""
        if not self.main:
            return self.record
        fork = min(self.record.game.shared_plies(self.main.game) + 1, len(self.main.game.moves))
        before = self.main.game.rewound(fork - 1)
        notes = self.main.notes.get(fork, [])
        known = (follow(before, note.moves)[0] for note in notes if isinstance(note, Line))
        if any(line.shared_plies(self.record.game) == len(self.moves) for line in known):
            return self.main
        variation = Line([str(move) for move in self.moves[len(before.moves) :]])
        return replace(self.main, notes=self.main.notes | {fork: [*notes, variation]})

    def saved_as(self, path: Path, saved: Record) -> None:
        """Note where the game now stands in a file, so that saving again replaces that copy."""
        self.path, self.unsaved = path, False
        self.record = replace(self.record, number=saved.number, source=saved.source)
        self.main = self.main and replace(self.main, number=saved.number, source=saved.source)

    def _tag(self, **tags: str) -> None:
        self.record = self.record.with_game(self.record.game, tags)
