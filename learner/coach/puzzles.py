"""Puzzles, and the PDN that keeps them."""

from functools import cache
from typing import Literal, NamedTuple, Self

from checkers.files import assets_dir
from checkers.game import Game, game_after
from checkers.pdn import Record, read_pdn, result_of
from learner.coach.tasks import Task


class Puzzle(NamedTuple):
    fen: str
    goal: Literal["win", "draw"]
    line: tuple[str, ...]
    """It begins and ends with a move of the solver's."""
    grade: int
    """The weakest level that solves it."""

    @classmethod
    def of(cls, record: Record) -> Self:
        game, is_draw = record.game, record.result == result_of(None)
        line = tuple(map(str, game.moves))
        return cls(game.start_fen, "draw" if is_draw else "win", line, int(record.tags["Grade"]))

    def record(self) -> Record:
        result = result_of(Game(self.fen).turn if self.goal == "win" else None)
        tags = {"Event": "Puzzle", "Grade": str(self.grade), "Result": result}
        return Record.from_game(game_after(" ".join(self.line), self.fen), tags)

    def task(self) -> Task:
        title = f"A puzzle of grade {self.grade}"
        return Task.of_problem(self.record())._replace(title=title, ends="with the line")


@cache
def shipped_puzzles() -> list[Puzzle]:
    return [*map(Puzzle.of, read_pdn(assets_dir() / "puzzles.pdn"))]
