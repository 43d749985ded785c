"""The study board: variations, notes, lines to try, the explorer and diagrams."""

import json
from unittest import mock

import pygame
import pytest
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers import read_pdn
from checkers.app.play.archive import unfinished_path
from checkers.files import own_games_path
from checkers.pdn import format_pdn

NESTED = "1. 11-15 23-19 (1... 22-18 2. 15x22 25x18 (2... 26x17 {Rarer})) 2. 8-11 *"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.pdn").write_text(f'[Result "1-0"]\n{NESTED}')
    return tmp_path / "game.pdn"


@pytest.fixture
def window(path):
    with PlayDriver(pdn=path) as driver:
        driver.settle()
        yield driver


def body(record):
    return " ".join(format_pdn(record).partition("\n\n")[2].split())


def test_every_move_of_a_tree_is_reached_by_mouse_and_by_keys(window):
    window.click_text("2… 26x17")
    assert window.shown == "11-15 22-18 15x22 26x17"
    assert window.shows("Rarer")
    for keys, shown in [
        ("up", "11-15 22-18 15x22 25x18"),
        ("b", "11-15"),
        ("right down end", "11-15 22-18 15x22 25x18"),
        ("home end", "11-15 23-19 8-11"),
    ]:
        window.press(*keys.split())
        assert window.shown == shown


def test_promoting_and_deleting_can_be_undone(window):
    window.click_text("2… 26x17")
    window.press("ctrl+up")
    assert "26x17 {Rarer} (2... 25x18)" in body(window.session.record)
    window.press("delete")
    assert body(window.session.record) == "1. 11-15 23-19 2. 8-11 *"
    window.press("shift+delete")
    assert "are kept" in window.toast
    window.press("ctrl+z", "ctrl+z")
    assert (body(window.session.record), window.shown[-5:]) == (NESTED, "26x17")
    window.press("ctrl+y", "ctrl+y")
    assert body(window.session.record) == "1. 11-15 23-19 2. 8-11 *"


def test_marks_drawings_and_lines_of_comment_are_saved(window, path):
    window.press("right", "!", "?", "c")
    window.type("One <b>&amp;")
    window.press("shift+return")
    window.type("Two")
    window.press("return")
    for start, end in (23, 19), (9, 9), (4, 4), (4, 4):
        window.drag(window.at(start), window.at(end), pygame.BUTTON_RIGHT)
    window.click_text("23-19", pygame.BUTTON_RIGHT)
    window.click_text("Mistake ?")
    window.press("ctrl+s")
    window.settle()
    (record,) = read_pdn(path)
    node = record.root.children[0]
    assert (node.marks, node.comment, node.children[0].marks) == ("!?", "One <b>&amp;\nTwo", "?")
    assert [each.squares for each in node.drawings] == [(9,), (23, 19)]


def test_a_finished_game_stays_finished_and_keeps_what_is_tried_in_it():
    with PlayDriver() as window:
        window.type_moves("11-15")
        window.wait_for_turn()
        played = window.moves
        window.press("ctrl+r", "return")
        window.type_moves(further := str(window.session.game.legal_moves()[0]))
        window.press("home")
        window.type_moves("9-13", "22-18")
    with PlayDriver() as window:
        assert (window.moves, window.shown) == (played, "9-13 22-18")
        window.type_moves("6-9")
        window.new_game()
    (record,) = read_pdn(own_games_path())
    assert ([*map(str, record.game.moves)], record.result) == (played, "0-1")
    assert "(1. 9-13 22-18 2. 6-9)" in body(record)
    assert f"(1... {played[1]} 2. {further})" in body(record)
    assert not unfinished_path().exists()


def test_notes_on_one_of_my_games_replace_it_however_often_it_is_opened(data_dir):
    data_dir.mkdir()
    own_games_path().write_text('[WhiteLevel "4"] 11-15 1-0\n\n[BlackLevel "4"] 9-13 1-0\n')
    with PlayDriver() as window:
        window.press("g")
        window.settle()
        assert [each for each in window.texts() if each in ("Won", "Lost")] == ["Lost", "Won"]
        for _ in range(2):
            window.press("return", "right", "!")
            window.settle()
            window.press("l")
    assert [body(each) for each in read_pdn(own_games_path())] == ["1. 11-15 *", "1. 9-13!! *"]


def test_a_line_of_the_analysis_is_stepped_through_and_goes_unless_it_is_kept(window):
    window.press("end", "a")
    for keeps in False, True:
        window.settle()
        line = [*map(str, window.controller.adviser.analysis.line)]
        window.click_text(line[0])
        window.press("right", "right")
        assert window.shown.split()[3:] == line[:3]
        window.press(*["k"] * keeps, "home", "end")
        assert (body(window.session.record) != NESTED) == keeps == window.session.unsaved
    assert window.moves == ["11-15", "23-19", "8-11"]
    assert f"(2. 8-11 {line[0]} 3. {line[1]}" in body(window.session.record)


def test_a_line_that_is_tried_in_a_live_game_is_not_played():
    with PlayDriver() as window:
        window.new_game("Two people")
        window.controller.try_line([window.session.game.parse_move("9-13")])
    with PlayDriver() as window:
        assert (body(window.session.record), window.shown) == ("*", "")


def test_the_reviews_better_line_is_tried_and_its_marks_are_copied(window, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "put_text", copy := mock.Mock())
    window.set_up("B:WK23:BK1,K14")
    window.type_moves("14-18", "23x14")
    window.press("r")
    window.settle()
    better = str(window.controller.adviser.verdicts[0].best)
    window.click_text(better)
    assert (window.shown, window.moves) == (better, ["14-18", "23x14"])
    window.click("Keep marks")
    window.press("ctrl+c")
    assert (
        f"14-18?? {{It loses a king, and turns a won ending into a draw.}} (1. {better}"
        in " ".join(copy.call_args.args[0].split())
    )


def test_a_file_is_shown_with_its_own_names_for_the_sides(path):
    path.write_text('[Black "Red"][White "White"] 11-15 *\n\n' * 2)
    with PlayDriver(pdn=path) as window:
        window.settle()
        texts = window.texts()
        assert texts[texts.index("No.") :][1:3] == ["Red", "White"]
        window.press("return")
        assert window.shows("Red to move") and not window.shows("Black")


def test_the_explorer_remembers_its_files_and_follows_new_games(path):
    path.write_text(
        '[Black "First"] 11-15 23-19 8-11 22-17 4-8 1-0\n\n'
        '[Black "Second"] 11-15 22-17 8-11 23-19 9-13 0-1'
    )
    with PlayDriver() as window:
        window.new_game("Two people")
        window.press("t")
        window.click("Collections")
        window.click("Add a file…")
        window.type(str(path))
        window.press("return")
        window.wait_until(lambda: window.shows("2 games"))
    with PlayDriver() as window:
        window.type_moves("11-15", "23-19", "8-11", "22-17")
        window.wait_until(lambda: window.shows("ballot 126: 2 games"))
        assert {"4-8", "9-13"} <= set(window.texts())
        window.press("ctrl+r", "return")
        window.wait_until(lambda: window.shows("3 games"))
        window.click_text("Second")
        assert (window.shown, window.moves[-1]) == ("11-15 22-17 8-11 23-19", "9-13")
        path.unlink()
        window.wait_until(lambda: window.shows(f"{path.name}: "))
        window.click("Collections")
        window.click("Remove")
        assert window.controller.settings.collections == []


def test_a_diagram_is_saved_with_its_arrows(window, tmp_path):
    window.drag(window.at(11), window.at(15), pygame.BUTTON_RIGHT)
    window.choose("Games", "Diagram…")
    window.click_text("Save as SVG…")
    window.press("return")
    window.settle()
    assert 'fill="#28dc8c"' in (tmp_path / "diagram.svg").read_text()


def test_a_variation_that_the_first_format_kept_beside_the_game_joins_it(data_dir):
    fields = {"version": 1, "pdn": '[Result "1-0"]\n1. 11-15 23-19 *', "ply": 2, "computers": {}}
    fields |= {"variation": ["11-15", "22-18", "15x22"], "study": True, "bottom": "black"}
    fields |= {"unsaved": True, "path": "", "number": 0, "source": ""}
    (data_dir / "in-progress").mkdir(parents=True)
    (data_dir / "in-progress" / "1.json").write_text(json.dumps(fields))
    with PlayDriver() as window:
        assert window.shown == "11-15 22-18"
        assert body(window.session.record) == "1. 11-15 23-19 (1... 22-18 2. 15x22) *"


def test_with_no_collection_the_explorer_has_the_book():
    with PlayDriver() as window:
        window.new_game("Two people")
        window.press("t")
        window.wait_until(lambda: window.shows("taught itself this book"))
        window.click_text("9-14")
        assert window.shown == "9-14" and "22-18" in window.texts()
