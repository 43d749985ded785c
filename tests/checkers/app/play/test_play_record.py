"""Finding games, and what the user's own games add up to."""

from unittest import mock

import pygame
import pytest
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers import read_pdn
from checkers.app.play.library import Library
from checkers.files import own_games_path
from checkers.pdn import parse_pdn

GAMES = """\
[Event "First"] [Date "1992.08.17"] 10-15 22-18 15x22 25x18 1/2-1/2
[Event "Second, replayed"] 9-13 22-18 10-15 0-1
[Event "Third"] 10-15 23-19 9-13 22-18 1-0
"""


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("#1", [1]),
        ("0-1", [2]),
        ("1-0", [3]),
        ("½-½", [1]),
        ("9-13 22-18", [2]),
        ("1. 10-15 22-18 2.15-22", [1]),
        ("10-15, 23-", [1, 3]),
        ("9-13 23-19 10-15", [3]),
        ("B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,11,12,15", [1]),
        ("third 10-15", [3]),
        ("Second, replayed", [2]),
        ("1992.08", [1]),
    ],
)
def test_numbers_results_and_openings_are_matched_whole(query, numbers):
    library = Library("", None, parse_pdn(GAMES + '[Event "Other"] 12-16 *\n' * 9))
    assert [index + 1 for index in library.search(query)[0]] == numbers


def test_recent_form_weighs_the_newest_game_most(data_dir):
    data_dir.mkdir()
    results = "1-0", "1-0", "0-1", "1/2-1/2"
    own_games_path().write_text("".join(f'[WhiteLevel "4"] 11-15 {each}\n' for each in results))
    with PlayDriver() as window:
        window.choose("Games", "My record…")
        window.settle()
        texts = window.texts()
    row = texts.index("4  Club")
    assert texts[row + 1 : row + 6] == ["2", "1", "1", "2", "69%"]  # 1, 1, 0.75, 0.6875


def test_taking_back_counts_as_help():
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.wait_for_turn()
        window.press("ctrl+z")
        window.type_moves("9-13")
        window.press("ctrl+r", "return")
    assert ["Aided" in each.tags for each in read_pdn(own_games_path())] == [True]


def test_a_game_that_is_taken_up_and_finished_is_no_longer_unfinished():
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.new_game()
        assert "Unfinished games" in window.toast
        window.settle()
        window.choose("Games", "Unfinished games…")
        window.settle()
        window.press("return", "ctrl+r", "return")
        window.settle()
        window.choose("Games", "Unfinished games…")
        window.settle()
        assert window.shows("No games yet")
    assert [each.result for each in read_pdn(own_games_path())] == ["0-1"]


def test_playing_again_keeps_the_ballot():
    with PlayDriver() as window:
        window.new_game("Two people", "Ballot", "Two games, with the colours changed")
        ballot = window.moves
        window.type_moves(str(window.session.game.legal_moves()[0]))
        window.press("ctrl+r", "return")
        window.click("Play again")
        assert window.moves == ballot


def test_fast_typing_does_not_wait_for_a_frame_after_each_letter(tmp_path):
    (tmp_path / "games.pdn").write_text(GAMES)
    with PlayDriver(pdn=tmp_path / "games.pdn") as window:
        window.settle()
        for letter in "second":
            key = {"key": ord(letter), "scancode": 0, "mod": 0, "unicode": letter}
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key))
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=letter))
        with mock.patch.object(window.app, "draw", wraps=window.app.draw) as draw:
            window.app.step()
        assert draw.call_count == 1
        assert window.shows("1 of 3 games")
