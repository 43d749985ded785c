"""`match`: two players over many games."""

import os
import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from checkers.app.cli.limits import Depth, Milliseconds, Nodes, read_limit
from checkers.app.cli.output import (
    FunctionsOption,
    JsonOption,
    file_option,
    print_json,
    print_table,
    progress_bar,
    say,
    warn,
)
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals
from checkers.files import data_dir

if TYPE_CHECKING:
    from learner.arena.log import MatchLog
    from learner.arena.statistics import MatchResult
    from learner.contestants import Contestant

MOST_THREADS_UNASKED = 8
PLAYERS = "A model's file, six, patterns, random, material or engine:COMMAND."


class OpeningKind(StrEnum):
    ballots = "ballots"
    random = "random"


def match(
    a: Annotated[str, typer.Argument(metavar="A", help=PLAYERS)],
    b: Annotated[str, typer.Argument(metavar="B", help="The other player.")],
    games: Annotated[
        int, typer.Option(metavar="N", help="Games in all. 312 is every ballot with both colours.")
    ] = 100,
    depth: Depth = None,
    ms: Milliseconds = None,
    nodes: Nodes = None,
    ms_b: Annotated[
        float | None, typer.Option(metavar="T", help="Give B this time a move instead.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Chooses openings and breaks ties.")] = 0,
    openings: Annotated[
        OpeningKind, typer.Option(help="The tournament ballots, or random even positions.")
    ] = OpeningKind.ballots,
    threads: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=64, help="Games at once: one a core, or 1 with an engine."
        ),
    ] = None,
    threads_a: Annotated[
        int, typer.Option(metavar="N", min=1, max=64, help="Let A's search use so many threads.")
    ] = 1,
    book: Annotated[bool, typer.Option("--book", help="Let A play from its opening book.")] = False,
    flexible: Annotated[
        bool,
        typer.Option("--flexible", help="Let A save its time on easy moves, for the hard ones."),
    ] = False,
    pdn: Annotated[Path | None, file_option("--pdn", "Add the games to this PDN file.")] = None,
    resume: Annotated[
        Path | None, file_option("--resume", "Keep the match in this file, and go on from it.")
    ] = None,
    features: FunctionsOption = None,
    json: JsonOption = False,
) -> None:
    """Play A against B, each opening with both colours.

    With no limit given, both search 4 plies; against an engine both get 30 ms a move.
    """
    from checkers.machine import usable_cores
    from checkers.pdn import append_games
    from learner.arena import play_match
    from learner.arena.log import MatchLog
    from learner.contestants import contestant, is_engine, usual_limit

    limit = read_limit(depth, ms, nodes, usual_limit(a, b))
    limit_b = read_limit(None, ms_b, None, limit)
    players = contestant(a, *limit, threads_a, book, flexible), contestant(b, *limit_b)
    with_engine = any(map(is_engine, (a, b)))
    settings = {
        "player A": players[0].identity(),
        "player B": players[1].identity(),
        "seed": seed,
        "kind of openings": openings.value,
    }
    spare = data_dir() / "matches" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.json"
    log = MatchLog(resume or spare, settings)
    if pdn and resume and pdn.resolve() == resume.resolve():
        raise ValueError("--pdn and --resume need a file each")
    if pdn:
        append_games(pdn, [])  # a file that cannot be written is better found now
    if resume:
        log.save()

    earlier, whole = set(log.games), False
    threads = threads or (
        1 if with_engine or threads_a > 1 else min(usable_cores(), MOST_THREADS_UNASKED)
    )
    with stop_on_signals() as stop:
        try:
            with progress_bar("Playing", games) as update:

                def on_game(so_far: MatchResult) -> None:
                    log.add(so_far.games[-1])
                    update(len(so_far.games), f"+{so_far.wins} ={so_far.draws} -{so_far.losses}")

                result = play_match(
                    *players,
                    games,
                    seed=seed,
                    openings=openings.value,
                    threads=threads,
                    played=list(log.games.values()),
                    stop=stop,
                    on_game=on_game,
                )
        finally:
            try:
                _export(log, players, pdn, earlier)
                whole = log.games.keys() >= set(range(games))
            finally:
                log.close(keep=bool(resume or (log.games and not whole)))
                if log.games and not whole:
                    warn(_how_to_go_on(log, games))
    if not whole:
        raise typer.Exit(INTERRUPTED)
    (_report_json if json else _report)(result, players)


def _how_to_go_on(log: MatchLog, games: int) -> str:
    scores = [game.score for game in log.games.values()]
    tally = f"+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}"
    return (
        f"Stopped after {len(scores)} of {games} games ({tally}). "
        f'To go on, give the same command with --resume "{log.path}"'
    )


def _export(
    log: MatchLog, players: tuple[Contestant, Contestant], pdn: Path | None, earlier: set[int]
) -> None:
    """Add the games to the PDN file, but for those of an `earlier` run that it has already."""
    from checkers.pdn import Record, append_games, iter_pdn

    def identity(record: Record) -> tuple[object, ...]:
        return record.tags.get("Event"), record.tags.get("Round"), *record.game.moves

    def record(number: int) -> Record:
        black, red = players[::-1] if number % 2 else players
        tags = {
            "Event": f"{players[0]} against {players[1]}",
            "Date": time.strftime("%Y.%m.%d"),
            "Round": str(number + 1),
            "Black": black.name,
            "White": red.name,
        }
        return Record.from_game(log.games[number].replay(), tags)

    if pdn:
        has_games = earlier and pdn.exists() and pdn.stat().st_size
        there = set(map(identity, iter_pdn(pdn))) if has_games else set()
        records = ((number, record(number)) for number in sorted(log.games))
        append_games(pdn, (r for n, r in records if n not in earlier or identity(r) not in there))


def _report(result: MatchResult, players: tuple[Contestant, Contestant]) -> None:
    from learner.arena.statistics import elo

    rows = []
    for index, player in enumerate(players):
        won, lost = (result.losses, result.wins) if index else (result.wins, result.losses)
        times = (f"{1000 * seconds:.2f} ms" for seconds in result.timing(index))
        rows.append(["AB"[index], player.name, player.limit, won, result.draws, lost, *times])
    header = ["", "Player", "Limit", "Won", "Drawn", "Lost", "Mean time", "99th percentile"]
    print_table(header, rows, align="<<<>>>>>")

    low, high = result.interval
    gap = elo(result.score)
    say()
    say(
        f"A scores {result.score:.1%} (95% interval {low:.1%} to {high:.1%})"
        + ("." if gap is None else f", or {round(gap):+} Elo.")
    )
    if low > 0.5 or high < 0.5:
        say(f"{'A' if low > 0.5 else 'B'} is the stronger.")
    else:
        say("The interval holds 50%, so these games do not show which is the stronger.")


def _report_json(result: MatchResult, players: tuple[Contestant, Contestant]) -> None:
    from learner.arena.statistics import elo

    sides = {}
    for index, player in enumerate(players):
        timing = result.timing(index)
        sides["ab"[index]] = {
            "name": player.name,
            "limit": player.limit,
            "mean_ms": 1000 * timing.mean,
            "p99_ms": 1000 * timing.percentile_99,
        }
    print_json(
        {
            "games": len(result.games),
            "wins": result.wins,
            "draws": result.draws,
            "losses": result.losses,
            "score": result.score,
            "interval": result.interval,
            "elo": elo(result.score),
            **sides,
        }
    )
