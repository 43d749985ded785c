"""Legal moves and making them, compiled, and written for the side to move alone.

A move is one integer: its first bit number, its last, the pieces that it takes, and the direction
of each jump.
"""

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import ALL_SQUARES, BITS, HOME_ROW, Board, count, lowest, mirrored, turned
from checkers.jit import inline, kernel, stack_room

Moves = NDArray[np.int64]

MAX_MOVES = 128  # no position has as many: see the tests
DRAW_PLIES = 80  # forty moves each with no capture and no man moved
REPETITIONS = 3

STEPS = (4, 5, -4, -5)  # men use the first two
_LAST_BIT = 1 << (BITS - 1)
room_for_moves = stack_room(MAX_MOVES)
_TARGET, _TAKEN, _DIRECTIONS = 6, 12, 44  # where each field of a move begins
FROM_AND_TO = 1 << _TAKEN  # the low bits of a move, which hold its two squares


@inline
def origin(move: int) -> int:
    return move & 63


@inline
def target(move: int) -> int:
    return move >> _TARGET & 63


@inline
def taken(move: int) -> int:
    return move >> _TAKEN & 0xFFFFFFFF


def path(move: int) -> list[int]:
    """The bit number of every square that the piece stands on."""
    bits = [move & 63]
    for jump in range((move >> _TAKEN & 0xFFFFFFFF).bit_count()):
        bits.append(bits[-1] + 2 * STEPS[move >> (_DIRECTIONS + 2 * jump) & 3])
    return bits if len(bits) > 1 else [*bits, move >> _TARGET & 63]


@inline
def empty_squares(board: Board) -> int:
    return ALL_SQUARES & ~(board[0] | board[1])


@inline
def jumpers(board: Board) -> int:
    """The pieces that can capture."""
    own, opponent, kings = board
    return _jumpers(own, own & kings, opponent, empty_squares(board))


@inline
def is_threatened(board: Board) -> bool:
    """Whether the opponent could capture, were it to move."""
    own, opponent, kings = board
    return _jumpers(opponent & kings, opponent, own, empty_squares(board)) != 0


@inline
def _jumpers(up: int, down: int, prey: int, empty: int) -> int:
    up &= (empty >> 4 & prey) >> 4 | (empty >> 5 & prey) >> 5
    return up | down & ((empty << 4 & prey) << 4 | (empty << 5 & prey) << 5)


@inline
def _steppers(up: int, down: int, empty: int) -> tuple[int, int, int, int]:
    """For each of the four steps, those that can take it of the pieces that may go that way."""
    return up & empty >> 4, up & empty >> 5, down & empty << 4, down & empty << 5


@inline
def count_steps(up: int, down: int, empty: int) -> int:
    a, b, c, d = _steppers(up, down, empty)
    return count(a) + count(b) + count(c) + count(d)


@inline
def can_move(board: Board) -> bool:
    a, b, c, d = _steppers(board[0], board[0] & board[2], empty_squares(board))
    return (a | b | c | d) != 0 or jumpers(board) != 0


@inline
def is_quiet(board: Board) -> bool:
    """Whether the game goes on, and the side to move has no capture."""
    return can_move(board) and not jumpers(board)


@inline
def generate(board: Board, moves: Moves) -> int:
    """Fill `moves` with the legal moves, and return how many there are."""
    if jumpers(board):
        return _generate_captures(board, moves)
    found = 0
    movers = _steppers(board[0], board[0] & board[2], empty_squares(board))
    for direction in range(4):
        pieces = movers[direction]
        while pieces:
            start = lowest(pieces)
            pieces &= pieces - 1
            moves[found] = start | (start + STEPS[direction]) << _TARGET
            found += 1
    return found


@inline
def _generate_captures(board: Board, moves: Moves) -> int:
    """Start a move at each piece that can jump. Extend each to its end; a fork adds another."""
    _, opponent, kings = board
    found = 0
    pieces = jumpers(board)
    while pieces:
        moves[found] = lowest(pieces) | lowest(pieces) << _TARGET
        found += 1
        pieces &= pieces - 1
    done = 0
    while done < found:
        move = moves[done]
        piece, here = 1 << origin(move), 1 << target(move)
        prey = opponent & ~taken(move)
        empty = empty_squares(board) | piece
        # A man that reaches the far row has no jump forwards, so crowning ends its move.
        ways = int((here << 4 & prey) << 4 & empty != 0)
        ways |= int((here << 5 & prey) << 5 & empty != 0) << 1
        if piece & kings:
            ways |= int((here >> 4 & prey) >> 4 & empty != 0) << 2
            ways |= int((here >> 5 & prey) >> 5 & empty != 0) << 3
        if not ways:
            done += 1
            continue
        moves[done] = _jump_on(move, lowest(ways))
        ways &= ways - 1
        while ways:
            moves[found] = _jump_on(move, lowest(ways))
            found += 1
            ways &= ways - 1
    return found


@inline
def _jump_on(move: int, direction: int) -> int:
    step = 4 + (direction & 1) if direction < 2 else -4 - (direction & 1)
    victim = 1 << (target(move) + step + _TAKEN)
    turn = direction << (_DIRECTIONS + 2 * count(taken(move)))
    return (move + 2 * step * (1 << _TARGET)) | victim | turn


@inline
def play(board: Board, move: int) -> Board:
    """The board after a move, turned round for the opponent."""
    # Turning comes first because it is the same for all of a board's moves, and so is done once.
    opponent, own, kings = turned(board)
    start, end = _LAST_BIT >> origin(move), _LAST_BIT >> target(move)
    if taken(move):
        opponent, kings = opponent & ~mirrored(taken(move)), kings & ~mirrored(taken(move))
    crown = end if kings & start else end & HOME_ROW
    return opponent, own & ~start | end, kings & ~start | crown


@inline
def quiet_plies_after(board: Board, move: int, quiet_plies: int) -> int:
    """The count towards the 40-move rule: only a king's plain move lets it run on."""
    return quiet_plies + 1 if board[2] >> origin(move) & 1 and not taken(move) else 0


@kernel
def count_leaves(board: Board, depth: int, moves: Moves) -> int:
    """Perft, for a depth of one or more. `moves` has a row for each depth."""
    row, leaves = moves[depth], 0
    for index in range(generate(board, row)):
        after = play(board, row[index])
        if depth > 2:
            leaves += count_leaves(after, depth - 1, moves)
        else:
            leaves += count_moves(after) if depth == 2 else 1
    return leaves


@inline
def count_moves(board: Board) -> int:
    """How many moves there are. Steps, and men's single jumps, need no listing."""
    own, opponent, kings = board
    empty, moves = empty_squares(board), room_for_moves()
    if own & kings:
        if jumpers(board):
            return _generate_captures(board, moves)
        return count_steps(own, own & kings, empty)
    by4, by5 = (own << 4 & opponent) << 4 & empty, (own << 5 & opponent) << 5 & empty
    if _jumpers(by4 | by5, 0, opponent, empty):
        return _generate_captures(board, moves)
    return count(by4) + count(by5) + count_steps(own, 0, empty) * (by4 | by5 == 0)
