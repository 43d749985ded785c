"""Trying a position: the one way for puzzles, mistakes, problems and drills."""

from typing import Literal, NamedTuple

from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Record, result_of
from checkers.pieces import Side, other
from learner.coach.lines import lead
from learner.coach.reasons import LINE_PLIES, why_bad
from learner.player import Player
from learner.search.analysis import Analysis

Goal = Literal["win", "draw", "resist", "improve"]

VERDICT_SECONDS = 0.18
LEAST = {"win": 45, "draw": -30}  # the values that still reach these goals
SMALL_LOSS = 12  # a move that is no further behind the best is as good
HELD_MOVES = 12  # after which a draw counts as held
MOST_PIECES = 21  # with more, a set-up is an opening and no problem


class Task(NamedTuple):
    title: str
    fen: str
    solver: Side
    goal: Goal | None = None
    """With none, the search says what can be had."""
    line: tuple[Move, ...] = ()
    """A solution, if one is known."""
    ends: Literal["with the line", "when plain", "with the game"] = "when plain"
    note: str = ""
    wrong: Move | None = None
    """A move that is known to fail."""

    @classmethod
    def of_problem(cls, record: Record) -> Task:
        """Its result says who is to win, and its moves are a solution."""
        mover, title = record.root.turn, record.tags.get("Event", "").strip("? ")
        solver = other(mover) if record.result == result_of(other(mover)) else mover
        goals: dict[str, Goal] = {result_of(solver): "win", result_of(None): "draw"}
        fen, line = record.game.start_fen, tuple(record.game.moves)
        return cls(title or f"Problem {record.number}", fen, solver, goals.get(record.result), line)

    def solution(self, game: Game) -> list[Move]:
        """What is left of it, while the game has followed it."""
        done = len(game.moves)
        return list(self.line[done:]) if game.moves == list(self.line[:done]) else []


class Judgement(NamedTuple):
    is_right: bool
    line: list[Move]
    """The move, and then the reply to a right one or the refutation of a wrong one."""
    words: str = ""
    is_solved: bool = False


def is_problem(record: Record) -> bool:
    start = record.root.fresh_game()
    return record.playable and len(start.position().pieces) <= MOST_PIECES and not start.outcome()


def prepared(player: Player, task: Task) -> Task:
    """With the goal that can be reached: what is proven counts for more than what a file says."""
    game = Game(task.fen)
    if task.ends == "with the line" or task.goal == "improve":
        return task
    found = player.analyze(game, seconds=VERDICT_SECONDS)
    value = found.value if game.turn == task.solver else -found.value
    if task.goal and found.best not in found.exact:
        return task
    goal: Goal = "win" if value >= LEAST["win"] else "draw" if value > -LEAST["win"] else "resist"
    return task._replace(goal=goal)


def best_line(player: Player, task: Task, game: Game) -> list[Move]:
    """For a hint, or for the side that defends."""
    known = task.solution(game)
    if known and task.ends == "with the line":
        return known
    found = player.analyze(game, seconds=VERDICT_SECONDS, only=known[0] if known else None)
    return known if known and not _is_proven_worse(found, known[0]) else found.line


def judge(player: Player, task: Task, game: Game, move: Move) -> Judgement:
    known = task.solution(game)
    if task.ends == "with the line" and known[:1] == [move]:
        return Judgement(True, known[:2], is_solved=len(known) <= 2)
    found = player.analyze(game, seconds=VERDICT_SECONDS, only=move)
    value = found.value_of(move)
    if not _keeps_the_goal(task, known, found, move, value):
        return _refuted(task, game, found, move)
    played = game.after(move)
    is_last = known == [move] and task.ends == "when plain" and not played.must_capture
    if task.goal == "improve" or is_last or _is_over(task, played, value):
        return Judgement(True, [move], is_solved=True)
    line = known if known[:1] == [move] and known[1:] else found.lines[move]
    reply = line[1] if line[1:] else player.choose(played, seconds=VERDICT_SECONDS / 3)
    return Judgement(True, [move, reply], is_solved=bool(played.after(reply).outcome()))


def _keeps_the_goal(
    task: Task, known: list[Move], found: Analysis, move: Move, value: float
) -> bool:
    if move == task.wrong or _is_proven_worse(found, move):
        return False
    if task.goal == "improve":
        return known[:1] == [move] or found.value - value < SMALL_LOSS
    if task.ends == "with the line":
        return False
    if known[:1] == [move] or task.goal not in LEAST or value >= LEAST[task.goal]:
        return True
    return not known and found.value - value < SMALL_LOSS  # the search sees no way to do better


def _is_proven_worse(found: Analysis, move: Move) -> bool:
    value = found.value_of(move)
    return found.is_exact_for(move) and value < found.value


def _refuted(task: Task, game: Game, found: Analysis, move: Move) -> Judgement:
    """It must not give the solution away."""
    reason, line = why_bad(game, found, move), found.lines[move][:LINE_PLIES]
    if found.best != move and reason.is_concrete and reason.line[0] == move:
        return Judgement(False, reason.line, reason.sentence)
    slips = {"win": "It lets the win slip.", "draw": "It does not hold the draw."}
    return Judgement(False, line, slips.get(task.goal or "", "There is a better move."))


def _is_over(task: Task, game: Game, value: float) -> bool:
    """After a right move of the solver's."""
    start, side = Game(task.fen), task.solver
    if game.outcome() or game.must_capture:
        return bool(game.outcome())
    has_gained = lead(game, side) > lead(start, side) and task.ends == "when plain"
    if task.goal == "draw":
        return len(game.moves) >= 2 * HELD_MOVES - 1 or (has_gained and lead(game, side) >= 0)
    return task.goal == "win" and has_gained and lead(game, side) > 0 and value >= LEAST["win"]
