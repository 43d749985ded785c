"""The coach: whether its puzzles and reasons are sound, and how the levels play endings."""

import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import Row
from checkers import Game
from checkers.ballots import ballots
from checkers.game import game_after
from learner import Player, load_model
from learner.coach.lines import NUMBERS
from learner.coach.puzzles import Puzzle, shipped_puzzles
from learner.coach.review import MoveVerdict, review_game
from learner.coach.tasks import judge
from learner.levels import LEVELS

SAMPLE, LONG_SEARCH = 200, 30_000_000
LEAST = {"win": 40, "draw": -30}  # the value of a move that reaches the goal
BLUNDERS, GAME_PLIES = 80, 80
FIRST_POSITION, THREE_KINGS, TRIES = "W:WK19,K23:B12,K28", "B:WK28,K32:BK10,K14,K15", 20
PATTERNS = load_model("patterns")


def measure() -> Iterator[Row]:
    yield verdict_time()
    yield from endings()
    yield from reasons()
    yield puzzles()


def verdict_time() -> Row:
    player, chance, times = Player(PATTERNS, threads=2), random.Random(1), []
    for puzzle in chance.sample(shipped_puzzles(), 100):
        game, start = Game(puzzle.fen), time.perf_counter()
        task = puzzle.task()._replace(ends="when plain", line=())
        judge(player, task, game, chance.choice(game.legal_moves()))
        times.append(time.perf_counter() - start)
    return Row("The slowest of 100 verdicts", f"{max(times):.2f} s", "0.3 s", max(times) <= 0.3)


def endings() -> Iterator[Row]:
    player, defender = Player(PATTERNS), Player(PATTERNS)

    def wins(fen: str, level: int, seed: int) -> bool:
        game, chance = Game(fen), random.Random(seed)
        while not (outcome := game.outcome()):
            is_ours = game.turn == game.first_turn
            move = LEVELS[level].choose(player, game, chance) if is_ours else defender.choose(game)
            game.push(move)
        return outcome.winner == game.first_turn

    first, three = (
        [sum(wins(fen, level, seed) for seed in range(TRIES)) for level in LEVELS]
        for fen in (FIRST_POSITION, THREE_KINGS)
    )
    label = f"wins in {TRIES} against perfect defence, by level"
    yield Row(f"First Position: {label}", str(first), "4 at most by 1 and 2", max(first[:2]) <= 4)
    yield Row(f"Three kings against two: {label}", str(three), "18 from 4 on", min(three[3:]) >= 18)


def reasons() -> Iterator[Row]:
    player, chance, truths, kinds = Player(PATTERNS, seed=0), random.Random(0), [], Counter[bool]()
    while kinds.total() < BLUNDERS:
        game = game_after(" ".join(chance.choice(ballots()).moves))
        levels = {"black": chance.randint(2, 4), "red": chance.randint(2, 4)}
        while len(game.moves) < GAME_PLIES and not game.outcome():
            game.push(LEVELS[levels[game.turn]].choose(player, game, chance))
        *_, verdicts = review_game(PATTERNS, game)
        for ply, verdict in enumerate(verdicts):
            kinds[verdict.why.is_concrete] += verdict.mark == "??"
            truths += [is_true(game.rewound(ply), verdict)] * bool(verdict.mark)
    yield Row(
        "Reasons that are true of their line", f"{sum(truths)} of {len(truths)}", "All", all(truths)
    )
    result, share = f"{kinds[True]} of {kinds.total()}", kinds[True] / kinds.total()
    yield Row("Blunders of levels 2 to 4 with a concrete reason", result, "80%", share >= 0.8)


def is_true(game: Game, verdict: MoveVerdict) -> bool:
    """By reading the sentence, and counting the pieces before and after its line."""
    words, line = verdict.reason, verdict.why.line
    end, sign = game.after(*line), 1 if "misses" in words else -1

    def count(at: Game, is_ours: bool, kings: bool = False) -> int:
        pieces = at.position().pieces.values()
        return sum((each.side == game.turn) == is_ours and each.king >= kings for each in pieces)

    given, taken = (count(game, ours) - count(end, ours) for ours in (True, False))
    claims = [line[0] == (verdict.best if sign > 0 else verdict.played)]
    if shot := re.search(r"(\w+)-for-(\w+)", words):
        claims.append([*map(NUMBERS.index, shot.groups())] == [taken, given][::sign])
    elif margin := re.search(r"(?:loses|winning) (\w+)", words):
        claims.append(sign * (taken - given) == (margin[1] == "a" or NUMBERS.index(margin[1])))
    elif "crowned" in words:
        claims.append(count(end, False, True) > count(game.after(*line[:-1]), False, True))
    elif "no move" in words or "forced win" in words:
        claims.append(not end.legal_moves() and (end.turn == game.turn) == (sign < 0))
    if "turns a" in words:
        claims.append(verdict.is_exact and ("into a draw" in words) == (verdict.value == 0))
    return all(claims)


def puzzles() -> Row:
    def is_sound(puzzle: Puzzle) -> bool:
        player = Player(PATTERNS, seed=1)
        for ply in range(0, len(puzzle.line), 2):
            game = game_after(" ".join(puzzle.line[:ply]), puzzle.fen)
            if len(game.legal_moves()) > 1:
                moves = player.analyze(game, nodes=LONG_SEARCH).moves
                good = [str(each.move) for each in moves if each.value >= LEAST[puzzle.goal]]
                if good != [puzzle.line[ply]]:
                    return False
        return True

    with ThreadPoolExecutor(2) as pool:
        sound = sum(pool.map(is_sound, random.Random(1).sample(shipped_puzzles(), SAMPLE)))
    label = "Puzzles with one solution at 30 million nodes"
    return Row(label, f"{sound} of {SAMPLE}", "99%", sound >= 0.99 * SAMPLE)
