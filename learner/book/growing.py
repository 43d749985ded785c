"""Growing a book by drop-out expansion (Lincke): search each move of a position, back the values
up, and next take the positions that are nearest to the start and to best play."""

import heapq
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from typing import NamedTuple

from checkers.ballots import ballots
from checkers.bitboard import Board, to_position
from checkers.fen import format_fen
from checkers.game import Game, game_after
from checkers.machine import usable_cores
from learner.book import Book, choices, next_choice
from learner.model import Model
from learner.player import Player

# A move costs a line one step, and another for so many men that it falls short of the best. The
# book's own side will play only good moves, but must be ready for the opponent's poor ones.
OWN_SLIP, OPPONENTS_SLIP = 0.012, 0.04
DECIDED = 0.6  # in men: with such a lead, no book is needed
GROWTH, LEAST_ROUND, LARGEST_ROUND = 0.05, 16, 1000  # positions, between two backings up


class Link(NamedTuple):
    """Where a move leads, once the forced moves after it are made."""

    board: Board
    same_side: bool


def grow(
    book: Book, model: Model, positions: int, nodes: int, stop: threading.Event
) -> Iterator[None]:
    """Add to the book until it has so many positions. It is whole after each round, and yields."""
    own, links = threading.local(), cache(_links)

    def search(board: Board) -> list[float]:
        if stop.is_set():
            return []
        own.player = player = vars(own).get("player") or Player(model)
        player.forget(0)  # so that the book does not depend on which thread took which board
        found = player.analyze(game := _game(board), nodes=nodes, stop=stop, lines=False)
        return [] if stop.is_set() else [round(found.value_of(move), 1) for move in choices(game)]

    def back_up(board: Board, done: set[Board]) -> float:
        values = book.values[board]
        if board not in done:
            done.add(board)
            for place, (there, same_side) in enumerate(links(board)):
                if there in book.values:
                    values[place] = back_up(there, done) * (1 if same_side else -1)
        return max(values)

    def frontier() -> Iterator[Board]:
        """The boards that the book lacks, the nearest first."""
        ahead = sorted((cost, board, ours) for cost, board in _roots() for ours in (False, True))
        seen: set[tuple[Board, bool]] = set()
        while ahead:
            cost, board, ours = heapq.heappop(ahead)
            if (board, ours) in seen:
                continue
            seen.add((board, ours))
            if not (values := book.values.get(board)):
                seen.add((board, not ours))
                yield board
                continue
            slip = model.kind.man * (OWN_SLIP if ours else OPPONENTS_SLIP)
            for value, (there, same_side) in zip(values, links(board), strict=True):
                # With a king, boards could come round again.
                if abs(value) < DECIDED * model.kind.man and not there[2]:
                    further = cost + 1 + (max(values) - value) / slip
                    heapq.heappush(ahead, (further, there, ours == same_side))

    with ThreadPoolExecutor(usable_cores()) as pool:
        while not stop.is_set() and (size := len(book.values)) < positions:
            count = min(max(int(GROWTH * size), LEAST_ROUND), LARGEST_ROUND, positions - size)
            if not (boards := [*islice(frontier(), count)]):
                return
            book.values |= {
                b: v for b, v in zip(boards, pool.map(search, boards), strict=True) if v
            }
            done: set[Board] = set()
            for board in book.values:
                back_up(board, done)
            yield


@cache
def _roots() -> set[tuple[float, Board]]:
    """The start, every ballot, and the positions on the way, each a little after the last."""
    lines = {" ".join(ballot.moves[:plies]) for ballot in ballots() for plies in range(4)}
    return {(len(line.split()) / 100, next_choice(game_after(line)).board) for line in lines}


def _links(board: Board) -> list[Link]:
    game = _game(board)
    games = (next_choice(game.after(move)) for move in choices(game))
    return [Link(each.board, each.turn == game.turn) for each in games]


def _game(board: Board) -> Game:
    return Game(format_fen(to_position(board, "black")))
