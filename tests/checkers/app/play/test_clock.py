"""Games on the clock, and ballots in pairs. Time passes only when a test says so."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers import read_pdn
from checkers.files import own_games_path
from learner.budget import Budget


@pytest.fixture
def time(monkeypatch):
    fake = SimpleNamespace(now=0.0, monotonic=lambda: fake.now)
    monkeypatch.setattr("checkers.app.play.clock.time", fake)
    return fake


def start_on_the_clock(window, *choices):
    window.press("n")
    window.choose("No clock", "1 minute each")
    for choice in (*choices, "Start"):
        window.click(choice)


def test_the_clock_adds_its_increment_stops_when_it_should_and_ends_the_game(time):
    with PlayDriver() as window:
        start_on_the_clock(window, "Two people")
        time.now += 10
        window.type_moves("11-15")
        time.now += 20
        window.press("p")
        time.now += 500
        assert window.shows("0:53") and window.shows("0:40")
        window.press("p", "left")  # looking back is no rest
        time.now += 5
    time.now += 500
    with PlayDriver() as window:
        time.now += 500
        assert window.shows("Paused") and window.shows("0:35")
        window.press("end")
        window.type_moves("23-19")
        time.now += 53
        window.wait_until(lambda: window.shows("Black ran out of time."))
    (record,) = read_pdn(own_games_path())
    assert (record.tags["TimeControl"], record.result) == ("60+3", "0-1")
    assert [node.clock for node in record.root.line()] == [None, 53, 38]


def test_a_game_that_is_left_goes_on_with_its_times(time):
    with PlayDriver() as window:
        start_on_the_clock(window)
        time.now += 30
        window.type_moves("11-15")
        window.wait_for_turn()
        assert 60 < window.session.clock.left("red") < 63
        window.new_game()
        window.settle()
        window.choose("Games", "Unfinished games…")
        window.settle()
        window.press("return")
        assert window.shows("Paused") and window.shows("0:33")


@given(st.floats(0.01, 6000), st.floats(0, 30))
def test_no_number_of_longest_thoughts_uses_up_the_clock(left, increment):
    reserve = min(left, 1.0)
    for _ in range(300):
        left -= Budget(left, increment).most
        assert left >= reserve
        left += increment


def test_a_ballot_is_found_by_typing_and_played_from_both_sides():
    with PlayDriver() as window:
        window.press("n")
        window.click("Ballot")
        window.type("white doctor")
        window.press("return", "ctrl+r", "return")
        window.click("Second game")
        assert (window.moves[:3], window.session.person) == (["10-14", "22-18", "12-16"], "red")
        window.controller.agree_draw()
        assert window.shows("In both games: the computer 1½, you ½.")
    assert [each.tags["White"] == "You" for each in read_pdn(own_games_path())] == [False, True]
