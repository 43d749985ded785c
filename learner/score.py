"""A match's score, and how far it can be trusted."""

import math
from collections.abc import Callable, Mapping


def score_interval(pairs: Mapping[float, float]) -> tuple[float, float]:
    """The 95% interval of the true score, given how many pairs of games made each mean score.

    The two games of a pair share an opening, so the pair is the unit. The interval holds every
    true score under which the results seen are not too unlikely (a likelihood-ratio test). With
    many games it is the usual mean ± 1.96 errors, but it keeps a width when all games end alike.

    >>> [round(end, 3) for end in score_interval({0.5: 50})]
    [0.48, 0.52]
    """
    total = sum(pairs.values())
    if not total:
        return 0.0, 1.0
    mean = sum(score * count for score, count in pairs.items()) / total
    freedom = max(total - 1, 1)
    errors = 1.96 + 2.37 / freedom + 2.82 / freedom**2  # Student's t: few pairs ask for more

    def plausible(true_score: float) -> bool:
        return 0 < true_score < 1 and _surprise(pairs, true_score) <= errors**2

    return _last_true(plausible, mean, 0.0), _last_true(plausible, mean, 1.0)


def elo(score: float) -> float | None:
    """The gap in rating that would give this score. No gap gives 0 or 1."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None


def _surprise(pairs: Mapping[float, float], mean: float) -> float:
    """Twice the log of the likelihood lost by tilting the results until they have this mean."""
    gaps = [(score - mean, count) for score, count in pairs.items()]

    def still_rising(tilt: float) -> bool:
        return sum(count * gap / (1 + tilt * gap) for gap, count in gaps) > 0

    # At these two tilts, the rest of the weight goes to 2-0 or 0-2, even if neither was seen.
    tilt = _last_true(still_rising, 0.999999 / (mean - 1), 0.999999 / mean)
    return 2 * sum(count * math.log1p(tilt * gap) for gap, count in gaps)


def _last_true(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Bisect for the point between the two where `holds` stops being true."""
    for _ in range(30):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
