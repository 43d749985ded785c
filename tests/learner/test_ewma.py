import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.ewma import EWMA, RunningMean

streams = st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=60)


@pytest.mark.parametrize("factor", [0, 0.01, 0.1, 0.5, 1])
def test_the_step_response_has_its_closed_form(factor):
    estimates = EWMA(factor).smooth([200] + [220] * 50)
    assert estimates == pytest.approx([220 - 20 * (1 - factor) ** n for n in range(51)])


@given(streams, st.floats(0.001, 1))
def test_it_agrees_with_pandas(values, factor):
    expected = pd.Series(values).ewm(alpha=factor, adjust=False).mean()
    assert EWMA(factor).smooth(values) == pytest.approx(list(expected), abs=1e-6)


@given(streams)
def test_factor_0_keeps_the_first_value_and_factor_1_the_newest(values):
    assert EWMA(0).smooth(values) == [values[0]] * len(values)
    assert EWMA(1).smooth(values) == values


@given(streams)
def test_the_running_mean_is_the_mean(values):
    mean = RunningMean()
    expected = np.cumsum(values) / np.arange(1, len(values) + 1)
    assert [mean.update(value) for value in values] == pytest.approx(list(expected), abs=1e-6)


@pytest.mark.parametrize("factor", [-0.01, 1.01, math.nan, math.inf])
def test_a_factor_outside_0_to_1_is_refused(factor):
    with pytest.raises(ValueError, match="between 0 and 1"):
        EWMA(factor)
    mean = EWMA(0.5)
    with pytest.raises(ValueError, match="between 0 and 1"):
        mean.factor = factor
    assert mean.factor == 0.5


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize("make", [lambda: EWMA(0.5), RunningMean])
def test_a_bad_value_is_refused_and_changes_nothing(make, bad):
    mean = make()
    mean.update(200)
    with pytest.raises(ValueError, match="finite"):
        mean.update(bad)
    assert mean.update(220) == 210


def test_smoothing_learns_all_values_or_none():
    mean = EWMA(0.5)
    with pytest.raises(ValueError, match="finite"):
        mean.smooth([1, 2, math.nan])
    assert mean.value is None


@given(streams, st.floats(0, 1), st.sampled_from([1, 1500]))
def test_smoothing_a_short_or_a_long_stream_is_updating_one_value_at_a_time(values, factor, length):
    values, one, many = np.resize(values, length), EWMA(factor), EWMA(factor)
    expected = [one.update(value) for value in [*values, *values]]
    assert [*many.smooth(pd.Series(values)), *many.smooth(iter(values))] == expected
    assert many.value == one.value
