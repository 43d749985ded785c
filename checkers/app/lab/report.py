"""What a lesson has to show after so many samples."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from checkers.app.charts.chart import Chart, Floats


class Figures(NamedTuple):
    """A small table: names in the first column, and numbers in the others."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False)
class Report:
    seen: int
    total: int
    charts: Sequence[Chart]
    figures: Figures | None
    finding: str  # what the numbers say, in a few sentences
    data: dict[str, Any]  # the same for a script


def point_sizes(counts: Floats) -> Floats:
    """Radii for points that each stand for so many samples."""
    return np.asarray(0.7 + 1.3 * np.sqrt(counts / counts.max(initial=1)))


def log_spaced(last: int, most: int) -> Any:
    """Whole numbers from 0 to `last`, evenly spread on a log axis."""
    return np.unique(np.geomspace(1, last + 1, most).round().astype(np.int64) - 1)


def finite(value: float) -> float | None:
    """JSON has no infinity."""
    return float(value) if math.isfinite(value) else None
