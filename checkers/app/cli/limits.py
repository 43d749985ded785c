"""The options that bound a search, which `match` and `analyze` share."""

from typing import Annotated

import typer

from learner.search.limit import Limit

MAX_MILLISECONDS = 86_400_000

Depth = Annotated[
    int | None,
    typer.Option("--depth", metavar="D", help="Search D plies. 0 is the greedy choice."),
]
Milliseconds = Annotated[
    float | None, typer.Option("--ms", metavar="T", help="Think for T milliseconds a move.")
]
Nodes = Annotated[
    int | None, typer.Option("--nodes", metavar="N", help="Search about N positions a move.")
]


def read_limit(depth: int | None, ms: float | None, nodes: int | None, usual: Limit) -> Limit:
    if sum(limit is not None for limit in (depth, ms, nodes)) > 1:
        raise ValueError("give only one of --depth, --ms and --nodes")
    if ms is not None and not 0 < ms <= MAX_MILLISECONDS:
        raise ValueError(f"the time a move must be above 0 ms and at most a day, not {ms:g}")
    return Limit(depth, ms and ms / 1000, nodes).checked(usual)
