"""The bookkeeping of self-play: the rules end each game, and its trace is written down."""

import math
from typing import NamedTuple

import numpy as np

from checkers.bitboard import Board, board_at, put_board
from checkers.jit import inline
from checkers.rules import DRAW_PLIES, generate
from learner.endgames.store import load_tables
from learner.endgames.tables import NO_TABLES, Tables, covers, true_value
from learner.experience.arrays import StartArrays, TraceArrays
from learner.experience.chance import below
from learner.search.state import Searcher, begin_game, clear_memory, make_move, new_searcher
from learner.settings import Settings
from learner.value.hypothesis import Hypothesis, stops_early

# 24 men have 7 steps each and 24 pieces can fall, with the most quiet plies before each.
LONGEST_GAME = (24 * 7 + 24) * DRAW_PLIES


class SelfPlay(NamedTuple):
    player: Searcher
    starts: StartArrays
    traces: TraceArrays
    searches: bool
    endings: Tables | None


class Referee:
    """It keeps the room that compiled code writes in, from batch to batch."""

    def __init__(self, settings: Settings) -> None:
        tables = load_tables() if settings.kind.uses_tables else NO_TABLES
        self._player, self._endings = new_searcher(None, tables), tables if tables.pieces else None
        self._searches, self._room = settings.depth > 0, _room(1)

    def set_up(self, starts: StartArrays, hypothesis: Hypothesis) -> SelfPlay:
        games = len(starts.seeds)
        if len(self._room.boards) < games * LONGEST_GAME:
            self._room = _room(games)
        traces = TraceArrays(*self._room[:4], np.zeros(games + 1, np.int64), starts.turns)
        if self._player.hypothesis is not hypothesis:
            self._player = self._player.using(hypothesis)
        return SelfPlay(self._player, starts, traces, self._searches, self._endings)

    def traces(self, games: SelfPlay) -> TraceArrays:
        """A copy of what was written."""
        boards, moves, values, explored, bounds, turns = games.traces
        end = bounds.item(-1)
        written = boards[:end].copy(), moves[:end].copy(), values[:end].copy()
        return TraceArrays(*written, explored[:end].copy(), bounds, turns)


def _room(games: int) -> TraceArrays:
    rows = games * LONGEST_GAME  # memory that is never written costs nothing
    boards, moves = np.empty((rows, 3), np.int64), np.empty(rows, np.int64)
    values, explored = np.empty(rows), np.empty(rows, np.bool_)
    return TraceArrays(boards, moves, values, explored, moves[:0], moves[:0])


@inline
def begin(games: SelfPlay, game: int) -> Board:
    board = board_at(games.starts.boards, game)
    if games.searches:
        clear_memory(games.player, games.starts.seeds[game])
    games.traces.bounds[game + 1] = games.traces.bounds[game]
    begin_game(games.player, board)
    _write_board(games, game, board)
    return board


@inline
def is_over(games: SelfPlay) -> bool:
    return not math.isnan(games.player.state.result)


@inline
def random_move(games: SelfPlay, board: Board, seed: int) -> int:
    moves = games.player.state.moves[0]
    return int(moves[below(generate(board, moves), seed)])


@inline
def push(
    games: SelfPlay, game: int, board: Board, move: int, value: float, is_random: bool
) -> Board:
    """Write a move into the trace, and give the board that it leads to."""
    player, traces, row = games.player, games.traces, games.traces.bounds[game + 1] - 1
    traces.values[row] = value
    if stops_early(player.hypothesis, value, player.state.quiet_plies, games.starts.seeds[game]):
        player.state.result = value
        return board
    traces.moves[row], traces.explored[row] = move, is_random
    board = make_move(player, board, move)
    _write_board(games, game, board)
    return board


@inline
def _write_board(games: SelfPlay, game: int, board: Board) -> None:
    """As the game's last, until a move is made from it. The tables, if any, end a game too."""
    player, traces, row = games.player, games.traces, games.traces.bounds[game + 1]
    if not is_over(games):
        player.state.result = _looked_up(games.endings, board)
    put_board(traces.boards, row, board)
    traces.moves[row], traces.values[row], traces.explored[row] = 0, player.state.result, False
    traces.bounds[game + 1] += 1


@inline
def _looked_up(tables: Tables | None, board: Board) -> float:
    """For None, the tables' code is not compiled."""
    if tables is None:
        return math.nan
    return true_value(tables, board) if covers(tables, board) else math.nan
