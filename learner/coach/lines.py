"""What happens in a line of play, found by replaying it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import CROWNING_ROW, Side

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Tally(NamedTuple):
    """For the side that begins a line, at a point where nobody is about to capture."""

    plies: int = 0
    given: int = 0
    taken: int = 0
    kings: int = 0
    """Among those that either side lost."""
    is_one_exchange: bool = True
    """Whether the loser had to capture at every turn from the first capture to the last."""

    @property
    def gain(self) -> int:
        return self.taken - self.given

    @property
    def shot(self) -> str:
        """Such as "a two-for-one", if that is what happened."""
        fewer, more = sorted((self.given, self.taken))
        is_shot = self.is_one_exchange and 0 < fewer < more
        return f"a {NUMBERS[more]}-for-{NUMBERS[fewer]}" if is_shot else ""

    @property
    def margin(self) -> str:
        """Such as "a man"."""
        size = abs(self.gain)
        one, many = ("piece", "pieces") if self.kings else ("man", "men")
        one = "king" if self.kings == self.given + self.taken else one
        return f"a {one}" if size == 1 else f"{NUMBERS[size]} {many}"


def lasting_change(game: Game, line: Sequence[Move]) -> Tally:
    """The first point from which one side stays ahead by the line's captures."""
    found = Tally()
    for tally in _tallies(game, line):
        if tally.gain * found.gain <= 0:
            found = tally
    return found


def crowning_ply(game: Game, line: Sequence[Move], side: Side) -> int:
    """How far into the line this side first gets a king that is not taken at once, or 0."""
    game = game.copy()
    for ply, move in enumerate(line, 1):
        piece = game.position().pieces[move.path[0]]
        game.push(move)
        is_taken = any(move.path[-1] in reply.captured for reply in game.legal_moves())
        if piece == (side, False) and move.path[-1] in CROWNING_ROW[side] and not is_taken:
            return ply
    return 0


def lead(game: Game, side: Side) -> int:
    """In pieces."""
    own, opponent, _ = game.board
    return (own.bit_count() - opponent.bit_count()) * (1 if game.turn == side else -1)


def _tallies(game: Game, line: Sequence[Move]) -> Iterator[Tally]:
    game, captured, kings = game.copy(), [0, 0], 0
    rested = [False, False]  # whether each side has made a quiet move since the first capture
    broken = [False, False]  # and a capture has followed that
    for ply, move in enumerate(line):
        pieces = game.position().pieces
        kings += sum(pieces[square].king for square in move.captured)
        captured[ply % 2] += len(move.captured)
        broken = rested.copy() if move.captured else broken
        rested[ply % 2] |= any(captured) and not move.captured
        game.push(move)
        following = line[ply + 1 : ply + 3]
        if not (game.must_capture or any(each.captured for each in following)):
            loser = int(captured[0] > captured[1])
            yield Tally(ply + 1, captured[1], captured[0], kings, not broken[loser])
