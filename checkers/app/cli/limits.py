"""The options that bound a search, which `match` and `analyze` share."""

from typing import Annotated, TypedDict

import typer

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


class Limit(TypedDict, total=False):
    depth: int
    seconds: float
    nodes: int


def read_limit(depth: int | None, ms: float | None, nodes: int | None) -> Limit:
    """The one limit that was given, as the search takes it. It is empty if none was."""
    if sum(limit is not None for limit in (depth, ms, nodes)) > 1:
        raise ValueError("give only one of --depth, --ms and --nodes")
    if ms is not None:
        if not 0 < ms <= MAX_MILLISECONDS:
            raise ValueError(f"the time a move must be above 0 ms and at most a day, not {ms:g}")
        return {"seconds": ms / 1000}
    if nodes is not None:
        return {"nodes": nodes}
    return {} if depth is None else {"depth": depth}
