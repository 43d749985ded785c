"""`match`: two players over many games."""

import os
import time
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from checkers.app.cli.limits import Depth, Milliseconds, Nodes, read_limit
from checkers.app.cli.output import JsonOption, print_json, print_table, progress_bar, say, warn
from checkers.files import data_dir

if TYPE_CHECKING:
    from learner.arena import MatchResult
    from learner.contestants import Contestant
    from learner.match_log import MatchLog

DEFAULT_DEPTH = 4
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
    pdn: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add the games to this PDN file.")
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the match in this file, and go on from it."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Play A against B, each opening with both colours.

    With no limit given, both search 4 plies; against an engine both get 30 ms a move.
    """
    with_engine = any(player.startswith("engine:") for player in (a, b))
    limit = read_limit(depth, ms, nodes)
    if not limit and not with_engine:
        limit = {"depth": DEFAULT_DEPTH}
    limit_b = read_limit(None, ms_b, None) or limit

    from checkers.pdn import append_games
    from learner.arena import play_match
    from learner.contestants import contestant
    from learner.match_log import MatchLog

    players = contestant(a, **limit), contestant(b, **limit_b)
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

    try:
        with progress_bar("Playing", games) as update:

            def on_game(so_far: "MatchResult") -> None:
                log.games[so_far.games[-1].number] = so_far.games[-1]
                update(len(so_far.games), f"+{so_far.wins} ={so_far.draws} -{so_far.losses}")
                if resume:
                    log.save_now_and_then()

            result = play_match(
                *players,
                games,
                seed=seed,
                openings=openings.value,
                threads=threads or (1 if with_engine else min(_cores(), MOST_THREADS_UNASKED)),
                played=list(log.games.values()),
                on_game=on_game,
            )
        _export(log, players, pdn)
    except (KeyboardInterrupt, ValueError, OSError):
        if log.games:
            with suppress(ValueError, OSError):  # the first error is the one to report
                _export(log, players, pdn)
            log.save()
            warn(_how_to_go_on(log, games))
        raise
    if resume:
        log.save()
    (_report_json if json else _report)(result, players)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _how_to_go_on(log: "MatchLog", games: int) -> str:
    scores = [game.score for game in log.games.values()]
    tally = f"+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}"
    return (
        f"Stopped after {len(scores)} of {games} games ({tally}). "
        f'To go on, give the same command with --resume "{log.path}"'
    )


def _export(log: "MatchLog", players: tuple["Contestant", "Contestant"], pdn: Path | None) -> None:
    """Add to the PDN file the games that an earlier run has not."""
    from checkers.pdn import Record, append_games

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
        append_games(pdn, map(record, sorted(log.games.keys() - log.exported)))
        log.exported.update(log.games)


def _report(result: "MatchResult", players: tuple["Contestant", "Contestant"]) -> None:
    from learner.score import elo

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


def _report_json(result: "MatchResult", players: tuple["Contestant", "Contestant"]) -> None:
    from learner.score import elo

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
