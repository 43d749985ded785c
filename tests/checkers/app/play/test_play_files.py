"""Opening and saving games in the window, and never losing one."""

import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from unittest import mock

import pygame
import pytest
from paths import FIXTURES, ROOT, SUPPORT
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers import read_pdn
from checkers.app.play.archive import unfinished_path
from checkers.app.play.seats import Computer
from checkers.app.window.screens.play import game_files
from checkers.files import own_games_path
from checkers.pdn import iter_pdn
from learner import train

COLLECTION = """\
[Event "Café night"]
[Black "<b>Player A</b>"]
[Result "1-0"]
1. 11-15 {A fine start} 23-19 (1... 22-18 2. 15x22) 2. 8-11 *

[Event "Broken"]
1. 11-15 23-19 2. 15-11 *

[Event "League"]
1. 9-13 22-18 *
"""


@pytest.fixture
def collection(tmp_path):
    path = tmp_path / "club games é.pdn"
    path.write_text(COLLECTION, encoding="utf-8")
    return path


def open_game(window, search):
    window.settle()
    window.type(search)
    window.press("return")


def test_a_collection_is_searched_without_regard_to_case_or_accents(collection):
    with PlayDriver(pdn=collection) as window:
        window.settle()
        window.type("CAFE")
        assert window.shows("1 of 3 games, 1 with an error")
        window.press("return", "right")
        assert window.shows("<b>Player A</b>")
        assert window.shows("A fine start")


def test_the_key_that_opens_the_list_is_not_typed_into_it(collection):
    with PlayDriver(pdn=collection) as window:
        open_game(window, "")
        window.post(pygame.KEYDOWN, key=pygame.K_l, scancode=0, mod=0, unicode="l")
        window.type("l")
        assert window.shows("3 of 3 games")


def test_a_bad_game_opens_as_far_as_it_goes_and_says_why(collection):
    with PlayDriver() as window:
        window.drop(collection)
        open_game(window, "broken")
        assert window.moves == ["11-15", "23-19"]
        assert "Game 2" in window.toast
        assert "15-11" in window.toast


def test_the_file_dialog_opens_a_typed_path_and_explains_a_wrong_one(collection):
    with PlayDriver() as window:
        window.press("ctrl+o")
        window.type(str(collection) + "x")
        window.press("return")
        assert window.ui.overlays[-1].error
        window.press("backspace", "return")
        open_game(window, "league")
        assert window.moves == ["9-13", "22-18"]


def test_exploring_and_saving_keeps_the_game_its_notes_and_the_other_games(collection):
    before = read_pdn(collection)
    with PlayDriver(pdn=collection) as window:
        open_game(window, "")
        window.press("right", "right", "v")
        assert window.shown == "11-15 22-18"
        window.press("b")
        window.type_moves("24-20", "8-11")
        for _ in range(2):
            window.press("ctrl+s")
            window.settle()
    first, *others = read_pdn(collection)
    assert (first.game.moves, first.result) == (before[0].game.moves, "1-0")
    assert (first.tags["Event"], first.comment(1)) == ("Café night", "A fine start")
    assert "(1... 22-18 2. 15x22) (1... 24-20 2. 8-11)" in " ".join(first.source.split())
    assert [each.source for each in others] == [each.source for each in before[1:]]


def test_names_and_comments_can_be_added_while_paging_through_a_file(collection):
    with PlayDriver(pdn=collection) as window:
        open_game(window, "")
        window.press("page down", "page down", "right", "c")
        for field, words in (("Black", 'Player "B"'), ("Comment", "The Edinburgh")):
            window.click(field)
            window.type(words)
        window.click("Drawn")
        window.click("Keep")
        window.press("ctrl+s")
        window.settle()
    record = read_pdn(collection)[2]
    assert (record.tags["Black"], record.tags["Event"]) == ('Player "B"', "League")
    assert (record.comment(1), record.result) == ("The Edinburgh", "1/2-1/2")


def test_a_problem_keeps_its_result_when_a_try_is_saved(collection):
    collection.write_text('[FEN "W:W19,27,31:B5,12,17"]\n[Result "0-1"]\n*')
    with PlayDriver(pdn=collection) as window:
        window.settle()
        window.click("Study it")
        assert window.shows("Red to move")
        window.type_moves("19-16", "12x19")
        window.press("ctrl+s")
        window.settle()
    with PlayDriver() as window:
        assert window.shown == "19-16 12x19"
    (record,) = read_pdn(collection)
    assert (record.result, record.game.moves) == ("0-1", [])
    assert "(1... 19-16 2. 12x19)" in record.source


def test_saving_to_a_collection_adds_to_it(collection):
    with PlayDriver() as window:
        window.new_game("Two people")
        window.type_moves("12-16")
        window.press("ctrl+s")
        window.type(str(collection))
        window.press("return")
        window.settle()
    assert [len(record.game.moves) for record in read_pdn(collection)] == [3, 2, 2, 1]


def test_copying_and_pasting(monkeypatch):
    clipboard = [""]
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard[-1])
    with PlayDriver() as window:
        window.press("ctrl+v")
        assert "no clipboard" in window.toast
        window.new_game("Two people")
        window.type_moves("11-15")
        fen = window.session.game.fen()
        window.press("ctrl+c", "ctrl+shift+c", "ctrl+v")
        assert (window.session.game.fen(), window.moves) == (fen, [])
        clipboard.pop()
        window.press("ctrl+v")
        window.settle()
        assert window.moves == ["11-15"]
        clipboard.append("B:W33:B1")
        window.press("ctrl+v")
        assert "33" in window.toast


def test_the_game_and_the_settings_survive_closing():
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.wait_for_turn()
        window.press("s", "f", "left")
        moves = window.moves
    with PlayDriver() as window:
        assert (window.moves, window.session.ply, window.session.bottom) == (moves, 1, "red")
        assert window.session.computers == {"red": Computer(3)}
        assert not window.controller.settings.sound


def test_the_game_survives_a_killed_process():
    script = (
        "import os, play_driver; window = play_driver.PlayDriver(); window.new_game('Two people');"
        "window.type_moves('11-15', '23-19'); window.controller.saver.write(lambda: os._exit(9));"
        "window.settle()"
    )
    paths = os.pathsep.join([str(SUPPORT), str(ROOT)])
    ended = subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": paths})
    assert ended.returncode == 9
    with PlayDriver() as window:
        assert window.moves == ["11-15", "23-19"]


def test_a_game_that_is_left_can_be_taken_up_again():
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.wait_for_turn()
        left = window.moves
        window.new_game()
        window.settle()
        window.choose("Games", "Unfinished games…")
        open_game(window, "")
        assert (window.moves, window.session.person) == (left, "black")


def test_a_finished_game_is_filed_once_however_often_the_window_opens():
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.press("ctrl+r", "return")
    with PlayDriver() as window:
        window.click("Play again")
    assert [record.result for record in read_pdn(own_games_path())] == ["0-1"]


def test_two_copies_keep_a_game_each_and_both_their_settings():
    from checkers import Game
    from checkers.app.jobs import Worker
    from checkers.app.play.saver import Saver
    from checkers.app.play.session import Session

    with PlayDriver() as window:
        second = Saver(Worker(pytest.fail), pytest.fail)
        assert second.restore() is None
        session = Session.new(Game(), {})
        session.play(session.game.parse_move("9-13"))
        second.save(session)
        second.change_settings(numbers=False)
        second.close()
        window.new_game("Two people")
        window.type_moves("12-16")
        window.press("s")
    with PlayDriver() as window:
        assert window.moves == ["12-16"]
        assert not window.controller.settings.numbers
        assert not window.controller.settings.sound
    assert [str(record.game.moves[0]) for record in read_pdn(unfinished_path())] == ["9-13"]


def test_a_full_disk_is_reported_and_saving_goes_on_when_there_is_room(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with PlayDriver() as window:
        window.new_game("Two people")
        window.settle()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            window.type_moves("11-15")
            window.press("ctrl+r", "return")
            window.click("Play again")
            window.settle()
            assert window.shows("Not being saved")
            assert "No space left" in window.toast
        window.type_moves("9-13")
        window.settle()
        assert not window.shows("Not being saved")
    assert len(read_pdn(own_games_path())) == 1


def test_play_goes_on_with_no_folder_to_write_to(data_dir):
    data_dir.write_text("a file stands where the folder should be")
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.settle()
        assert len(window.moves) == 2
        assert window.shows("Not being saved")


@pytest.mark.parametrize("name", ["settings.json", "in-progress/1.json"])
@pytest.mark.parametrize("text", ['{"version": 1, "sou', '{"version": 99, "sound": true}', "[]"])
def test_a_damaged_or_newer_file_is_never_overwritten(data_dir, name, text):
    (data_dir / "in-progress").mkdir(parents=True)
    (data_dir / name).write_text(text)
    with PlayDriver() as window:
        assert Path(name).name in window.toast
        window.press("s")
        window.type_moves("11-15")
    assert text in [path.read_text() for path in data_dir.rglob("*.json*")]


def test_a_setting_with_a_wrong_value_takes_its_default(data_dir):
    data_dir.mkdir()
    stored = {"version": 1, "level": 99, "thinking_seconds": float("nan"), "sound": False}
    (data_dir / "settings.json").write_text(json.dumps(stored))
    with PlayDriver() as window:
        settings = window.controller.settings
        assert (settings.level, settings.thinking_seconds, settings.sound) == (3, 2, False)


def test_files_of_the_first_format_still_open(data_dir):
    (data_dir / "in-progress").mkdir(parents=True)
    shutil.copy(FIXTURES / "settings-v1.json", data_dir / "settings.json")
    shutil.copy(FIXTURES / "game-in-progress-v1.json", data_dir / "in-progress" / "1.json")
    with PlayDriver() as window:
        assert window.moves == ["11-15", "23-19", "8-11"]
        assert window.session.computers == {"black": Computer(5, "six")}
        assert window.controller.settings.tournament
        assert window.controller.settings.thinking_seconds == 0.5


def test_a_stored_game_with_a_clock_and_a_variation_opens(data_dir):
    (data_dir / "in-progress").mkdir(parents=True)
    shutil.copy(FIXTURES / "settings-with-collections-v1.json", data_dir / "settings.json")
    shutil.copy(FIXTURES / "game-with-clock-v1.json", data_dir / "in-progress" / "1.json")
    with PlayDriver() as window:
        assert window.moves == ["11-15", "23-19", "9-14"]
        assert window.shows("9-14!") and window.shows("8-11") and window.shows("5:0")
        assert window.controller.settings.collections == ["games/masters.pdn"]


def test_saving_to_another_file_adds_the_game_beside_its_copy_there(collection):
    backup = Path(shutil.copy(collection, collection.with_name("backup.pdn")))
    with PlayDriver(pdn=collection) as window:
        open_game(window, "league")
        window.press("c")
        window.type("Typed at once")
        window.press("return", "ctrl+shift+s")
        window.type(str(backup))
        window.press("return")
        window.settle()
    assert backup.read_bytes().startswith(collection.read_bytes())
    assert [each.comment(0) for each in read_pdn(backup)] == ["", "", "", "Typed at once"]


def test_typing_adds_to_a_comment_and_leaves_an_unknown_result_alone(collection):
    collection.write_text('[Result "Remis"] {Old\u00a0words} 11-15 *', encoding="utf-8")
    with PlayDriver(pdn=collection) as window:
        window.settle()
        window.press("c", "return")
        assert window.session.record.comment(0) == "Old\u00a0words"
        window.press("c")
        window.type(" and new")
        window.press("return", "ctrl+s")
        window.settle()
    (record,) = read_pdn(collection)
    assert (record.comment(0), record.tags["Result"]) == ("Old words and new", "Remis")


def test_a_bad_game_on_the_board_is_the_same_after_a_restart(collection):
    with PlayDriver(pdn=collection) as window:
        open_game(window, "broken")
    with PlayDriver() as window:
        assert window.shows("Not played: 2. 15-11")
        assert not window.toast


@pytest.mark.parametrize("gone", [False, True])
def test_an_unfinished_game_goes_on_against_its_own_model_or_says_who_took_over(data_dir, gone):
    first, second = train(5), train(9)
    with PlayDriver() as window:
        window.show("play", model=first)
        window.type_moves("11-15")
        window.wait_for_turn()
        path = Path(window.session.computers["red"].model)
        window.show("play", model=second)
    if gone:
        path.unlink()
    with PlayDriver() as window:
        window.choose("Games", "Unfinished games…")
        open_game(window, "")
        window.type_moves(str(window.session.game.legal_moves()[0]))
        window.wait_until(lambda: window.session.ply == 4)
        model = window.controller.players.model(window.session.computers["red"].model)
        assert (model.checksum() == first.checksum()) != gone
        window.press("ctrl+r", "return")
    (record,) = read_pdn(own_games_path())
    assert (path.stem in record.tags["White"]) != gone
    assert (path.stem in record.comment(3)) == gone


def test_a_game_stored_with_only_its_models_name_goes_on_against_that_model(data_dir):
    train(5).save(data_dir / "models" / "mine.npz")
    tags = '[Event "Casual game"][White "Level 3, Casual (mine)"][WhiteLevel "3"]'
    unfinished_path().write_text(f"{tags} 11-15 *")
    with PlayDriver() as window:
        window.choose("Games", "Unfinished games…")
        open_game(window, "")
        window.wait_for_turn()
        assert (window.session.ply, window.session.computers["red"].model) == (2, "mine")


def test_a_long_files_first_games_are_listed_and_can_be_saved_while_the_rest_is_read(tmp_path):
    path, go_on = tmp_path / "long.pdn", threading.Event()
    path.write_text("".join(f'[Event "No. {n}"]\n1. 11-15 23-19 *\n\n' for n in range(1200)))

    def slowly(path):
        for record in iter_pdn(path):
            assert record.number < 1100 or go_on.wait(60)
            yield record

    with mock.patch.object(game_files, "iter_pdn", slowly), PlayDriver() as window:
        window.drop(path)
        window.wait_until(lambda: window.shows("1,000 so far"))
        window.press("down", "return", "c")
        window.type("Early")
        window.press("return", "ctrl+s")
        window.wait_until(lambda: "Saved as game 2" in window.toast)
        go_on.set()
        window.settle()
        window.screen.games.show_list()
        assert window.shows("1,200 of 1,200 games")
        window.press("return")
        assert window.session.record.root.comment == "Early"
