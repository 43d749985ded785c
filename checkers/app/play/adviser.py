"""Analysis of the position that is shown and review of the whole game, both in the background."""

from functools import partial

from checkers.app.jobs import Job, Worker
from checkers.app.play.players import Players
from checkers.game import Game
from learner.coach.review import BALLOT_PLIES, MoveVerdict, review_game
from learner.search.analysis import Analysis

ANALYSIS_SECONDS = 8.0


class Adviser:
    def __init__(self, worker: Worker, players: Players) -> None:
        self.analysis: Analysis | None = None
        self.verdicts: list[MoveVerdict] = []  # on the first moves of the game that is under review
        self._worker, self._players = worker, players
        self._job: Job | None = None
        self._task: object = None
        self._reviewed = Game()

    @property
    def working(self) -> bool:
        return bool(self._job and self._job.running)

    def forget(self) -> None:
        self._task, self.verdicts = None, []

    def follow(self, panel: str, shown: Game, whole: Game) -> None:
        """Work on what the open panel needs, and drop what no longer fits the game."""
        same_start = whole.start_fen == self._reviewed.start_fen
        shared = whole.shared_plies(self._reviewed) if same_start else 0
        if shared < max(len(whole.moves), len(self.verdicts)):
            # The first moves are judged together, since they may turn out to be a ballot.
            self.verdicts = self.verdicts[: shared if shared >= BALLOT_PLIES else 0]
        self._reviewed = whole
        subject = shown if panel == "analysis" else whole
        task = panel, subject.start_fen, subject.moves
        if task == self._task:
            return
        self._task, self.analysis = task, None
        if self._job:
            self._job.cancel()
        if panel == "analysis" and shown.legal_moves():
            self._job = self._worker.start(partial(self._analyze, shown.copy()), self._show)
        elif panel == "review":
            self._job = self._worker.start(partial(self._review, whole.copy(), self.verdicts))

    def _analyze(self, game: Game, job: Job) -> Analysis:
        with self._players.player("analysis") as player:
            return player.analyze(
                game,
                seconds=ANALYSIS_SECONDS,
                stop=job.stop,
                on_depth=lambda found: job.post(partial(self._show, found)),
            )

    def _review(self, game: Game, known: list[MoveVerdict], job: Job) -> None:
        for verdicts in review_game(self._players.model(), game, known, job.stop):
            job.post(partial(setattr, self, "verdicts", verdicts))

    def _show(self, analysis: Analysis) -> None:
        self.analysis = analysis
