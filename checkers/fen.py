"""FEN, a position as one line of text: `B:W21,22,K30:B1,2,K9`."""

import re
import unicodedata
from collections.abc import Iterator

from checkers.pieces import CROWNING_ROW, MAX_PIECES, SIDES, SQUARES, Piece, Position, Side

START_FEN = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
MAX_LENGTH = 1000

_SIDE_OF: dict[str, Side] = {"B": "black", "W": "red"}
_LETTER_OF = {side: letter for letter, side in _SIDE_OF.items()}
_WRAPPED = re.compile(r"""(?:\[?\s*FEN\s*)?["'“”]?(.*?)[.\s]*["'“”]?\s*\]?\Z""", re.DOTALL)
_ITEM = re.compile(r"K?([0-9]+)K?(?:[-–]K?([0-9]+)K?)?")
_MOVE_COUNTER = re.compile(r"[HF][0-9]+")  # lidraughts adds these two fields


class FenError(ValueError):
    """The text is not a position that can be played."""


def parse_fen(text: str) -> Position:
    """Read a FEN as people write it, alone or inside its PDN tag.

    >>> format_fen(parse_fen("b: b9, k1 : w21-23."))
    'B:W21,22,23:BK1,9'
    """
    if len(text) > MAX_LENGTH:
        raise FenError(f"a FEN has at most {MAX_LENGTH} characters, and this has {len(text):,}")
    tidy = " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").upper().split())
    turn, *fields = (field.strip() for field in _WRAPPED.sub(r"\1", tidy, count=1).split(":"))
    if turn not in _SIDE_OF:
        raise FenError("a FEN starts with the side to move, B: or W:, as in B:W21,22:B1,K9")
    fields = [field for field in fields if field and not _MOVE_COUNTER.fullmatch(field)]
    if sorted(field[0] for field in fields) != ["B", "W"]:
        raise FenError("a FEN has one list of squares after W and one after B, as in B:W21:B1,K9")
    pieces: dict[int, Piece] = {}
    for field in fields:
        side = _SIDE_OF[field[0]]
        for square, king in _read_squares(field[1:]):
            if square in pieces:
                raise FenError(f"square {square} is used twice")
            pieces[square] = Piece(side, king or square in CROWNING_ROW[side])
    _check_counts(pieces)
    return Position(_SIDE_OF[turn], pieces)


def format_fen(position: Position) -> str:
    """The standard form: W first, and squares in rising order."""

    def squares(side: Side) -> str:
        return ",".join(
            f"{'K' * piece.king}{square}"
            for square, piece in sorted(position.pieces.items())
            if piece.side == side
        )

    return f"{_LETTER_OF[position.turn]}:W{squares('red')}:B{squares('black')}"


def _read_squares(text: str) -> Iterator[tuple[int, bool]]:
    """Each square of a list such as `1-4,K9`, and whether it holds a king."""
    joined = re.sub(r"(?<=[^0-9]K|.[-–]) | (?=[-–]|K ?(?:,|$))", "", f" {text}")
    for item in joined.replace(",", " ").split():
        match = _ITEM.fullmatch(item)
        if not match:
            raise FenError(f"{item[:20]!r} in the FEN is not a square")
        first, last = int(match[1]), int(match[2] or match[1])
        for square in (first, last):
            if square not in SQUARES:
                raise FenError(f"square {square} is outside 1-32")
        if last < first:
            raise FenError(f"the range {first}-{last} runs backwards")
        for square in range(first, last + 1):
            yield square, "K" in item


def _check_counts(pieces: dict[int, Piece]) -> None:
    if not pieces:
        raise FenError("the board is empty")
    for side in SIDES:
        count = sum(piece.side == side for piece in pieces.values())
        if count > MAX_PIECES:
            raise FenError(
                f"{side.title()} has {count} pieces, and a side has at most {MAX_PIECES}"
            )
