"""A chart's description, and its two renderers."""

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkers.app.charts.chart import Axis, Chart, Ring, Rule, Series
from checkers.app.charts.files import save_charts
from checkers.app.window.toolkit import text, theme
from checkers.app.window.toolkit.chart_view import ChartView, read_values
from checkers.app.window.toolkit.plot_area import PlotArea, shade
from checkers.app.window.toolkit.ui import Ui

scales = st.sampled_from(["linear", "log"])
RECT = pygame.Rect(0, 0, 500, 300)


@pytest.fixture(autouse=True, scope="module")
def fonts():
    pygame.font.init()
    theme.fit_to(theme.LEAST_UNITS)
    yield
    text.forget_fonts()


def painted(chart, rect=RECT):
    ui = Ui(pygame.Surface(RECT.size))
    ui.mouse = rect.center
    ChartView().draw(ui, rect, chart)
    return pygame.surfarray.array3d(ui.surface)


@given(st.lists(st.floats(-1e100, 1e100), min_size=1, max_size=5), scales, st.integers(0, 20))
def test_an_axis_holds_its_data_and_has_few_distinct_ticks(values, scale, most):
    axis = Axis(scale=scale)
    low, high = axis.fit([values], padding=0.05)
    ticks = axis.ticks((low, high), most)
    assert low < min(values) <= max(values) < high
    assert len(ticks) <= max(most, 2) + 3
    assert len({axis.tick_text(tick) for tick in ticks}) == len(ticks)


def test_a_log_axis_keeps_zero_and_the_first_games_in_view():
    axis = Axis(scale="log")
    assert axis.ticks((0, 1e6), 8) == [0, 10, 100, 1e3, 1e4, 1e5, 1e6]
    assert axis.forward(100) / axis.forward(1e6) > 0.3
    assert axis.inverse(axis.forward([-1e70, 0, 5])) == pytest.approx([-1e70, 0, 5])


@given(
    st.lists(st.floats(), max_size=6), scales, st.booleans(), st.sampled_from(["line", "points"])
)
def test_any_numbers_can_be_drawn_at_any_size(y, scale, dashed, kind):
    series = Series("a", range(len(y)), y, kind=kind, band=(y, y), dashed=dashed)
    marks = [Ring("m", 0, value) for value in y]
    chart = Chart("t", Axis("x"), Axis("y", scale=scale), [series], [Rule(y=1)], marks)
    for rect in RECT, pygame.Rect(0, 0, 30, 20):
        assert painted(chart, rect).any()


def test_thinning_keeps_a_single_spike_among_100_000_values():
    y = np.zeros(100_000)
    y[77_777] = 1
    surface = pygame.Surface(RECT.size)
    series = Series("", np.arange(len(y)), y)
    PlotArea(Chart("", Axis(), Axis("", 0, 1), [series]), RECT).draw_series(surface, series)
    lit = np.flatnonzero(pygame.surfarray.array3d(surface)[:, 20].any(axis=1))
    assert lit.mean() == pytest.approx(0.77777 * RECT.width, abs=2)


def test_the_pointer_reads_each_line_or_the_point_that_it_touches():
    series = [
        Series("up", [0, 5, 10], [0, 0.25, 1]),
        Series("straight", [0, 10], [1, 0], colour=1),
        Series("spot", [2], [0.9], kind="points"),
    ]
    chart = Chart("", Axis("games", whole=True), Axis(percent=True), series)
    area = PlotArea(chart, RECT)
    heading, readings = read_values(chart, area, RECT.center)
    assert heading == "games: 5"
    assert [r[:3] for r in readings] == [("up", "25.0%", shade(0)), ("straight", "50.0%", shade(1))]
    _, (reading,) = read_values(chart, area, tuple(area.locate(2, 0.9)[0]))
    assert reading[:2] == ("spot", "90.0%")


def test_a_view_shows_the_chart_that_it_was_last_given():
    view, ui = ChartView(), Ui(pygame.Surface(RECT.size))
    rising, falling = (Chart("", Axis(), Axis(), [Series("", [0, 1], y)]) for y in ([0, 1], [1, 0]))
    frames = []
    for chart in rising, rising, falling:
        view.draw(ui, RECT, chart)
        frames.append(pygame.image.tobytes(ui.surface, "RGB"))
    assert frames[0] == frames[1] != frames[2]


def test_a_diverged_and_an_empty_chart_can_be_saved(tmp_path):
    wild = Series("w", range(5), [1, -1e70, 1e308, np.inf, np.nan])
    charts = [Chart("Wild", Axis(), Axis(scale="log"), [wild]), Chart("Bare", Axis(), Axis(), [])]
    save_charts(charts, tmp_path / "both.SVG")
    assert all(word in (tmp_path / "both.SVG").read_text() for word in ("Wild", "Nothing to show"))
    with pytest.raises(ValueError, match=r"\.png or \.svg"):
        save_charts(charts, tmp_path / "both.jpg")
    assert [path.name for path in tmp_path.iterdir()] == ["both.SVG"]


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6), st.sampled_from(["linear", "log"]))
def test_the_smallest_chart_has_more_than_one_tick(low, span, scale):
    assert len(Axis(scale=scale).ticks((low, low + span), most=1)) > 1
