"""`compare`: does a list of features play better than another?"""

from typing import Annotated

import typer

from checkers.app.cli.output import JsonOption, print_json, print_table, progress_bar, say
from checkers.app.cli.signals import INTERRUPTED, stop_on_signals


def compare(
    features: Annotated[str, typer.Argument(metavar="LIST", help="As for train --features.")],
    against: Annotated[str, typer.Option(metavar="LIST", help="The other list.")] = "six",
    seeds: Annotated[int, typer.Option(metavar="N", help="How many times to do it all.")] = 10,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="To train on. [default: as for train]")
    ] = None,
    rate: Annotated[
        float | None, typer.Option(metavar="R", help="η for both. [default: as for train]")
    ] = None,
    depth: Annotated[int, typer.Option(metavar="D", help="Plies of search in the matches.")] = 4,
    json: JsonOption = False,
) -> None:
    """Train two lists of features on several seeds, and play them against each other."""
    from learner import experiments

    with stop_on_signals() as stop, progress_bar("Training and playing", seeds) as update:
        verdict = experiments.compare(
            features,
            against,
            seeds=seeds,
            games=games,
            rate=rate,
            match_depth=depth,
            stop=stop,
            on_seed=lambda so_far: update(len(so_far.scores), f"{so_far.score:.0%} so far"),
        )
    if stop.is_set():
        raise typer.Exit(INTERRUPTED)
    if json:
        result = {"score": verdict.score, "interval": verdict.interval, "scores": verdict.scores}
        print_json(result | {"games": verdict.one.games, "rate": verdict.one.settings.rate})
        return
    say(f"{verdict.one}, against {verdict.other.settings.kind.name}")
    say(verdict.terms)
    say()
    rows = [[seed, f"{score:.1%}"] for seed, score in enumerate(verdict.scores, 1)]
    print_table(["Seed", "Score"], rows, align=">>")
    say()
    say(str(verdict))
