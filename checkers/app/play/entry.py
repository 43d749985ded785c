"""A move while the player enters it, square by square, by mouse or by keys."""

from checkers.game import Game
from checkers.moves import AmbiguousMoveError, IllegalMoveError, Move, why_illegal
from checkers.pieces import SQUARES


class MoveEntry:
    """
    >>> entry = MoveEntry(Game())
    >>> entry.choose(11), sorted(entry.targets)
    (None, [15, 16])
    >>> entry.choose(15)
    <Move 11-15>
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path: tuple[int, ...] = ()
        self.digits = ""  # of a square's number that is half typed
        self._last_typed: int | None = None
        self._typed_from: int | None = None  # the square before a "-" or an "x"

    @property
    def candidates(self) -> list[Move]:
        """The legal moves that begin as the player has begun."""
        begun = len(self.path)
        return [move for move in self.game.legal_moves() if move.path[:begun] == self.path]

    @property
    def targets(self) -> set[int]:
        """The squares that may be chosen next. At first these are the pieces that can move."""
        return {move.path[len(self.path)] for move in self.candidates}

    @property
    def captured(self) -> tuple[int, ...]:
        """The pieces jumped so far."""
        return self.candidates[0].captured[: len(self.path) - 1] if self.path else ()

    def clear(self) -> None:
        self.path, self.digits = (), ""
        self._last_typed = self._typed_from = None

    def choose(self, square: int) -> Move | None:
        """Take the next square. Returns the move once it is whole; a refusal says why."""
        self.digits = ""
        if square in self.targets:
            self.path += (square,)
            return self._finish([move for move in self.candidates if move.path == self.path])
        position = self.game.position()
        piece = position.pieces.get(square)
        if len(self.path) < 2 and piece and piece.side == position.turn:
            self.path = ()
            if square in self.targets:
                return self.choose(square)
            if not self.game.must_capture:
                raise IllegalMoveError(f"the piece on {square} is blocked")
        if not self.path:
            raise self._refusal(square, square)
        return self._skip_to(square)

    def drop_on(self, square: int | None) -> Move | None:
        """Like `choose`, for a piece that was dragged: it never picks up another."""
        if square is None:
            raise IllegalMoveError("pieces stand only on the dark squares")
        return self.choose(square) if square in self.targets else self._skip_to(square)

    def type_digit(self, digit: str) -> Move | None:
        """A number is taken as soon as no further digit could belong to it."""
        self.digits += digit
        if len(self.digits) == 2 or int(self.digits + "0") > SQUARES[-1]:
            return self.end_number()
        return None

    def end_number(self) -> Move | None:
        digits, self.digits = self.digits, ""
        if not digits:
            return None
        if int(digits) not in SQUARES:
            raise IllegalMoveError(f"there is no square {digits}: they run from 1 to 32")
        start, square = self._typed_from, int(digits)
        self._last_typed, self._typed_from = square, None
        if start is None:
            return self.choose(square)
        if not self.path:  # the first square was refused, and the reason must not be lost
            raise self._refusal(start, square)
        return self.drop_on(square)

    def type_dash(self) -> Move | None:
        """End a number, and take the next as where that piece goes."""
        try:
            return self.end_number()
        finally:
            self._typed_from = self._last_typed

    def _refusal(self, start: int, end: int) -> IllegalMoveError:
        position, legal = self.game.position(), self.game.legal_moves()
        return IllegalMoveError(why_illegal(position, legal, (start, end)))

    def _skip_to(self, square: int) -> Move | None:
        """A long jump may be given by its last square, if only one path leads there."""
        ending = [move for move in self.candidates if move.path[-1] == square]
        if len(ending) > 1:
            raise AmbiguousMoveError(f"more than one path leads to {square}: jump hop by hop")
        if ending:
            return self._finish(ending)
        if len(self.path) > 1:
            onward = " or ".join(map(str, sorted(self.targets)))
            raise IllegalMoveError(f"the capture must go on, to {onward}")
        raise self._refusal(self.path[0], square)

    def _finish(self, whole: list[Move]) -> Move | None:
        if not whole:
            return None
        self.path = ()
        return whole[0]
