"""Judging the moves of a game by how much of its value each gave away.

Every search starts afresh, on one thread and with a number of nodes, so a move always gets the same
verdict. The cores share out the moves.
"""

from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise
from queue import SimpleQueue
from threading import Event
from typing import NamedTuple

from checkers.ballots import ballots
from checkers.fen import START_FEN
from checkers.game import Game
from checkers.machine import usable_cores
from checkers.moves import Move
from checkers.pdn.comments import joined
from checkers.pdn.tree import Node
from checkers.pieces import Side
from learner.coach.reasons import LINE_PLIES, Reason, why_bad
from learner.model import Model
from learner.player import Player

MARKS = (("??", 45), ("?", 25), ("?!", 15))  # each with the least loss that earns it
WORDS = {"??": "blunder", "?": "mistake", "?!": "slip"}
BALLOT_PLIES = 3
LONG_LINE = 32  # plies
MOST_THREADS = 4  # each has a transposition table of its own

GLANCE = 400_000  # nodes, for the graph. No mark rests on it.
# Each further look, in glances, and the losses that call for it. A loss beyond doubt needs no more.
LOOKS = ((2, 0, 200), (6, 8, 200), (20, 15, 60))


class MoveVerdict(NamedTuple):
    side: Side
    played: Move
    line: list[Move]
    """The best play from before the move."""
    value: float
    """After the move, for the side that made it."""
    loss: float
    """How much more the best move was worth."""
    is_exact: bool
    """Whether both values are proven."""
    why: Reason
    is_final: bool = False

    @property
    def best(self) -> Move:
        return self.line[0]

    @property
    def mark(self) -> str:
        return next((mark for mark, least in MARKS if self.is_final and self.loss >= least), "")

    @property
    def reason(self) -> str:
        return self.why.sentence if self.mark else ""

    def value_for(self, side: Side) -> float:
        return self.value if side == self.side else -self.value


def review_game(
    model: Model, game: Game, known: Sequence[MoveVerdict] = (), stop: Event | None = None
) -> Generator[list[MoveVerdict]]:
    """The verdicts as they grow: first a glance at each move in turn, then the final ones.

    `known` has those that an earlier review gave to the first moves.
    """
    verdicts, stop, threads = list(known), stop or Event(), min(usable_cores(), MOST_THREADS)
    players: SimpleQueue[Player] = SimpleQueue()
    for _ in range(threads):
        players.put(Player(model))

    def judge(ply: int) -> MoveVerdict:
        player = players.get()
        try:
            player.forget(seed=0)
            if ply >= len(verdicts):
                return _look(player, game, ply, GLANCE, stop)
            verdict, has_choice = verdicts[ply], len(game.rewound(ply).legal_moves()) > 1
            for glances, least, most in LOOKS if ply >= _ballot_plies(game) else ():
                if least <= verdict.loss <= most and has_choice and not verdict.is_exact:
                    verdict = _look(player, game, ply, glances * GLANCE, stop)
            return verdict._replace(is_final=True)
        finally:
            players.put(player)

    with ThreadPoolExecutor(threads) as pool:
        for first in len(verdicts), sum(verdict.is_final for verdict in verdicts):
            for ply, verdict in enumerate(pool.map(judge, range(first, len(game.moves))), first):
                if stop.is_set():
                    pool.shutdown(cancel_futures=True)
                    return
                verdicts[ply : ply + 1] = [verdict]
                yield verdicts.copy()


def write_marks(root: Node, verdicts: Sequence[MoveVerdict]) -> None:
    """Put the marks, reasons and better lines in a game's tree. Its own marks stand, and a second
    review adds nothing twice."""
    end = root.line()[-1]
    for (before, node), verdict in zip(pairwise(root.line()), verdicts, strict=False):
        if verdict.mark:
            node.marks = node.marks or verdict.mark
            if verdict.reason not in node.comment:
                node.comment = joined(node.comment, verdict.reason)
            reduce(Node.add, verdict.line[:LINE_PLIES], before)
            for move in verdict.why.line:
                before = before.find([move]) or (before.aside() if before is end else before).add(
                    move
                )


def summary(verdicts: Sequence[MoveVerdict], side: Side) -> str:
    marks = Counter(each.mark for each in verdicts if each.side == side)
    counts = [
        f"{marks[mark]} {word}{'s' * (marks[mark] > 1)}"
        for mark, word in WORDS.items()
        if marks[mark]
    ]
    return ", ".join(counts) or "no mistakes"


def _look(player: Player, game: Game, ply: int, nodes: int, stop: Event) -> MoveVerdict:
    before, move = game.rewound(ply), game.moves[ply]
    found = player.analyze(before, nodes=nodes, stop=stop, only=move)
    value = found.value_of(move)
    loss = found.value - value if ply >= _ballot_plies(game) else 0.0
    line = found.line if loss else found.lines[move]
    is_exact, why = found.is_exact_for(move), why_bad(before, found, move)
    if not why.is_concrete and loss >= MARKS[-1][1] and nodes > GLANCE:
        bad, good = (_played_on(player, before, found.lines[each]) for each in (move, found.best))
        why = why_bad(before, found._replace(line=good, lines={move: bad}), move)
    return MoveVerdict(before.turn, move, line, value, loss, is_exact, why)


def _played_on(player: Player, start: Game, line: list[Move]) -> list[Move]:
    """A search's line often ends before a bad position has cost anything that can be counted."""
    game = start.after(*line[:LINE_PLIES])
    with player.without_tables():
        while len(game.moves) - len(start.moves) < LONG_LINE and not game.outcome():
            game.push(player.choose(game, nodes=GLANCE // 8))
    return game.moves[len(start.moves) :]


def _ballot_plies(game: Game) -> int:
    """How many of the first plies are a tournament opening: drawn by lot, and known to be sound."""
    opening = tuple(map(str, game.moves[:BALLOT_PLIES]))
    known = game.start_fen == START_FEN and any(each.moves == opening for each in ballots())
    return len(opening) if known else 0
