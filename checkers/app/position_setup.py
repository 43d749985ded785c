"""A position while it is being set up, and what is wrong with it."""

from checkers.fen import format_fen, parse_fen
from checkers.pieces import CROWNING_ROW, Piece, Position, Side


class PositionSetup:
    def __init__(self, fen: str) -> None:
        self.position = parse_fen(fen)
        self._unreadable = ""

    @property
    def fen(self) -> str:
        return format_fen(self.position)

    @property
    def problem(self) -> str:
        """Why no game could reach this position, or nothing if one could."""
        if self._unreadable:
            return self._unreadable
        pieces = self.position.pieces
        for square, piece in sorted(pieces.items()):
            if not piece.king and square in CROWNING_ROW[piece.side]:
                return f"The man on {square} is on its crowning row, so it would be a king."
        try:
            parse_fen(self.fen)
        except ValueError as error:
            return str(error)
        if all(piece.side == self.position.turn for piece in pieces.values()):
            return "The side that has just moved must have a piece."
        return ""

    def load(self, fen: str) -> None:
        """Take a typed FEN. One that cannot be read leaves the pieces, and becomes the problem."""
        try:
            self._become(parse_fen(fen))
        except ValueError as error:
            self._unreadable = str(error)

    def put(self, square: int, piece: Piece | None) -> None:
        pieces = {each: there for each, there in self.position.pieces.items() if each != square}
        self._become(Position(self.position.turn, pieces | ({square: piece} if piece else {})))

    def set_turn(self, side: Side) -> None:
        self._become(Position(side, self.position.pieces))

    def clear(self) -> None:
        self._become(Position(self.position.turn, {}))

    def _become(self, position: Position) -> None:
        self.position = position
        self._unreadable = ""
