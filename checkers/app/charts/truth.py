"""The chart of V̂ against the true V."""

import numpy as np

from checkers.app.charts.chart import BLUE, GREY, ORANGE, Axis, Chart, Rule, Series
from learner.truth import Comparison

BINS = 40
RESULTS = (
    ("lost: V = −100", -100, ORANGE),
    ("drawn: V = 0", 0, GREY),
    ("won: V = +100", 100, BLUE),
)


def truth_chart(comparison: Comparison) -> Chart:
    """How V̂ is spread over the boards of each true result. A perfect V̂ has three spikes."""
    reach = 1.05 * max(100.0, float(np.abs(comparison.estimates).max()))
    edges = np.linspace(-reach, reach, BINS + 2)  # an odd count, so that 0 is in mid bin
    middles = (edges[:-1] + edges[1:]) / 2
    lines = []
    for label, truth, colour in RESULTS:
        counts = np.histogram(comparison.estimates[comparison.truth == truth], edges)[0]
        shares = counts / (counts.sum() or 1)
        lines.append(Series(label, middles, shares, colour, band=(0 * shares, shares)))
    rules = [Rule(x=truth, colour=colour) for _, truth, colour in RESULTS]
    share = Axis("share of boards", low=0, percent=True)
    return Chart("What V̂ says of lost, drawn and won boards", Axis("V̂"), share, lines, rules)
