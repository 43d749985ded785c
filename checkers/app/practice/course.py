"""Which task comes next, and what its result does to a person's progress."""

from collections.abc import Mapping
from functools import partial

from checkers.app.play.saver import Saver
from checkers.app.play.table_building import TableBuilding
from checkers.app.practice.attempt import Attempt, Result
from checkers.app.practice.progress import Changes, Mistake, Progress, store
from checkers.game import Game
from checkers.pdn import Record
from checkers.pieces import other
from learner.coach.classics import CLASSICS
from learner.coach.puzzles import Puzzle
from learner.coach.tasks import Task
from learner.endgames.store import SHIPPED_PIECES

KINDS = ("puzzles", "mistakes", "endings", "problems")


class Course:
    def __init__(
        self, attempt: Attempt, saver: Saver, progress: Progress, tables: TableBuilding
    ) -> None:
        self.kind = ""
        self.puzzles: list[Puzzle] = []  # once they are read
        self.classic, self.plays_hero = 0, True
        self.problem: Record | None = None
        self.progress, self._attempt, self._saver, self._tables = progress, attempt, saver, tables

    @property
    def lacks_tables(self) -> bool:
        is_large = CLASSICS[self.classic].pieces > SHIPPED_PIECES
        return self.kind == "endings" and is_large and self._tables.share < 1

    def choose(self, kind: str) -> None:
        """Begin the next task of this kind, if there is one."""
        self.kind, task, origin = kind, None, None
        if kind == "puzzles" and self.puzzles:
            task = self.progress.next_puzzle(self.puzzles).task()
        elif kind == "mistakes" and (due := self.progress.due()):
            task = self._mistake_task(due[0])
        elif kind == "endings" and not self.lacks_tables:
            classic = CLASSICS[self.classic]
            task = classic.task(classic.hero if self.plays_hero else other(classic.hero))
        elif kind == "problems" and (origin := self.problem):
            task = Task.of_problem(origin)
        self._attempt.begin(task, partial(self._note, kind, task), origin)

    def go_on(self) -> None:
        task = self._attempt.task
        if self.kind == "mistakes" and task and task.fen in self.progress.due():
            self._keep({"mistakes": {task.fen: self.progress.mistakes[task.fen]}})  # to the back
        self.classic = (self.classic + (self.kind == "endings")) % len(CLASSICS)
        self.choose(self.kind)

    def drill(self, classic: int, plays_hero: bool) -> None:
        self.classic, self.plays_hero = classic, plays_hero
        self.choose("endings")

    def retry(self, mistakes: Mapping[str, Mistake]) -> None:
        """These come first, today. One that is known already keeps its place in the schedule."""
        known = self.progress.mistakes
        waiting = {fen: known[fen] for fen in self.progress.due() if fen not in mistakes}
        due = {fen: known.get(fen, each)._replace(due=0) for fen, each in mistakes.items()}
        self._keep({"mistakes": due | waiting})
        self.choose("mistakes")

    def _mistake_task(self, fen: str) -> Task:
        game, mistake = Game(fen), self.progress.mistakes[fen]
        played, best = map(game.parse_move, mistake[:2])
        note = f"In your game you played {played}."
        return Task("Your mistake", fen, game.turn, "improve", (best,), note=note, wrong=played)

    def _note(self, kind: str, task: Task | None, result: Result) -> None:
        """Only the first outcome of a puzzle or a mistake counts."""
        assert task
        is_clean = result == "solved cleanly"
        if kind == "puzzles" and result != "solved":
            self._keep({kind: {task.fen: is_clean}})
        elif kind == "mistakes" and result != "solved":
            self._keep({kind: {task.fen: self.progress.rescheduled(task.fen, is_clean)}})
        elif kind == "problems" or (kind == "endings" and self.plays_hero):
            self._keep({"solved": {task.fen: True}} if result != "stumbled" else {})

    def _keep(self, changes: Changes) -> None:
        self.progress.apply(changes)
        self._saver.write(partial(store, changes))
