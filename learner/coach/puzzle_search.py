"""Finding puzzles in self-play between careless levels, whose slips leave shots behind."""

import random
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, count
from threading import Event
from typing import Literal

from checkers.ballots import ballots
from checkers.game import Game, game_after
from checkers.machine import usable_cores
from checkers.moves import Move
from checkers.processes import in_processes
from learner.coach.lines import lead
from learner.coach.puzzles import Puzzle
from learner.levels import LEVELS
from learner.model import Model
from learner.player import Player
from learner.search.analysis import Analysis

# Each look checks the whole line again. Most positions fail the first, which costs little.
GLANCE, DEEP_GLANCE, CHECKS = 12_000, 150_000, (200_000, 2_000_000)
DEEP_GAMES = 0.15  # the share in which shots are sought that a glance would miss
# The least that the right move is worth, and the most that any other is. A wide gap between
# them leaves room for what a longer search would change.
BOUNDS = {"win": (60, 15), "draw": (-15, -60)}
MOST_PLIES, DULL_PLIES, FEWEST_PIECES = 15, 8, 5
TRIES, SOLVED = 4, 3  # a level solves a puzzle if it does so this often
GAMES_AT_ONCE = 1000


def find_puzzles(model: Model, seed: int, stop: Event) -> Generator[Puzzle]:
    """Without end, and for one seed always the same ones."""
    player, seen = Player(model), set[str]()

    def search(number: int) -> list[Puzzle]:
        return [*_in_a_game(player, random.Random(f"{seed} {number}"))]

    for first in count(0, GAMES_AT_ONCE):
        games = range(first, first + GAMES_AT_ONCE)
        with closing(in_processes(lambda *_: search, games, usable_cores(), stop, 0)) as found:
            for puzzle in chain.from_iterable(found):
                end = game_after(" ".join(puzzle.line), puzzle.fen).fen()
                if seen.isdisjoint({puzzle.fen, end}):
                    seen |= {puzzle.fen, end}
                    yield puzzle
        if stop.is_set():
            return


def _in_a_game(player: Player, chance: random.Random) -> Iterator[Puzzle]:
    player.forget(seed=0)
    game = game_after(" ".join(chance.choice(ballots()).moves))
    level = LEVELS[chance.randint(3, 4)]
    glance = DEEP_GLANCE if chance.random() < DEEP_GAMES else GLANCE
    resume = 0
    while game.quiet_plies < DULL_PLIES and abs(lead(game, "black")) < 3 and not game.outcome():
        if len(game.position().pieces) < FEWEST_PIECES:
            return
        start = Game(game.fen())
        if len(game.moves) >= resume and (puzzle := _puzzle(player, start, glance, chance)):
            yield puzzle
            resume = len(game.moves) + len(puzzle.line) + 4  # or the same shot would come again
        game.push(level.choose(player, game, chance))


def _puzzle(player: Player, game: Game, glance: int, chance: random.Random) -> Puzzle | None:
    ahead = lead(game, game.turn)
    if game.must_capture or len(game.legal_moves()) < 3 or not -2 <= ahead <= 0:
        return None
    first = player.analyze(game, nodes=glance, lines=False)
    goal: Literal["win", "draw"] = "win" if first.value > 30 or not ahead else "draw"
    if not _has_one_move(first, goal):
        return None
    for nodes in CHECKS:
        if not (line := _solution(player, game, goal, nodes)):
            return None
    return Puzzle(game.fen(), goal, tuple(map(str, line)), _grade(player, game, line, chance))


def _solution(player: Player, start: Game, goal: str, nodes: int) -> list[Move]:
    """Up to where the gain is plain. None, if the solver has a choice of right moves on the way."""
    game, expected = start.copy(), list[Move]()
    while len(game.moves) < MOST_PLIES and not game.outcome():
        move, *others = game.legal_moves()
        if game.turn != start.turn:
            game.push(expected[1] if expected[1:] else player.choose(game, nodes=nodes))
            expected = expected[2:]
            continue
        if others:
            found = player.analyze(game, nodes=nodes)
            if not _has_one_move(found, goal):
                break
            move, expected = found.best, found.line
        game.push(move)
        is_plain = lead(game, start.turn) >= (goal == "win") and not game.must_capture
        if is_plain or not game.legal_moves():
            return game.moves if len(game.moves) > 1 else []
    return []


def _has_one_move(found: Analysis, goal: str) -> bool:
    least, most = BOUNDS[goal]
    is_draw = goal != "draw" or found.value < -least
    return is_draw and found.value >= least and found.moves[1].value <= most


def _grade(player: Player, start: Game, line: list[Move], chance: random.Random) -> int:
    turns = [(start.after(*line[:ply]), line[ply]) for ply in range(0, len(line), 2)]

    def solves(number: int) -> bool:
        player.forget(chance.getrandbits(32))
        return all(LEVELS[number].choose(player, game, chance) == move for game, move in turns)

    *weaker, strongest = LEVELS
    return next((n for n in weaker if sum(solves(n) for _ in range(TRIES)) >= SOLVED), strongest)
