"""The three-move openings that tournaments draw by ballot."""

import csv
from functools import cache
from typing import NamedTuple

from checkers.files import assets_dir


class Ballot(NamedTuple):
    number: int
    """Its number in the American Checker Federation's list."""
    moves: tuple[str, ...]
    fen: str


@cache
def ballots() -> tuple[Ballot, ...]:
    """The 156 that are played. The other 18 are barred, because they lose."""
    with (assets_dir() / "ballots.tsv").open(encoding="utf-8") as file:
        return tuple(
            Ballot(int(row["acf_number"]), tuple(row["moves"].split()), row["fen"])
            for row in csv.DictReader(file, delimiter="\t")
            if row["status"] == "playable"
        )
