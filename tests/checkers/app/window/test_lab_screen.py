import random

import pytest
from window_driver import Driver

from checkers.app.lab.choices import IDEAS, STREAMS


@pytest.fixture
def window():
    with Driver("lab", games=300) as window:
        window.settle()
        yield window


def go(window, *keys):
    window.press(*keys)
    window.settle()
    return window.screen.lab.report


def test_stepping_through_the_step_with_a_factor_from_the_slider(window):
    track = window.find("Learning factor")
    window.drag(track.center, track.midright)
    window.click("Reset")
    window.press(*["right"] * 20)
    window.click("Step")
    assert window.shows("21 of 100 samples")
    assert window.shows("0 × 200 + 1 × 220 = 220")


def test_a_run_starts_again_pauses_and_ends(window):
    lab = window.screen.lab
    window.click("Run")
    window.wait_until(lambda: 0 < lab.report.seen < 100)
    window.click("Pause")
    seen = lab.report.seen
    assert not lab.advance(5)
    window.press("space")
    assert lab.report.seen == seen
    lab.advance(60)
    assert (lab.running, lab.report.seen) == (False, 100)


def test_every_stream_can_be_chosen(window):
    label = STREAMS["step"].label
    for choice in STREAMS.values():
        window.choose(label, choice.label)
        window.settle()
        assert window.shows(choice.notice)
        assert window.shows("the running mean")
        label = choice.label


def test_the_perceptron_stops_at_each_mistake(window):
    go(window, "3", "home")
    for count in (1, 2, 3):
        window.click("Mistake")
        assert window.screen.lab.report.data["mistakes"] == count
    (ring,) = window.screen.lab.report.charts[0].marks
    before = go(window, "left").data
    after = go(window, "right").data
    assert (before["mistakes"], after["mistakes"]) == (2, 3)
    moved = [abs(new - old) for new, old in zip(after["weights"], before["weights"], strict=True)]
    assert moved == [1, ring.x, ring.y]


def test_the_perceptron_opens_at_the_start_and_shows_its_sums(window):
    assert (go(window, "3").seen, len(go(window).charts)) == (0, 1)
    report = go(window, "m")
    (ring,) = report.charts[0].marks
    x = f"(1, {ring.x:g}, {ring.y:g})"
    assert window.shows(f"w += y · x: (0, 0, 0) − {x} = (−1, −{ring.x:g}, −{ring.y:g}).")


def test_the_delta_rule_s_steps_go_down_the_contours_of_its_error(window):
    report = go(window, "2")
    *contours, steps = report.charts[0].series
    points = window.screen.lab._lesson.points
    levels = [[points.error(w) for w in zip(ring.x, ring.y, strict=True)] for ring in contours]
    assert all(max(level) == pytest.approx(min(level)) for level in levels)
    first, last = (points.error((steps.x[n], steps.y[n])) for n in (0, -1))
    assert first == pytest.approx(levels[-1][0]) and last < levels[1][0]


def test_the_slider_widens_the_margin(window):
    before = go(window, "3").data["margin"]
    window.click("Bound")
    window.click("Leave out")
    assert window.screen.lab.report.data["margin"] > before
    assert "left out" in [series.label for series in window.screen.lab.report.charts[0].series]


def test_choosing_one_feature_twice_swaps_the_pair(window):
    go(window, "3")
    window.choose("x1, own pieces", "x2, opponent's pieces")
    assert go(window).data["features"] == [2, 1]


def test_a_source_that_fails_says_why_and_another_can_be_chosen(window, tmp_path):
    go(window, "2")
    window.choose("Fresh self-play", "My own games")
    assert go(window, "space", "right", "m", "end") is None
    assert window.shows("no games of your own")
    go(window, "1")
    (tmp_path / "club.pdn").write_text("11-15 22-18 1-0\n\n9-13 0-1")
    window.drop(tmp_path / "club.pdn")
    assert go(window).data["mean"]["estimate"] == 1.5


def test_the_charts_can_be_saved(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    go(window, "ctrl+s", "return")
    assert (tmp_path / "ewma.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (2560, 1440)])
def test_no_text_is_cut_short(window, size):
    window.resize(size)
    pages = [{"stream": name} for name in STREAMS] if size[0] == 800 else [{}]
    pages += [{"topic": "delta"}, {"topic": "perceptron"}, {"task": "winner"}]
    for options in [*pages, {"all_features": True}]:
        window.show("lab", **options)
        go(window, "end")
        assert not window.cut_short()
        for idea in IDEAS if window.screen.lab.setup.topic == "perceptron" else ():
            window.click(idea.title())
            assert not window.cut_short()


def test_random_use_never_crashes(window):
    luck = random.Random(5)
    skipped = {"Play", "Train", "Weights", "Practice", "Save plot", "300 games"}
    for _ in range(150):
        controls = [r.rect for r in window.ui.regions if r.label and r.label not in skipped]
        if window.ui.overlays:
            window.press(*["down"] * luck.randrange(3), *["up"] * luck.randrange(3), "return")
            window.press("escape")
        elif luck.random() < 0.4:
            window.press(luck.choice(["1", "2", "3", "space", "right", "left", "home", "m", "n"]))
        else:
            rect = luck.choice(controls)
            window.click((luck.randrange(rect.left, rect.right), rect.centery))
        window.move((luck.randrange(1280), luck.randrange(800)))
        if luck.random() < 0.7:
            window.settle()
    window.show("lab", source="self-play")
    assert go(window)
    assert not window.toast
