"""A line of play as the scanner finds it, before any move is checked."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Comment(NamedTuple):
    text: str


class Mark(NamedTuple):
    """A judgement of a move, such as `!`, `?!` or `$7`."""

    symbol: str


@dataclass
class Line:
    moves: list[str] = field(default_factory=list)
    notes: dict[int, list[Note]] = field(default_factory=dict)
    """What stands after so many moves. A variation there is played instead of the last of them."""

    def add(self, note: Note) -> None:
        self.notes.setdefault(len(self.moves), []).append(note)

    def after(self, plies: int) -> Line:
        """The rest of the line, once `plies` moves and their notes are taken off."""
        notes = {ply - plies: list(notes) for ply, notes in self.notes.items() if ply > plies}
        return Line(self.moves[plies:], notes)

    def __str__(self) -> str:
        words = []
        for ply, move in enumerate(["", *self.moves]):
            words.append(move)
            words += (
                f"({note})" if isinstance(note, Line) else note[0]
                for note in self.notes.get(ply, ())
            )
        return " ".join(words).strip()


Note = Comment | Mark | Line
