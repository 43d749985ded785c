"""Boards made by chance, for games to start from. The side to move always has a move."""

from checkers.bitboard import ALL_SQUARES, BITS, FAR_ROW, Board, mirrored, to_board
from checkers.fen import START_FEN, parse_fen
from checkers.jit import kernel
from checkers.rules import Moves, can_move, play
from learner.dice import below, happens, random_move, roll

START = to_board(parse_fen(START_FEN))
ENDING_PIECES = 3  # the most on a side


@kernel
def wander(plies: int, luck: int, moves: Moves) -> tuple[Board, int]:
    """The board after some random moves from the start, and 1 if Red is then to move."""
    board = START
    for ply in range(plies):
        after = play(board, random_move(board, moves, roll(~luck, ply)))
        if not can_move(after):
            return board, ply % 2
        board = after
    return board, plies % 2


@kernel
def random_ending(luck: int) -> Board:
    """One to three pieces a side, on any squares, about half of them kings."""
    while True:
        own, own_kings = _scatter(ALL_SQUARES, roll(luck, -2))
        # The opponent's pieces are placed from its own side of the table.
        opponent, opponent_kings = _scatter(mirrored(ALL_SQUARES & ~own), roll(luck, -3))
        board = own, mirrored(opponent), own_kings | mirrored(opponent_kings)
        if can_move(board):
            return board
        luck = roll(luck, -4)


@kernel
def _scatter(free: int, luck: int) -> tuple[int, int]:
    pieces = kings = 0
    for _ in range(1 + below(ENDING_PIECES, luck)):
        square = 0
        while not square & free & ~pieces:
            luck = roll(luck, 0)
            square = 1 << below(BITS, luck)
        pieces |= square
        kings |= square if happens(0.5, luck) else square & FAR_ROW
    return pieces, kings
