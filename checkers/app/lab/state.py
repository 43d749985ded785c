"""What the Lab screen decides: which lesson, on what data, and how far it has run."""

import threading
from dataclasses import dataclass, replace
from typing import NamedTuple

from checkers.app.lab import choices
from checkers.app.lab.delta import DeltaLesson
from checkers.app.lab.ewma import EwmaLesson
from checkers.app.lab.perceptron import PerceptronLesson
from checkers.app.lab.report import Report
from learner.lab import streams
from learner.lab.samples import ALL_FEATURES
from learner.lab.statistics import SELF_PLAY, Statistics, gather

Lesson = EwmaLesson | DeltaLesson | PerceptronLesson

RIVAL_FACTORS = (0, 0.01, 0.5, 1)
# A run starts at this many samples a second, and speeds up by this share of those seen.
FIRST_SPEED, SPEED_UP = 4, 0.4


@dataclass(frozen=True)
class LabSetup:
    """The choices that need new data, which is prepared in the background."""

    topic: str = "ewma"
    source: str = SELF_PLAY
    games: int = choices.GAMES
    seed: int = 1
    stream: str = "step"
    lead: str = "pieces"
    task: str = "material"
    pair: tuple[int, int] = (1, 2)
    all_features: bool = False

    @property
    def uses_source(self) -> bool:
        return self.topic != "ewma" or self.stream in streams.OF_GAMES

    @property
    def notice(self) -> str:
        by_topic = {"ewma": choices.STREAMS[self.stream], "delta": choices.LEADS[self.lead]}
        return by_topic.get(self.topic, choices.TASKS[self.task]).notice

    def pair_with(self, place: int, number: int) -> tuple[int, int]:
        """The pair with one feature changed. Choosing the other one's feature swaps them."""
        first, second = self.pair
        if number == self.pair[1 - place]:
            return second, first
        return (first, number) if place else (number, second)


@dataclass(frozen=True)
class Knobs:
    """The choices that take effect at once."""

    factor: float = 0.1
    rate: float = choices.RATE
    leave_out: float = 0.0
    seen: int | None = None  # all the samples
    idea: str = "rule"


class Prepared(NamedTuple):
    lesson: Lesson
    statistics: Statistics | None


def prepare(
    setup: LabSetup, statistics: Statistics | None = None, stop: threading.Event | None = None
) -> Prepared:
    """The slow part. `statistics` are those of the same source, if they are at hand."""
    lesson: Lesson
    if not setup.uses_source:
        lesson = EwmaLesson(streams.STAGED[setup.stream](setup.games, setup.seed))
    else:
        statistics = statistics or gather(setup.source, setup.games, setup.seed, stop)
        if setup.topic == "ewma":
            lesson = EwmaLesson(streams.OF_GAMES[setup.stream](statistics, setup.seed))
        elif setup.topic == "delta":
            lesson = DeltaLesson(statistics, setup.lead, setup.seed)
        else:
            features = ALL_FEATURES if setup.all_features else setup.pair
            lesson = PerceptronLesson(statistics, setup.task, features, setup.seed)
    _report(lesson, Knobs())  # compiles here what the sliders will call
    return Prepared(lesson, statistics)


class Lab:
    """
    >>> lab = Lab()
    >>> lab.accept(prepare(lab.setup))
    >>> lab.turn(factor=0.5, seen=21)
    >>> lab.report.data["factors"][-1]["estimate"]
    210.0
    """

    def __init__(self) -> None:
        self.setup = LabSetup()
        self.knobs = Knobs()
        self.statistics: Statistics | None = None
        self.running = False
        self._lesson: Lesson | None = None
        self._report: Report | None = None
        self._progress = 0.0  # samples seen, with the fraction that a slow run has gathered

    @property
    def report(self) -> Report | None:
        """None until the setup's data has been accepted."""
        if self._lesson and not self._report:
            self._report = _report(self._lesson, self.knobs)
        return self._report

    def choose(self, **changes: object) -> None:
        """Change the setup. There is no report until its data is prepared."""
        self.setup = replace(self.setup, **changes)  # type: ignore[arg-type]
        if changes.keys() & {"source", "games", "seed"}:
            self.statistics = None
        self._lesson, self.running = None, False
        self.turn(seen=0 if self.setup.topic == "perceptron" else None)

    def accept(self, prepared: Prepared) -> None:
        self._lesson, self.statistics = prepared
        self._report = None

    def turn(self, **changes: object) -> None:
        self.knobs, self._report = replace(self.knobs, **changes), None  # type: ignore[arg-type]

    def go_to(self, seen: int) -> None:
        """Pause after so many samples."""
        self.running = False
        if report := self.report:
            self.turn(seen=max(seen, 0) if seen < report.total else None)

    def step(self) -> None:
        self.go_to(self._resume_from() + 1)

    def step_to_mistake(self) -> None:
        if isinstance(self._lesson, PerceptronLesson):
            self.go_to(self._lesson.next_mistake(self.knobs.leave_out, self._resume_from()))

    def run_or_pause(self) -> None:
        self.running = not self.running and self.report is not None
        if self.running:
            self._progress = self._resume_from()
            self.turn(seen=int(self._progress))

    def advance(self, seconds: float) -> bool:
        """Let a run go on for so long. Returns whether there is something new to show."""
        if not self.running or not (report := self.report):
            return False
        self._progress += seconds * (FIRST_SPEED + SPEED_UP * self._progress)
        if self._progress >= report.total:
            self.go_to(report.total)
        elif int(self._progress) != report.seen:
            self.turn(seen=int(self._progress))
        return self._report is None

    def _resume_from(self) -> int:
        """After the last sample, running and stepping start again."""
        report = self.report
        return report.seen % report.total if report else 0


def _report(lesson: Lesson, knobs: Knobs) -> Report:
    if isinstance(lesson, EwmaLesson):
        return lesson.report(RIVAL_FACTORS, knobs.factor, knobs.seen)
    if isinstance(lesson, DeltaLesson):
        return lesson.report(knobs.rate, knobs.seen)
    return lesson.report(knobs.leave_out, knobs.seen, knobs.idea)
