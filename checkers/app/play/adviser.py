"""Analysis of the position that is shown and review of the whole game, both in the background."""

from functools import partial

from checkers.app.jobs import Job, Worker
from checkers.app.play.players import Players
from checkers.ballots import ballots
from checkers.fen import START_FEN
from checkers.game import Game
from learner.search.analysis import Analysis
from learner.search.review import MoveVerdict, review_move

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

    def follow(self, panel: str, shown: Game, whole: Game) -> None:
        """Work on what the open panel needs, and drop what no longer fits the game."""
        same_start = whole.start_fen == self._reviewed.start_fen
        self.verdicts = self.verdicts[: whole.shared_plies(self._reviewed) if same_start else 0]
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
            self._job = self._worker.start(partial(self._review, whole.copy(), len(self.verdicts)))

    def _analyze(self, game: Game, job: Job) -> Analysis:
        with self._players.player("analysis") as player:
            return player.analyze(
                game,
                seconds=ANALYSIS_SECONDS,
                stop=job.stop,
                on_depth=lambda found: job.post(partial(self._show, found)),
            )

    def _review(self, game: Game, first: int, job: Job) -> None:
        before = game.rewound(first)
        for move in game.moves[first:]:
            with self._players.player("analysis") as player:
                if job.stop.is_set():
                    return
                job.post(partial(self._add, review_move(player, before, move, job.stop)))
            before.push(move)

    def _show(self, analysis: Analysis) -> None:
        self.analysis = analysis

    def _add(self, verdict: MoveVerdict) -> None:
        if len(self.verdicts) < _ballot_plies(self._reviewed):
            verdict = verdict._replace(loss=0.0)  # drawn by lot, and known to be sound
        self.verdicts = [*self.verdicts, verdict]


def _ballot_plies(game: Game) -> int:
    """How many of the game's first plies are a tournament opening."""
    opening = tuple(map(str, game.moves[:3]))
    known = game.start_fen == START_FEN and any(each.moves == opening for each in ballots())
    return len(opening) if known else 0
