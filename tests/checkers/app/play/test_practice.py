"""The Practice screen, hints in steps, the rules, and the suggested level."""

import shutil
from datetime import date

import pytest
from paths import FIXTURES
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers import Game
from checkers.app.play.archive import unfinished_path
from checkers.app.practice import progress
from checkers.app.window.rules_dialog import RULES
from checkers.files import own_games_path
from learner.coach.puzzles import shipped_puzzles

PROBLEMS = """\
[Event "A shot"] [Black "Red"] [White "White"] [FEN "B:W13,19,21,23,26:B1,6,12,14,16"]
1. 14-18 {The secret} 23x14 2. 16x30 1-0

[Event "Red starts"] [FEN "B:WK18:BK1"] 0-1
"""


class Practice(PlayDriver):
    @property
    def attempt(self):
        return self.app.screen("practice").attempt

    def wait_for_turn(self):
        self.wait_until(lambda: self.attempt.task and self.attempt.state != "waiting")

    def answer(self, *moves):
        for move in moves:
            self.wait_for_turn()
            self.type_moves(str(move))
        self.wait_for_turn()


@pytest.fixture(autouse=True)
def quick_lines(monkeypatch):
    monkeypatch.setattr("checkers.app.practice.attempt.STEP_SECONDS", 0)


def test_a_problem_hides_its_solution_refutes_a_wrong_move_and_is_remembered(tmp_path):
    (path := tmp_path / "problems.pdn").write_text(PROBLEMS)
    with Practice(pdn=path) as window:
        window.settle()
        assert not window.shows("14-18")
        window.press("return")
        window.wait_for_turn()
        assert window.shows("Red to win") and not window.shows("14-18")
        window.answer("6-9")
        assert window.shows("Not 6-9") and not window.shows("14-18")
        window.wait_until(lambda: window.attempt.session.ply > 1)
        window.click("Try again")
        window.answer("14-18", "16x30")
        assert window.shows("Solved")
        window.click("Study it")
        assert window.shows("The secret")
    with Practice(pdn=path) as window:
        window.settle()
        assert window.texts().count("solved") == 1
        window.press("down", "return")
        window.wait_for_turn()
        assert (window.attempt.task.solver, window.attempt.session.ply) == ("red", 1)
    assert not unfinished_path().exists()


def test_puzzles_grow_harder_with_success_and_a_hint_counts_against_it():
    with Practice() as window:
        window.press("ctrl+5")
        grades = []
        for _ in range(12):
            window.wait_for_turn()
            grades.append(int(window.attempt.task.title[-1]))
            window.answer(*window.attempt.task.line[::2])
            window.press("return")
        assert grades[0] <= 2 < grades[-1]
        window.wait_for_turn()
        move = window.attempt.task.line[0]
        window.press("h")
        window.wait_until(lambda: window.shows("Hint:"))
        assert not window.shows(str(move))
        window.press("h", "h")
        assert window.shows(f"Hint: {move}")
    with Practice() as window:
        window.press("ctrl+5")
        assert window.shows("12 of 13")


def test_a_mistake_that_is_failed_comes_back_on_later_days(monkeypatch):
    today = date.today().toordinal()
    with Practice() as window:
        window.set_up("B:WK23:BK1,K14")
        window.type_moves("14-18", "23x14")
        window.press("r")
        window.settle()
        assert window.shows("Black: 1 blunder Red: no mistakes")
        window.click("Retry")
        window.answer("14-18")
        assert window.shows("It loses a king")
        window.answer("1-6")
        assert window.shows("Solved")
        window.click("Next")
        assert window.shows("No mistakes are due")
    for day, is_due in (0, False), (1, True), (3, False), (4, True), (11, True), (99, False):
        monkeypatch.setattr(progress, "_today", lambda day=day: today + day)
        with Practice() as window:
            window.press("ctrl+5")
            window.click("Mistakes (1)" if is_due else "Mistakes")
            if is_due:
                window.answer("14-10")
                assert window.shows("Solved")


def test_a_drill_says_at_once_when_the_result_slips_and_has_two_sides():
    with Practice() as window:
        window.press("ctrl+5")
        window.click("Endings")
        window.click_text("Second Position")
        window.wait_until(lambda: window.shows("six-piece tables"))
        window.click_text("Payne's Draw")
        window.answer("27-32")
        assert window.shows("turns a drawn ending into a loss")
        window.click("Play Black")
        window.wait_for_turn()
        assert [str(move) for move in window.attempt.session.moves] == ["27-23"]


def test_progress_of_the_first_format_opens_and_a_damaged_file_is_kept(data_dir):
    data_dir.mkdir()
    shutil.copy(FIXTURES / "practice-v1.json", progress.progress_path())
    (stored := progress.Progress()).load()
    assert (len(stored.puzzles), len(stored.solved), len(stored.due())) == (2, 1, 1)
    progress.progress_path().write_text(text := '{"version": 1, "mistakes": [1]}')
    with Practice() as window:
        window.press("ctrl+5")
        assert "practice.json" in window.toast
    assert text in [path.read_text() for path in data_dir.glob("practice.json*")]


def test_a_failed_puzzle_waits_until_the_new_ones_run_out():
    first, second = [each for each in shipped_puzzles() if each.grade == 1][:2]
    (record := progress.Progress()).apply({"puzzles": {first.fen: False}})
    assert record.next_puzzle([first, second]) == second


def test_the_rules_show_only_legal_moves():
    for _, fen, paths, _ in RULES:
        game = Game(fen)
        for path in paths:
            game.push("-".join(map(str, path)))
    assert game.outcome().reason == "blocked"
    with PlayDriver() as window:
        window.click("Rules")
        assert window.shows("You must capture") and not window.cut_short()


@pytest.mark.parametrize(("result", "advice"), [("1-0", "4, Club"), ("0-1", "2, Novice")])
def test_another_level_is_suggested_from_the_results(data_dir, result, advice):
    data_dir.mkdir()
    own_games_path().write_text(f'[WhiteLevel "3"] 11-15 {result}\n' * 3)
    with PlayDriver() as window:
        window.press("n")
        window.settle()
        window.click(f"Your last games suggest level {advice}")
        window.click("Start")
        assert window.session.computers["red"].level == int(advice[0])
