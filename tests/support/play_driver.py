"""The window's driver, with what the Play screen adds: squares, moves and turns."""

from unittest import mock

import pytest
from window_driver import Driver

from checkers.app.play import adviser, controller, table_building, thinking
from checkers.app.window import animation
from learner.coach import review


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """Tests need not wait for what is slow only so that a person can follow it."""
    monkeypatch.setattr(thinking, "REPLY_SECONDS", 0)
    monkeypatch.setattr(controller, "HINT_SECONDS", 0.02)
    monkeypatch.setattr(adviser, "ANALYSIS_SECONDS", 0.05)
    monkeypatch.setattr(animation, "STEP_SECONDS", 0.001)
    monkeypatch.setattr(animation, "JUMP_SECONDS", 0.001)
    monkeypatch.setattr(review, "GLANCE", 2000)
    # A random click must not build tables, which would change what other tests find.
    monkeypatch.setattr(table_building, "build_tables", mock.Mock(side_effect=InterruptedError))


class PlayDriver(Driver):
    def __init__(self, size=(800, 600), **options):
        super().__init__("play", size, **options)
        self.controller = self.screen.controller
        self.wait_until(lambda: self.controller.players.are_ready or self.toast, seconds=180)

    @property
    def session(self):
        return self.controller.session

    @property
    def moves(self):
        return [str(move) for move in self.session.moves]

    @property
    def shown(self):
        return " ".join(map(str, self.session.game.moves))

    def at(self, square):
        return self.screen.board_view.board.square_rect(square).center

    def click_squares(self, *squares):
        for square in squares:
            self.click(self.at(square))

    def type_moves(self, *moves):
        for move in moves:
            self.press(*move, "space")

    def wait_for_turn(self):
        self.wait_until(lambda: not self.controller.thinking)

    def new_game(self, *choices):
        self.press("n")
        for choice in choices:
            self.click(choice)
        self.click("Start")

    def set_up(self, fen):
        """Study a position, with both sides free."""
        self.press("e")
        self.click("FEN")
        self.press("ctrl+a")
        self.type(fen)
        self.click("Use position")
