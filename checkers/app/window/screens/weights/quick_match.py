"""A quick match between two models, played in the background."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from checkers.app.jobs import Job, Worker
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.shapes import draw_box, draw_disc
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import button, segmented
from learner.arena import play_match
from learner.arena.statistics import MatchResult
from learner.contestants import contestant
from learner.model import Model

GAMES = 200
DEPTHS = {0: "Greedy", 2: "Depth 2", 4: "Depth 4"}
GAMES_A_REPORT = 10
ABOUT_DEPTH = (
    "How many plies (one side's moves) both look ahead. Greedy just takes the best next board. A "
    "search plays every capture out, so it never uses “opponent's pieces threatened”."
)


class QuickMatch:
    """A result is shown only while both models and the depth stay as they were."""

    def __init__(self, worker: Worker, names: tuple[str, str], depth: int = 0) -> None:
        self.depth = depth
        self.tally: MatchResult | None = None
        self._worker, self._names = worker, names
        self._job: Job | None = None
        self._terms: object = None

    def draw(self, ui: Ui, rect: Rect, one: Model, other: Model | None, advice: str) -> None:
        """`advice` stands in place of the result until there is one."""
        if (one, other, self.depth) != self._terms:
            self.cancel()
        stack = Stack(rect, gap=6)
        start, depths = columns(stack.take(32), 116, 1.0)
        if self._job and self._job.running:
            button(ui, start, "Stop", self._job.stop.set, icon="stop")
        else:
            tip = f"{GAMES} games: {GAMES // 2} openings, each with both colours"
            begin = partial(self._start, one, other or one)
            button(ui, start, "Quick match", begin, primary=True, enabled=bool(other), tip=tip)
        choose = partial(setattr, self, "depth")
        segmented(ui, depths, DEPTHS, self.depth, choose, tip=ABOUT_DEPTH)
        if self.tally:
            self._draw_tally(ui, stack, self.tally)
        else:
            draw_note(ui, stack.rest, "Starting the match…" if self._job else advice)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.tally = None

    def _start(self, one: Model, other: Model) -> None:
        self.cancel()
        self._terms = one, other, self.depth
        a, b = (contestant(model, depth=self.depth) for model in (one, other))
        show = partial(setattr, self, "tally")

        def play(job: Job) -> MatchResult:
            def report(result: MatchResult) -> None:
                if len(result.games) % GAMES_A_REPORT == 0:
                    job.post(partial(show, replace(result, games=[*result.games])))

            return play_match(a, b, GAMES, stop=job.stop, on_game=report)

        self._job = self._worker.start(play, show)

    def _draw_tally(self, ui: Ui, stack: Stack, tally: MatchResult) -> None:
        (one, other), (low, high) = self._names, tally.interval
        line = stack.take(20)
        draw_text(ui.surface, f"{one} scores {tally.score:.1%}", line, bold=True)
        games = f"won {tally.wins}, drew {tally.draws}, lost {tally.losses}"
        draw_text(ui.surface, games, line, size=theme.SMALL, colour=theme.MUTED, align="right")
        track = inset(stack.take(10), 0, 2)
        left, middle, right = (track.left + track.width * at for at in (low, tally.score, high))
        draw_box(ui.surface, track, theme.WELL)
        draw_box(ui.surface, Rect(left, track.top, right - left, track.height), theme.ACCENT)
        ui.surface.fill(theme.MUTED, (track.centerx, track.top - px(4), px(1), px(14)))
        draw_disc(ui.surface, theme.TEXT, (middle, track.centery), px(5))
        verdict = "No clear difference."
        if self._job and self._job.running:
            verdict = "Playing…"
        elif low > 0.5 or high < 0.5:
            verdict = f"{one if low > 0.5 else other} is stronger."
        draw_note(ui, stack.rest, f"95% interval: {low:.0%} to {high:.0%}. {verdict}")
