"""Playing at the board, through real pygame events."""

import random
import threading
from itertools import pairwise

import pygame
import pytest
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers import Game, read_pdn
from checkers.ballots import ballots
from checkers.files import own_games_path
from learner import Player, train
from learner.levels import Level

TWO_PATHS = "B:W6,7,14,15,32:B2"  # 2x9x18 or 2x11x18
FIRST_POSITION = "W:WK19,K23:B12,K28"


@pytest.fixture
def window():
    with PlayDriver() as driver:
        yield driver


def test_a_whole_game_by_mouse_ends_with_its_reason_and_is_recorded(window):
    dice = random.Random(1)
    while not window.session.finished:
        window.click_squares(*dice.choice(window.session.game.legal_moves()).path)
        window.wait_for_turn()
    window.settle()
    outcome = window.session.game.outcome()
    reasons = {"no pieces": "no pieces left", "blocked": "is blocked", "repetition": "three times"}
    assert window.shows(reasons.get(outcome.reason, "Forty moves"))
    (record,) = read_pdn(own_games_path())
    assert record.game.moves == window.session.moves
    assert record.tags["WhiteLevel"] == "3"


def test_a_whole_game_from_the_keyboard(window):
    window.press("n", "tab", "tab", "tab", "space", "shift+tab", "shift+tab", "shift+tab", "return")
    assert window.session.computers == {}
    dice, game = random.Random(2), Game()
    while not game.outcome():
        game.push(dice.choice(game.legal_moves()))
        window.type_moves(str(game.moves[-1]))
    assert window.session.moves == game.moves
    assert window.session.finished


def test_two_computers_play_and_can_be_paused(window):
    window.new_game("AI against AI")
    window.wait_until(lambda: window.session.ply > 2)
    window.click("Pause")
    paused_at = window.session.ply
    window.settle()
    assert window.session.ply == paused_at
    window.click("Resume")
    window.wait_until(lambda: window.session.finished)


def test_dragging_moves_a_piece_and_the_computer_replies(window):
    window.drag(window.at(11), window.at(15))
    window.wait_for_turn()
    assert window.moves[0] == "11-15"
    assert len(window.moves) == 2


@pytest.mark.parametrize(
    ("fen", "squares", "reason"),
    [
        ("B:W18:B15,1", (1,), "Black must capture: 15x22."),
        ("B:W30:B15", (15, 11), "Only a king can move backwards."),
        ("B:W30:B15", (30,), "The piece on 30 is Red's, and Black is to move."),
        ("B:W30:B4,8", (4,), "The piece on 4 is blocked."),
        (TWO_PATHS, (2, 18), "More than one path leads to 18"),
        (TWO_PATHS, (2, 9, 13), "The capture must go on, to 18."),
    ],
)
def test_a_refused_move_says_why(window, fen, squares, reason):
    window.set_up(fen)
    window.click_squares(*squares)
    assert window.moves == []
    assert window.shows(reason)


@pytest.mark.parametrize("middle", [9, 11])
def test_a_multiple_jump_goes_by_the_path_that_is_chosen(window, middle):
    window.set_up(TWO_PATHS)
    window.drag(window.at(2), window.at(middle))
    assert window.shows("Jump on, to 18.")
    window.drag(window.at(middle), window.at(18))
    assert window.moves == [f"2x{middle}x18"]


def test_take_back_redo_and_playing_from_an_earlier_position(window):
    window.type_moves("11-15")
    window.wait_for_turn()
    played = window.moves
    window.click("Take back")
    assert window.session.game.fen() == Game().fen()
    window.click("Redo")
    assert (window.session.ply, window.moves) == (2, played)
    window.press("home")
    window.type_moves("9-13")
    window.wait_for_turn()
    assert window.moves[0] == "9-13"
    assert len(window.moves) == 2


@pytest.mark.parametrize("keys", [["ctrl+z"], ["n", "return"]])
def test_no_stale_move_arrives(window, monkeypatch, keys):
    release = threading.Event()
    monkeypatch.setattr(Level, "choose", lambda *a, **_: release.wait() and a[2].legal_moves()[0])
    window.type_moves("11-15")
    assert window.shows("Red is thinking")
    window.press(*keys)
    release.set()
    window.settle()
    assert window.session.game.moves == []
    assert len(window.moves) <= 1


def test_move_now_cuts_a_long_think_short(window):
    window.controller.configure(thinking_seconds=60, level=7)
    window.new_game("Play Red")
    assert window.controller.thinking
    window.click("Move now")
    window.wait_until(lambda: window.moves, seconds=30)
    assert window.session.bottom == "red"


def test_an_error_while_thinking_is_shown_and_the_game_is_kept(window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Player, "analyze", lambda *_, **__: 1 / 0)
        window.type_moves("11-15")
        window.wait_for_turn()
        assert window.moves == ["11-15"]
        window.wait_until(lambda: "ZeroDivisionError" in window.toast)
        assert window.shows("Press Move now")
    window.click("Move now")
    window.wait_for_turn()
    assert len(window.moves) == 2


def test_a_hint_finds_the_winning_move(window):
    window.set_up("B:W29:BK1,K2,K3,K4,K18,K21,K25")
    window.press("h")
    window.wait_until(lambda: window.shows("Hint: You can leave your opponent with no move."))
    for words in ("Hint: Move the piece on 18.", "Hint: 18-22"):
        window.press("h")
        assert window.shows(words)


@pytest.mark.parametrize(
    ("fen", "accepted"), [(Game().fen(), False), ("B:WK32:BK1", True), ("B:WK30,K31,K32:B5", False)]
)
def test_the_computer_takes_a_draw_only_when_it_should(fen, accepted):
    with PlayDriver(fen=fen) as window:
        window.click("Offer draw")
        window.settle()
        assert window.shows("agreed to a draw" if accepted else "declines")
        assert window.session.finished == accepted


def test_resigning_counts_in_the_record(window):
    window.click("Resign")
    window.press("return")
    assert window.shows("Black resigned.")
    window.settle()
    window.choose("Games", "My record…")
    window.settle()
    texts = window.texts()
    row = texts.index("3  Casual")
    assert texts[row + 1 : row + 6] == ["0", "0", "1", "0", "0%"]


def test_the_forty_move_count_shows_as_it_nears(window):
    window.set_up("B:WK32:BK1")
    black = [1, 5, 9, 6, 2, 6, 1, 5, 9, 13, 9, 6, 2, 7, 3, 7, 2, 6, 1, 5, 9]
    red = [32, 28, 24, 27, 32, 28, 24, 20, 24, 27, 31, 26, 30, 25, 29, 25, 30, 26, 31, 27, 32]
    for own, others in zip(pairwise(black), pairwise(red), strict=True):
        assert not window.shows("A draw in")
        window.click_squares(*own, *others)
    assert window.shows("A draw in 20 moves")


def test_a_ballot_starts_with_its_three_moves(window):
    window.new_game("Two people", "Ballot")
    assert tuple(window.moves) in {ballot.moves for ballot in ballots()}


def test_analysis_values_every_move_and_knows_the_endings(window):
    window.set_up(FIRST_POSITION)
    window.press("a")
    window.settle()
    assert window.shows("Red wins in 31 moves")
    assert {each.move for each in window.controller.adviser.analysis.moves} == set(
        Game(FIRST_POSITION).legal_moves()
    )


def test_the_larger_tables_are_offered_where_they_help_and_a_failure_is_told(window, monkeypatch):
    def build(pieces, on_progress, stop):
        on_progress(0.25)
        stop.wait(20)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("checkers.app.play.table_building.build_tables", build)
    window.set_up("W:WK22,K27:B13,K14,K15")
    window.press("a")
    window.settle()
    assert window.shows("A draw") and window.shows("5-piece tables")
    assert not window.shows("six-piece")
    window.set_up("W:WK22,K27,K28:B13,K14,K15")
    window.wait_until(lambda: window.controller.adviser.analysis)
    window.click("Build the six-piece tables")
    window.wait_until(lambda: window.shows("tables: 25%"))
    window.click("Stop")
    window.wait_until(lambda: "No space left" in window.toast)


def test_review_marks_a_blunder_and_leads_to_it(window):
    window.set_up("B:WK23:BK1,K14")
    window.type_moves("14-18", "23x14")
    window.press("r")
    window.settle()
    assert window.shows("1. 14-18??")
    window.press("w")
    assert window.session.ply == 0
    played, better = (move for move, _ in window.screen.review.arrows())
    assert str(played) == "14-18" != str(better)


def test_the_editor_explains_an_impossible_position(window):
    window.press("e")
    window.click("Clear")
    board = next(region.rect for region in window.ui.regions if region.on_right_click)
    window.click((board.right - 10, board.top + 10))  # square 29
    window.click("Use position")
    assert window.shows("The man on 29 is on its crowning row")
    assert window.ui.overlays


def test_tournament_names_are_used_in_refusals_too(window):
    window.click("Settings")
    window.click("Tournament colours: Red moves first, against White")
    window.press("escape")
    window.click_squares(21)
    assert window.shows("The piece on 21 is White's, and Red is to move.")


def test_shortcuts_work_on_a_cyrillic_keyboard(window):
    window.post(pygame.KEYDOWN, key=ord("а"), scancode=pygame.KSCAN_F, mod=0, unicode="а")
    assert window.session.bottom == "red"
    window.press("f1")
    assert window.shows("Flip the board")


def test_a_model_from_another_screen_is_played_and_outlives_the_window():
    model = train(games=5, seed=1)
    with PlayDriver() as window:
        window.show("play", model=model)
        window.type_moves("11-15")
        window.wait_for_turn()
        assert window.screen.game().moves == window.session.moves
    with PlayDriver() as window:
        restored = window.controller.players.model(window.session.computers["red"].model)
        assert list(restored.weights) == list(model.weights)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["4-8"], "Square 8 is occupied."),
        (["7-11"], "Square 11 is occupied."),
        (["9-10"], "Square 10 is occupied."),
        (["11-15", "22-18", "9-13"], "Black must capture: 15x22."),
    ],
)
def test_a_typed_move_is_refused_as_a_whole(window, moves, reason):
    window.new_game("Two people")
    for move in moves:
        window.press(*move)
    assert window.shows(reason)
    legal = str(window.session.game.legal_moves()[-1])
    window.type_moves(legal)
    assert window.moves == [*moves[:-1], legal]


def test_a_fen_can_be_typed_as_soon_as_the_editor_opens(window):
    window.press("e")
    window.type("W:WK19,K23:B12,K28")
    window.press("return")
    assert window.session.game.fen() == "W:WK19,K23:B12,K28"


@pytest.mark.parametrize(("key", "words"), [("a", "analysis failed"), ("r", "review failed")])
def test_a_panel_whose_search_fails_says_so_and_the_game_is_kept(window, monkeypatch, key, words):
    window.new_game("Two people")
    window.type_moves("11-15")
    monkeypatch.setattr("learner.player.Player.analyze", lambda *_, **__: 1 / 0)
    window.press(key)
    window.settle()
    assert "ZeroDivisionError" in window.toast
    assert window.shows(words)
    assert window.moves == ["11-15"]


def test_review_does_not_blame_a_player_for_the_ballot(window, monkeypatch):
    monkeypatch.setattr(
        "learner.coach.review.MARKS", (("?", 1e-9),)
    )  # all but the best is a mistake
    window.new_game("Two people")
    window.type_moves("9-13", "21-17", "5-9", "24-20", "9-14")
    window.press("r")
    window.settle()
    marks = [verdict.mark for verdict in window.controller.adviser.verdicts]
    assert not any(marks[:3])
    assert any(marks[3:])


@pytest.mark.parametrize("keycode", ["-", "6"])  # systems differ in what they call that key
def test_a_move_can_be_typed_on_a_french_keyboard(window, keycode):
    for typed, place in zip("11-16", "11616", strict=True):
        code, shift = (keycode, 0) if typed == "-" else (place, pygame.KMOD_LSHIFT)
        scancode = getattr(pygame, f"KSCAN_{place}")
        window.post(pygame.KEYDOWN, key=ord(code), scancode=scancode, mod=shift, unicode=typed)
    assert window.moves[0] == "11-16"


def test_playing_on_says_who_moves_first(window):
    window.set_up(FIRST_POSITION)
    window.click("Play on from here")
    assert window.shows("Red moves first")
    window.click("Usual")
    assert window.shows("Black moves first")


def test_the_computer_answers_from_the_book_while_its_search_is_being_compiled(monkeypatch):
    with PlayDriver() as window:
        window.controller.players.are_ready = False
        monkeypatch.setattr(window.controller.players, "player", None)
        window.type_moves("11-15")
        window.wait_for_turn()
        assert len(window.moves) == 2
