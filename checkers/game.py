"""A game in progress: its history, its legal moves, and how it ends."""

from collections.abc import Sequence
from copy import copy as shallow_copy
from itertools import cycle, pairwise, takewhile
from operator import call
from typing import Literal, NamedTuple, Self

import numpy as np

from checkers import rules
from checkers.bitboard import Board, bit_of, square_of, to_board, to_position
from checkers.checks import check_number
from checkers.diagram import Diagram, as_text
from checkers.fen import START_FEN, format_fen, parse_fen
from checkers.jit import short_kernel
from checkers.moves import AmbiguousMoveError, IllegalMoveError, Move, read_squares, why_illegal
from checkers.pieces import BLACK_AND_RED, SIDES, Position, Side, SideNames, other
from checkers.rules import DRAW_PLIES, MAX_MOVES, REPETITIONS, Moves

MAX_PERFT_DEPTH = 64


class Outcome(NamedTuple):
    winner: Side | None
    reason: Literal["no pieces", "blocked", "repetition", "forty moves"]


class Game:
    """A game of English draughts, from the start or from a FEN.

    >>> game = Game()
    >>> game.push("11-15")
    >>> game.push("22-18")
    >>> game.legal_moves()
    [<Move 15x22>]
    """

    def __init__(self, fen: str | None = None) -> None:
        board, self.turn = _START if fen is None else _read(fen)
        self.first_turn = self.turn
        self._boards = [board]
        self._quiet_plies = [0]
        self._moves: list[Move] = []
        self._codes = np.empty(MAX_MOVES, np.int64)
        self._legal: list[Move] = []
        self._find_moves()

    @property
    def moves(self) -> list[Move]:
        """The moves played so far."""
        return self._moves.copy()

    @property
    def board(self) -> Board:
        return self._boards[-1]

    @property
    def boards(self) -> list[Board]:
        """Every board of the game, from its first to the present one."""
        return self._boards.copy()

    @property
    def quiet_plies(self) -> int:
        """The plies since the last capture or man move. The game is drawn at 80."""
        return self._quiet_plies[-1]

    @property
    def start_fen(self) -> str:
        return format_fen(to_position(self._boards[0], self.first_turn))

    def position(self) -> Position:
        return to_position(self.board, self.turn)

    def fen(self) -> str:
        return format_fen(self.position())

    def legal_moves(self) -> list[Move]:
        return self._legal.copy()

    @property
    def must_capture(self) -> bool:
        return bool(self._legal and self._legal[0].captured)

    def matching_moves(self, squares: Sequence[int]) -> list[Move]:
        """The legal moves that fit these squares. With none, the error says why."""
        path = tuple(squares)
        found = [move for move in self._legal if move.path == path]
        found = found or [move for move in self._legal if move.fits(path)]
        if not found:
            reason = why_illegal(self.position(), self._legal, path)
            raise IllegalMoveError(f"{'-'.join(map(str, path))} is not legal: {reason}")
        return found

    def parse_move(self, text: str) -> Move:
        found = self.matching_moves(read_squares(text))
        if len(found) > 1:
            raise AmbiguousMoveError(f"{text} is ambiguous: {' or '.join(map(str, found))}")
        return found[0]

    def push(self, move: Move | str) -> None:
        """Play a move. One that is not legal raises a ValueError, and changes nothing."""
        if not isinstance(move, Move):
            move = self.parse_move(move)
        elif move not in self._legal:
            self.matching_moves(move.path)
            raise IllegalMoveError(f"{move} is not legal: it is a move from another position")
        own, opponent, kings = self._boards[-1]
        board, quiet_plies, count = _advance(
            own, opponent, kings, self._quiet_plies[-1], move.code, self._codes
        )
        self._boards.append(board)
        self._quiet_plies.append(quiet_plies)
        self._moves.append(move)
        self.turn = "red" if self.turn == "black" else "black"
        self._legal = [*map(_MOVE_OF[self.turn], self._codes[:count].tolist())]

    def push_by_ends(self, ends: Sequence[int]) -> None:
        """Play many moves in one go, while just one fits each of these `ends_of`."""
        rows = np.empty((5, len(ends)), np.int64)
        count = _advance_all(self.board, self.quiet_plies, np.array(ends), self._codes, rows)
        codes, quiet_plies, *boards = rows[:, :count].tolist()
        tables = cycle((_MOVE_OF[self.turn], _MOVE_OF[other(self.turn)]))
        self._moves += map(call, tables, codes, strict=False)
        self._quiet_plies += quiet_plies
        self._boards += zip(*boards, strict=True)
        self.turn = other(self.turn) if count % 2 else self.turn
        self._find_moves()

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        if not self._moves:
            raise IndexError("there is no move to take back")
        self._boards.pop()
        self._quiet_plies.pop()
        self.turn = other(self.turn)
        self._find_moves()
        return self._moves.pop()

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        if not self._legal:
            own, opponent, _ = self.board
            if not opponent:
                return Outcome(self.turn, "no pieces")
            return Outcome(other(self.turn), "blocked" if own else "no pieces")
        quiet_plies = self._quiet_plies[-1]
        if quiet_plies < 8:  # a position cannot stand three times in fewer
            return None
        if self._boards[-1 - quiet_plies + quiet_plies % 2 :: 2].count(self.board) >= REPETITIONS:
            return Outcome(None, "repetition")
        return Outcome(None, "forty moves") if quiet_plies >= DRAW_PLIES else None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({name: shallow_copy(value) for name, value in vars(self).items()})
        return twin

    __copy__ = copy

    def after(self, *moves: Move) -> Self:
        """A copy with these moves made."""
        game = self.copy()
        for move in moves:
            game.push(move)
        return game

    def rewound(self, plies: int) -> Self:
        """A copy with only its first plies."""
        game = self.copy()
        for _ in self._moves[max(plies, 0) :]:
            game.pop()
        return game

    def shared_plies(self, another: Self) -> int:
        """How far two games from the same start go alike."""
        pairs = zip(self._moves, another.moves, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def move_number(self, ply: int) -> int:
        """The number that a ply is printed under. Black's move comes first under each."""
        return (ply + 1 + (self.first_turn == "red")) // 2

    def __repr__(self) -> str:
        return f"Game({self.fen()!r})"

    def __str__(self) -> str:
        return f"{as_text(self.position())}\n{self._caption()}"

    def _repr_svg_(self) -> str:
        return self.diagram().svg()

    def diagram(self, sides: SideNames = BLACK_AND_RED) -> Diagram:
        return Diagram(self.position(), self._caption(sides), sides=sides)

    def _caption(self, sides: SideNames = BLACK_AND_RED) -> str:
        if not (outcome := self.outcome()):
            return f"{sides.of(self.turn)} to move"
        result = f"{sides.of(outcome.winner)} has won" if outcome.winner else "Drawn"
        return f"{result} ({outcome.reason})"

    def _find_moves(self) -> None:
        count = _generate(self.board, self._codes)
        self._legal = [*map(_MOVE_OF[self.turn], self._codes[:count].tolist())]


def game_after(moves: str, fen: str | None = None) -> Game:
    """The game with these moves, which spaces separate."""
    game = Game(fen)
    for move in moves.split():
        game.push(move)
    return game


def perft(game: Game, depth: int) -> int:
    """The number of ways to play `depth` more plies: the standard check of a move generator."""
    check_number("the depth", depth, 0, MAX_PERFT_DEPTH, whole=True)
    rows = np.empty((depth + 1, MAX_MOVES), np.int64)

    def leaves(board: Board, plies: int) -> int:
        if plies <= 10:
            return rules.count_leaves(board, plies, rows) if plies else 1
        # The top of a deep tree is walked here, where Ctrl-C is heard.
        moves = rows[plies, : rules.generate(board, rows[plies])]
        return sum(leaves(rules.play(board, move), plies - 1) for move in moves)

    return leaves(game.board, depth)


def ends_of(first: int, last: int, turn: Side) -> int:
    """The part of a move's code that tells its first and last squares."""
    return bit_of(first, turn) + 64 * bit_of(last, turn)


def decode_move(code: int, turn: Side) -> Move:
    """The `Move` for one of the integers that compiled code works with."""
    return _MOVE_OF[turn](int(code))


class _MoveTable(dict[int, Move]):
    """One side's moves by their codes, each built once."""

    def __init__(self, turn: Side) -> None:
        self.turn = turn

    def __missing__(self, code: int) -> Move:
        bits = rules.path(code)
        jumped = [(a + b) // 2 for a, b in pairwise(bits) if abs(a - b) >= 8]
        path, captured = ([square_of(bit, self.turn) for bit in some] for some in (bits, jumped))
        self[code] = move = Move(tuple(path), tuple(captured), code)
        return move


@short_kernel
def _generate(board: Board, codes: Moves) -> int:
    """A side whose opponent has no pieces has won, even if a set-up gives it the move."""
    return rules.generate(board, codes) if board[1] else 0


@short_kernel
def _advance(
    own: int, opponent: int, kings: int, quiet_plies: int, move: int, codes: Moves
) -> tuple[Board, int, int]:
    """All the work of a ply in one call, since calls from Python cost more than the work."""
    board = own, opponent, kings
    after = rules.play(board, move)
    return after, rules.quiet_plies_after(board, move, quiet_plies), rules.generate(after, codes)


@short_kernel
def _advance_all(board: Board, quiet_plies: int, ends: Moves, codes: Moves, rows: Moves) -> int:
    for ply in range(len(ends)):
        fitting = move = 0
        for index in range(_generate(board, codes)):
            if codes[index] % rules.FROM_AND_TO == ends[ply]:
                fitting, move = fitting + 1, codes[index]
        if fitting != 1:
            return ply
        quiet_plies = rules.quiet_plies_after(board, move, quiet_plies)
        board = rules.play(board, move)
        rows[0, ply], rows[1, ply] = move, quiet_plies
        rows[2, ply], rows[3, ply], rows[4, ply] = board
    return len(ends)


def _read(fen: str) -> tuple[Board, Side]:
    position = parse_fen(fen)
    return to_board(position), position.turn


_MOVE_OF = {side: _MoveTable(side).__getitem__ for side in SIDES}
_START = _read(START_FEN)
