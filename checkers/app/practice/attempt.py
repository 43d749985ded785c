"""One try at a task: the person moves, the coach judges, and the computer defends."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from checkers.app.jobs import Job, Worker
from checkers.app.play.entry import MoveEntry
from checkers.app.play.players import Players
from checkers.app.play.preferences import Preferences
from checkers.app.play.seats import sides_of
from checkers.app.play.session import Session
from checkers.app.play.tabletop import Hint, Listener, Tabletop
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Record
from checkers.pieces import SideNames
from learner.coach.reasons import idea
from learner.coach.tasks import Judgement, Task, best_line, judge, prepared

STEP_SECONDS = 0.8  # between the moves of a line that plays itself

State = Literal["waiting", "trying", "wrong", "shown", "solved"]
Result = Literal["stumbled", "solved", "solved cleanly"]


class Attempt(Tabletop):
    def __init__(
        self, worker: Worker, players: Players, settings: Preferences, listener: Listener
    ) -> None:
        super().__init__(Session(Record.from_game(Game()), study=True), settings, listener)
        self.task: Task | None = None
        self.origin: Record | None = None
        self.state: State = "waiting"
        self.words = ""  # on the last move
        self._worker, self._players = worker, players
        self._job: Job | None = None
        self._next_step: float | None = None

    @property
    def persons_turn(self) -> bool:
        return self.state == "trying" and self.session.at_end

    @property
    def sides(self) -> SideNames:
        return sides_of(self.origin or self.session.record, self.settings.tournament)

    def begin(
        self, task: Task | None, on_result: Callable[[Result], object], origin: Record | None = None
    ) -> None:
        """`origin` is a problem's own record, with its names for the sides and its notes."""
        game = Game(task and task.fen)
        self.task, self.origin, self._on_result = task, origin, on_result
        self.session = Session(
            Record.from_game(game), study=True, bottom=task.solver if task else "black"
        )
        self.state, self.words, self._next_step = "waiting", "", None
        self._has_stumbled = self._has_peeked = False
        self._listener.jumped()
        self._refresh()
        self._ask(lambda player: task and prepared(player, task), self._prepared)

    def restart(self) -> None:
        history = self._has_stumbled or self.state == "solved", self._has_peeked
        self.begin(self.task, self._on_result, self.origin)
        self._has_stumbled, self._has_peeked = history

    def try_again(self) -> None:
        """From before the wrong move."""
        if self.state in ("wrong", "shown", "trying"):
            self.state, self.words, self._next_step = "trying", "", None
            self.change(Session.leave_trial)
            self.show(self.session.record.end)

    def enter(self, step: Callable[[MoveEntry], Move | None]) -> None:
        if not self.persons_turn:
            self.try_again()
        super().enter(step)

    def ask_hint(self) -> None:
        def give(line: list[Move]) -> None:
            self._stumble()
            self.hint = Hint(idea(self.session.game, line), line[0])

        if self.hint:
            self.hint.step += 1
        elif self.persons_turn:
            self._ask_line(give)

    def show_answer(self) -> None:
        def play_out(line: list[Move]) -> None:
            self._stumble()
            self.state, self._has_peeked = "shown", True
            self.words, self._next_step = "  ".join(map(str, line)), time.monotonic() + STEP_SECONDS
            self.try_line(line)

        self.try_again()
        if self.state == "trying":
            self._ask_line(play_out)

    def step(self, key: str) -> None:
        if self.state != "waiting":
            self._next_step = None
            super().step(key)
            if self.state in ("wrong", "shown") and not self.session.trial:
                self.try_again()

    def edit(self, *_: object) -> None:
        """Nothing of an attempt is kept."""

    def update(self) -> bool:
        """Play the next move of a line when it is due. Returns whether it was."""
        if self._next_step is None or time.monotonic() < self._next_step:
            return False
        self.show(following := self.session.neighbour("right"))
        self._next_step = time.monotonic() + STEP_SECONDS if following else None
        return True

    def _prepared(self, task: Task | None) -> None:
        self.task = task
        if task and task.solver != self.session.game.turn:
            self._ask_line(lambda line: self._reply(line[0]))
        elif task:
            self.state = "trying"

    def _play(self, move: Move, by_person: bool = False) -> None:
        assert self.task
        game, self.state = self.session.game.copy(), "waiting"
        self.session.try_line([move])
        self._listener.moved(game.position(), move, by_person)
        self._refresh()
        self._ask(partial(judge, task=self.task, game=game, move=move), self._judged)

    def _judged(self, verdict: Judgement) -> None:
        self.session.leave_trial()
        if not verdict.is_right:
            self._stumble()
            self.session.try_line(verdict.line)
            self.state, self.words = "wrong", verdict.words
            self._next_step = time.monotonic() + STEP_SECONDS / 2
            return
        self.session.play(verdict.line[0])
        self._refresh()
        self.words = f"{verdict.line[0]} is right."
        for reply in verdict.line[1:]:
            self._reply(reply)
        if verdict.is_solved:
            self.state = "solved"
            self._listener.ended()
            if not self._has_peeked:
                self._on_result("solved" if self._has_stumbled else "solved cleanly")

    def _reply(self, move: Move) -> None:
        self.change(lambda session: session.play(move))
        self.state = "trying" if self.session.playable else "solved"

    def _stumble(self) -> None:
        if not self._has_stumbled:
            self._has_stumbled = True
            self._on_result("stumbled")

    def _ask_line(self, on_done: Callable[[list[Move]], object]) -> None:
        assert self.task
        self.state = "waiting"

        def done(line: list[Move]) -> None:
            self.state = "trying"
            on_done(line)

        self._ask(partial(best_line, task=self.task, game=self.session.game.copy()), done)

    def _ask(self, work: Callable[..., Any], on_done: Callable[[Any], object]) -> None:
        def run(_: Job) -> Any:
            with self._players.player("hint") as player:
                return work(player)

        if self._job:
            self._job.cancel()
        self._job = self._worker.start(run, on_done)
