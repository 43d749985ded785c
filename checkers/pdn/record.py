"""A game together with all that a file says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from checkers.game import Game
from checkers.pdn.lines import Comment, Line, Mark, Note
from checkers.pieces import Side

UNFINISHED = "*"


def result_of(winner: Side | None) -> str:
    """PDN's word for a finished game. Black, who moves first, is named first."""
    return {"black": "1-0", "red": "0-1", None: "1/2-1/2"}[winner]


@dataclass
class Record:
    tags: dict[str, str]
    game: Game
    """The game after its last legal move."""
    error: str | None = None
    """Why the game could not be read to its end."""
    result: str = UNFINISHED
    """From the Result tag, or else from after the moves."""
    playable: bool = True
    """False for another type of game or a bad FEN: then `game` is only the usual start."""
    number: int = 0
    """Its place in its file, from 1."""
    notes: dict[int, list[Note]] = field(default_factory=dict, repr=False)
    """The comments, marks and variations that stand after so many plies."""
    repeated_tags: list[tuple[str, str]] = field(default_factory=list, repr=False)
    unread: str = field(default="", repr=False)
    """A bad game's text from its error on. Saving writes it back as it was."""
    source: str = field(default="", repr=False)
    """Its text in its file, by which saving finds it again."""

    @classmethod
    def from_game(cls, game: Game, tags: Mapping[str, str] | None = None) -> Self:
        """A record of a copy of `game`. Without a Result tag, the rules give the result."""
        tags = dict(tags or {})
        return cls(tags, game.copy(), result=tags.get("Result") or _result_by_rule(game))

    def comment(self, ply: int) -> str:
        """What is said after so many plies. The comment at 0 introduces the game."""
        return " ".join(note.text for note in self.notes.get(ply, ()) if isinstance(note, Comment))

    def marks(self, ply: int) -> str:
        """How the move that made this ply is judged, such as `!?`."""
        return "".join(note.symbol for note in self.notes.get(ply, ()) if isinstance(note, Mark))

    def with_game(self, game: Game, tags: Mapping[str, str] | None = None) -> Self:
        """This record after playing on or branching, with `tags` laid over its own.

        Nothing is lost: moves that `game` has left become a variation, with their notes.
        """
        if not self.playable or game.start_fen != self.game.start_fen:
            return self.from_game(game, tags)
        changed = replace(self, game=game.copy(), tags=dict(self.tags))
        if game.moves != self.game.moves:
            changed.notes, changed.error, changed.unread = self._notes_for(game), None, ""
            changed.result = changed.tags["Result"] = _result_by_rule(game)
            if "PlyCount" in changed.tags:
                changed.tags["PlyCount"] = str(len(game.moves))
        changed.tags.update(tags or {})
        changed.result = (tags or {}).get("Result", changed.result)
        return changed

    def _notes_for(self, game: Game) -> dict[int, list[Note]]:
        moves, old_moves = game.moves, self.game.moves
        shared = game.shared_plies(self.game)
        old = Line(list(map(str, old_moves)), {ply: list(at) for ply, at in self.notes.items()})
        result = self.tags.get("Result", "") if self.result == UNFINISHED else self.result
        if self.unread:
            old.add(Comment(f"Not played: {self.unread}"))
        if result.strip("*? "):
            old.add(Comment(f"The game ended here: {result}"))
        notes = {ply: at for ply, at in old.notes.items() if ply <= shared}
        if shared < len(old_moves):
            # A variation stands in for a move: with no new move yet, for the last shared one.
            fork = min(shared + 1, len(moves))
            left = old.after(max(fork - 1, 0))
            if 0 < fork == shared:
                left.notes.pop(1, None)  # they stay with the main line
            # Other choices at the fork stay beside it, so that branching never nests deeper.
            first = left.notes.pop(1, [])
            left.notes[1] = [note for note in first if not isinstance(note, Line)]
            others = [note for note in first if isinstance(note, Line)]
            notes.setdefault(fork, []).extend([left, *others])
        return notes


def _result_by_rule(game: Game) -> str:
    outcome = game.outcome()
    return result_of(outcome.winner) if outcome else UNFINISHED
