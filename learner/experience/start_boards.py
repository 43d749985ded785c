"""The boards that games start from. The side to move always has a move."""

from functools import cache

import numpy as np

from checkers.ballots import ballots
from checkers.bitboard import ALL_SQUARES, BITS, FAR_ROW, Board, Boards, bit_of, mirrored, put_board
from checkers.game import Game
from checkers.jit import inline, kernel, short_kernel
from checkers.rules import can_move, generate, play, room_for_moves
from learner.experience.arrays import Integers, StartArrays
from learner.experience.chance import below, happens, next_seed
from learner.value.hypothesis import WIN, Hypothesis, estimate, score, worth

START = Game().board
_FRONT_MEN = np.array([1 << bit_of(square, "black") for square in range(5, 13)])
ENDING_PIECES = 3  # the most on a side
CANDIDATES = 8  # a surprise is the worst of this many boards


def first_position(seed: int, games: range) -> StartArrays:
    """Each game with a seed of its own. The other functions here change its board."""
    boards, seeds = np.empty((len(games), 3), np.int64), np.empty(len(games), np.int64)
    _set_out(boards, seeds, seed, games.start)
    return StartArrays(boards, np.zeros(len(games), np.int64), seeds)


def draw_ballots(starts: StartArrays) -> None:
    starts.boards[:], starts.turns[:] = _ballots()[starts.seeds % len(_ballots())], 1


@kernel
def set_out_endings(starts: StartArrays) -> None:
    for game, seed in enumerate(starts.seeds):
        put_board(starts.boards, game, _random_ending(seed))


@cache
def _ballots() -> Boards:
    return np.array([Game(ballot.fen).board for ballot in ballots()])


@short_kernel
def _set_out(boards: Boards, seeds: Integers, seed: int, first_game: int) -> None:
    for game in range(len(seeds)):
        put_board(boards, game, START)
        seeds[game] = next_seed(next_seed(seed, 0), first_game + game)


@kernel
def play_random_openings(
    starts: StartArrays, least: int, most: int, eleven_man_share: float
) -> None:
    """From `least` to `most` plies each."""
    for game, seed in enumerate(starts.seeds):
        board = _eleven_men(seed) if happens(eleven_man_share, seed) else START
        board, starts.turns[game] = _wander(board, least + below(most - least + 1, seed), seed)
        put_board(starts.boards, game, board)


@kernel
def find_surprises(starts: StartArrays, hypothesis: Hypothesis) -> None:
    """Of a few random boards, the one where V̂ is furthest from what one move ahead shows."""
    moves = room_for_moves()
    for game in range(len(starts.seeds)):
        worst = -1.0
        for candidate in range(CANDIDATES):
            seed = next_seed(starts.seeds[game], -candidate)
            board, turn = _wander(START, 4 + below(40, seed), seed)
            ahead = -WIN
            for move in moves[: generate(board, moves)]:
                after = play(board, move)
                ahead = max(ahead, -score(hypothesis, after) if can_move(after) else WIN)
            error = abs(worth(hypothesis, ahead) - estimate(hypothesis, board))
            if error > worst:
                worst, starts.turns[game] = error, turn
                put_board(starts.boards, game, board)


@kernel
def _wander(board: Board, plies: int, seed: int) -> tuple[Board, int]:
    """The board after some random moves, and 1 if Red is then to move."""
    moves = room_for_moves()
    for ply in range(plies):
        after = play(board, moves[below(generate(board, moves), next_seed(~seed, ply))])
        if not can_move(after):
            return board, ply % 2
        board = after
    return board, plies % 2


@inline
def _eleven_men(seed: int) -> Board:
    """The first position, with a man taken from the two front rows of each side."""
    own, opponent = below(8, next_seed(seed, -2)), below(8, next_seed(seed, -3))
    return START[0] ^ _FRONT_MEN[own], START[1] ^ mirrored(_FRONT_MEN[opponent]), 0


@kernel
def _random_ending(seed: int) -> Board:
    """One to three pieces a side, on any squares, about half of them kings."""
    while True:
        own, own_kings = _scatter(ALL_SQUARES, next_seed(seed, -2))
        # The opponent's pieces are placed from its own side of the table.
        opponent, opponent_kings = _scatter(mirrored(ALL_SQUARES & ~own), next_seed(seed, -3))
        board = own, mirrored(opponent), own_kings | mirrored(opponent_kings)
        if can_move(board):
            return board
        seed = next_seed(seed, -4)


@kernel
def _scatter(free: int, seed: int) -> tuple[int, int]:
    pieces = kings = 0
    for _ in range(1 + below(ENDING_PIECES, seed)):
        square = 0
        while not square & free & ~pieces:
            seed = next_seed(seed, 0)
            square = 1 << below(BITS, seed)
        pieces |= square
        kings |= square if happens(0.5, seed) else square & FAR_ROW
    return pieces, kings
