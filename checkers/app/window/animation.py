"""A move on its way across the board, hop by hop."""

import time
from dataclasses import dataclass

from checkers.app.window.board import BoardArea
from checkers.app.window.sounds import Name
from checkers.moves import Move
from checkers.pieces import CROWNING_ROW, Position

STEP_SECONDS = 0.18
JUMP_SECONDS = 0.27
JUMP_HEIGHT = 0.22  # of a square
TAKEN_OPACITY = 0.3  # a jumped piece stays as a ghost until the move ends


@dataclass
class Animation:
    before: Position
    move: Move
    hop: int = 0  # the one that is being made
    _began: float | None = None

    @property
    def done(self) -> bool:
        return self.hop >= len(self.move.path) - 1

    @property
    def last_sound(self) -> Name:
        piece = self.before.pieces[self.move.path[0]]
        if not piece.king and self.move.path[-1] in CROWNING_ROW[piece.side]:
            return "crown"
        return "capture" if self.move.captured else "move"

    @property
    def bystanders(self) -> Position:
        """The pieces that the move leaves alone."""
        involved = {self.move.path[0], *self.move.captured}
        pieces = {at: piece for at, piece in self.before.pieces.items() if at not in involved}
        return Position(self.before.turn, pieces)

    def advance(self) -> Name | None:
        """Go on to the next hop if it is time. Returns the sound of the landing."""
        if self._began is None:
            self._began = time.monotonic()
        if self._share() < 1:
            return None
        self.hop, self._began = self.hop + 1, time.monotonic()
        return self.last_sound if self.done else "capture"

    def draw(self, board: BoardArea) -> None:
        share = min(self._share(), 1)
        for hop, square in enumerate(self.move.captured):
            fade = min(max(2 * (self.hop + share - hop) - 1, 0), 1)
            opacity = 1 - fade * (1 - TAKEN_OPACITY)
            board.piece(self.before.pieces[square], board.centre(square), opacity)
        start, end = map(board.centre, self.move.path[self.hop : self.hop + 2])
        place = start.smoothstep(end, share)
        if self.move.captured:
            place.y -= 4 * share * (1 - share) * JUMP_HEIGHT * board.cell
        board.piece(self.before.pieces[self.move.path[0]], place)

    def _share(self) -> float:
        seconds = JUMP_SECONDS if self.move.captured else STEP_SECONDS
        return 0.0 if self._began is None else (time.monotonic() - self._began) / seconds
