"""The window's frame and toolkit."""

import os
import random
import subprocess
import sys
import time

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import ROOT
from play_driver import PlayDriver, no_pauses  # noqa: F401

from checkers.app.window import run
from checkers.app.window.display import first_size
from checkers.app.window.toolkit import text
from learner.settings import SOURCES

KEYS = [
    *"abcdefghklmnopqrstvwx0123456789-!?",
    *[
        "left",
        "right",
        "up",
        "down",
        "home",
        "end",
        "tab",
        "space",
        "backspace",
        "delete",
        "ctrl+up",
        "shift+delete",
        "f1",
        "page down",
    ],
    *["return", "escape"] * 5,
    *["ctrl+1", "ctrl+5"],
    *[f"ctrl+{letter}" for letter in "acnorsvxyz"],
]
TEXTS = ["11", "é", "<b>", "B:W18:B14", "\u0301", "a b", "\U0001f600", "\t"]


def monkey(window, seed, steps, files):
    """Do at random whatever a person could do on the Play screen."""
    dice = random.Random(seed)
    for _ in range(steps):
        width, height = window.app.window.size
        anywhere = dice.randrange(width), dice.randrange(height)
        control = dice.choice(window.ui.regions).rect.center
        roll = dice.random()
        if window.app.tab not in ("play", "practice"):
            window.ui.overlays.clear()
            window.show("play")
        elif roll < 0.25 and window.screen._tabletop.persons_turn and not window.ui.overlays:
            window.click_squares(
                *dice.choice(window.screen._tabletop.entry.game.legal_moves()).path
            )
        elif roll < 0.5:
            if control[1] > 50 and not _would_leave_the_folder(window):
                window.click(control)
        elif roll < 0.6 and not _would_leave_the_folder(window):
            start = anywhere[0], max(anywhere[1], 90)
            window.drag(start, dice.choice([start, control]))
        elif roll < 0.64:
            window.scroll(anywhere, dice.choice([-3, -1, 1]))
        elif roll < 0.66:
            window.click(anywhere, pygame.BUTTON_RIGHT)
        elif roll < 0.70:
            window.type(dice.choice(TEXTS))
        elif roll < 0.71:
            window.resize((dice.randint(800, 1000), dice.randint(600, 700)))
        elif roll < 0.72:
            window.drop(dice.choice(files))
        else:
            window.press("escape" if _would_leave_the_folder(window) else dice.choice(KEYS))


def _would_leave_the_folder(window):
    """A random hand in a file dialog could write anywhere."""
    return any(hasattr(overlay, "folder") for overlay in window.ui.overlays)


@pytest.mark.parametrize("seed", range(2))
def test_random_clicks_and_keys_never_crash_it(seed, tmp_path):
    games = tmp_path / "games.pdn"
    games.write_text(
        '11-15 (9-13 {Odd}) 23-19 1-0\n\n[FEN "W:W18:B14"]\n*\n\n[GameType "20"] 32-28 *'
    )
    with PlayDriver() as window:
        errors = []
        window.ui.toast = lambda message, error=False: errors.append(message)
        monkey(window, seed, 300, [games, tmp_path, tmp_path / "missing.npz"])
        assert [each for each in errors if "Something went wrong" in each] == []


def test_an_idle_window_draws_nothing(monkeypatch):
    with PlayDriver() as window:
        window.settle()
        monkeypatch.setattr(window.app, "draw", lambda: pytest.fail("it drew a frame"))
        for _ in range(5):
            window.app.step()


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (2560, 1440), (800, 1200)])
def test_no_control_is_cut_short_or_covers_another(size):
    with PlayDriver(size=size) as window:
        for keys in ([], ["n"], ["escape", "o"], ["escape", "e"]):
            window.press(*keys)
            controls = [each for each in window.ui.regions if each.label]
            rects = [each.rect for each in controls]
            assert all(window.ui.surface.get_rect().contains(rect) for rect in rects)
            assert all(len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_any_text_can_be_drawn_and_wraps_within_its_width():
    with PlayDriver() as window:

        @given(st.text(max_size=120), st.integers(40, 300))
        def check(words, width):
            lines = text.wrap(words, width)
            assert all(text.text_width(line) <= width for line in lines if len(line) > 1)
            assert "".join("".join(lines).split()) == "".join(text.printable(words).split())
            assert text.draw_text(window.ui.surface, words, pygame.Rect(0, 0, width, 9)).w <= width

        check()


def test_the_first_frame_does_not_import_numba():
    script = "import sys, checkers.app.window.frame; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_points_to_the_commands_that_need_none():
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    ended = subprocess.run(
        [sys.executable, "main.py"], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert ended.returncode != 0
    assert "no display" in ended.stderr and "--help" in ended.stderr
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"fen": "B:W33:B1"}, "33"), ({"pdn": "absent.pdn"}, "absent"), ({"model": "none"}, "none")],
)
def test_a_wrong_option_goes_back_to_the_command(options, cause):
    with pytest.raises((ValueError, OSError), match=cause):
        run(**options)


@pytest.mark.parametrize("desktop", [(800, 600), (1366, 768), (1080, 1920), (3840, 2160)])
def test_the_window_opens_no_larger_than_the_screen(desktop):
    width, height = first_size(desktop)
    assert 800 <= width <= desktop[0]
    assert 600 <= height <= desktop[1]


def test_a_drag_in_a_text_field_selects_from_the_press_to_the_pointer():
    with PlayDriver() as window:
        window.press("c")
        window.type("Keep this, and lose all the rest")
        field = window.find("Comment").move_to(height=24)
        window.drag((field.left + text.text_width("Keep this") + 5, field.centery), field.midright)
        window.press("backspace", "return")
        assert window.session.record.comment(0) == "Keep this"


def test_the_old_pygame_is_named_with_the_commands_that_mend_it(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(ValueError, match=r"pip uninstall -y pygame pygame-ce\n.*install pygame-ce"):
        run()


@pytest.mark.parametrize(
    ("size", "tournament"),
    [((800, 600), False), ((800, 600), True), ((1280, 800), True), ((2560, 1440), False)],
)
def test_no_label_of_the_programs_own_is_cut_short(size, tournament):
    def look(*keys):
        window.press(*keys)
        window.settle()
        time.sleep(0.1 * (window.app.tab == "train"))
        window.app.step()
        cut.update(window.cut_short())

    cut = set()
    with PlayDriver(size=size) as window:
        window.controller.configure(tournament=tournament)
        for keys in (
            "a",
            "r",
            "t",
            "f1",
            "escape n",
            "escape o",
            "escape e",
            "escape c",
            "escape ctrl+5",
            "f1",
            "escape ctrl+2",
        ):
            look(*keys.split())
        for key in ("m", "m", "u", "g", "u", "f1", "escape"):
            look(key)
        for source in SOURCES:
            window.screen.controller.change(source=source, feedback="direct")
            look()
        for model in ("six", "patterns"):
            window.show("weights", model=model)
            for key in ("escape", *"12345", "f1"):
                look(key)
            look("escape")
    assert [words for words in cut if not words[0].isdigit()] == []  # a line of moves may be
