"""`lab`: the EWMA, the delta rule and the perceptron, on the statistics of real games."""

import re
import textwrap
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from checkers.app.cli.output import JsonOption, PlotOption, print_json, print_table, say, warn
from checkers.app.lab import choices
from checkers.app.lab.choices import GAMES, LEADS, MOST_GAMES, MOST_SAMPLES, STREAMS, TASKS
from learner.settings import MAX_SEED
from learner.value import SIX

if TYPE_CHECKING:
    from checkers.app.lab.report import Figures, Report

app = typer.Typer(
    help="Demonstrate the EWMA, the delta rule or the perceptron.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Source = Annotated[
    str,
    typer.Option(
        "--source",
        metavar="SOURCE",
        help="Where games come from: self-play, mine (your own), a .pdn file, or a MODEL's run.",
    ),
]
Games = Annotated[
    int, typer.Option(metavar="N", min=2, max=MOST_GAMES, help="Games to play, or at most to read.")
]
Samples = Annotated[int, typer.Option(metavar="N", min=1, help="The most positions to learn from.")]
Seed = Annotated[
    int, typer.Option(metavar="S", min=0, max=MAX_SEED, help="The same seed gives the same result.")
]


@app.command()
def ewma(
    stream: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(STREAMS)}.")] = "score",
    factor: Annotated[
        list[float] | None,
        typer.Option(metavar="LF", help="A learning factor from 0 to 1. Repeat it for several."),
    ] = None,
    source: Source = "self-play",
    games: Games = GAMES,
    seed: Seed = 1,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Follow a stream with several learning factors."""
    _check_choice("stream", stream, STREAMS)
    _check_plot(plot)
    from checkers.app.lab.ewma import EwmaLesson
    from learner.lab import streams
    from learner.lab.statistics import gather

    if stream in streams.OF_GAMES:
        statistics = gather(source, games, seed)
        lesson = EwmaLesson(streams.OF_GAMES[stream](statistics, seed))
        title = f"{lesson.stream.title} ({statistics.description})"
    elif source == "self-play":
        lesson = EwmaLesson(streams.STAGED[stream](games, seed))
        title = lesson.stream.title
    else:
        raise ValueError(f"--source goes with these streams only: {', '.join(streams.OF_GAMES)}")
    report = lesson.report(factor or choices.FACTORS)
    _save(plot, [report], "The EWMA")
    if as_json:
        print_json({"stream": stream, **report.data})
    else:
        _print(title, report, STREAMS[stream].notice)


@app.command()
def delta(
    lead: Annotated[
        str, typer.Option(metavar="NAME", help=f"The input: the lead in {', '.join(LEADS)}.")
    ] = "pieces",
    rate: Annotated[float, typer.Option(metavar="ETA", help="From 0 to 1.")] = choices.RATE,
    samples: Samples = MOST_SAMPLES,
    source: Source = "self-play",
    games: Games = GAMES,
    seed: Seed = 1,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fit a line one sample at a time, beside least squares."""
    _check_choice("lead", lead, LEADS)
    _check_plot(plot)
    from checkers.app.lab.delta import DeltaLesson
    from learner.lab.statistics import gather

    statistics = gather(source, games, seed)
    report = DeltaLesson(statistics, lead, seed, samples).report(rate)
    _save(plot, [report], f"The delta rule on {statistics.description}")
    if as_json:
        print_json(report.data)
    else:
        title = f"{report.charts[0].title} ({report.seen:,} samples, {statistics.description})"
        _print(title, report, LEADS[lead].notice)


@app.command()
def perceptron(
    task: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{' or '.join(TASKS)}. Both if not given.")
    ] = None,
    features: Annotated[
        str, typer.Option(metavar="LIST", help="All six, or two such as x1,x2.")
    ] = "all",
    leave_out: Annotated[
        float,
        typer.Option(metavar="SHARE", help="Leave out up to this share of the nearest samples."),
    ] = 0.0,
    samples: Samples = MOST_SAMPLES,
    source: Source = "self-play",
    games: Games = GAMES,
    seed: Seed = 1,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Classify positions, and bound the mistakes."""
    names = list(TASKS) if task is None else [task]
    _check_choice("task", names[0], TASKS)
    numbers = _feature_numbers(features)
    _check_plot(plot)
    from checkers.app.lab.perceptron import PerceptronLesson, growth
    from learner.lab.statistics import gather

    statistics = gather(source, games, seed)
    reports = {
        name: PerceptronLesson(statistics, name, numbers, seed, samples).growing_reports(leave_out)
        for name in names
    }
    _save(
        plot, [runs[-1] for runs in reports.values()], f"The perceptron on {statistics.description}"
    )
    if as_json:
        print_json({"runs": [report.data for runs in reports.values() for report in runs]})
        return
    for name, runs in reports.items():
        title = f"{TASKS[name].label} ({statistics.description})"
        _print(title, runs[-1], TASKS[name].notice, growth(runs))
        if name != names[-1]:
            say("\n")


def _check_choice(what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise ValueError(f"the {what} must be one of {', '.join(names)}, not {name!r}")


def _feature_numbers(text: str) -> tuple[int, ...]:
    if text.lower() in ("all", SIX.name):
        return tuple(range(1, len(SIX.names)))
    pair = re.fullmatch(r"x?([1-6])[ ,]+x?([1-6])", text.strip().lower())
    if not pair or pair[1] == pair[2]:
        raise ValueError(f"--features takes all, or two of x1 to x6 such as x1,x2, not {text!r}")
    return int(pair[1]), int(pair[2])


def _check_plot(path: Path | None) -> None:
    if path:
        from checkers.app.output_files import check_exports

        check_exports(path)


def _save(path: Path | None, reports: Sequence[Report], title: str) -> None:
    if path:
        from checkers.app.charts.files import save_charts

        charts = [chart for report in reports for chart in report.charts]
        save_charts(charts, path, title, columns=len(reports[0].charts))
        warn(f"Saved {path}")


def _print(title: str, report: Report, notice: str, *more: Figures) -> None:
    say(title)
    for figures in filter(None, (*more, report.figures)):
        say(f"\n{figures.title}")
        print_table(figures.header, figures.rows, "<" + ">" * (len(figures.header) - 1))
    for paragraph in (report.finding, notice):
        say()
        for line in paragraph.splitlines():
            say(textwrap.fill(line, 88))
