"""The window's frame: the loop that takes input, delivers results and draws the screen in front."""

import gc
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import pygame
from pygame import Event, Rect

from checkers.app.jobs import Job, Worker
from checkers.app.text import describe
from checkers.app.window import chrome, screens
from checkers.app.window.board import board_and_side, draw_board
from checkers.app.window.display import close_window, open_window
from checkers.app.window.memory import give_back_large_blocks
from checkers.app.window.rules_dialog import RulesDialog
from checkers.app.window.screen import Screen
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import inset, rows
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.ui import Ui
from checkers.fen import START_FEN, parse_fen

FRAMES_A_SECOND = 60
# Python's usual 5 ms would let a busy job hold up a frame each time that pygame lets go of the GIL.
THREAD_TURN_SECONDS = 0.0005
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
KEY_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT)
WINDOW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED)
TAB_KEYS = {f"ctrl+{number}": name for number, name in enumerate(screens.SCREENS, 1)}


class App:
    def __init__(self, screen: str = "play", options: dict[str, Any] | None = None) -> None:
        gc.collect()  # what an earlier window has left
        give_back_large_blocks()
        self.window = open_window()
        self.ui = Ui(self.window.get_surface())
        self.worker = Worker(self.report)
        self.running = True
        self.tab = screen
        self.screens: dict[str, Screen] = {}
        self._waiting = "Getting ready…"
        self._first: tuple[str, dict[str, Any]] | None = screen, options or {}
        self._loaded: set[str] = set()
        self.draw()
        self._load(screen)

    def screen(self, name: str) -> Screen:
        """A screen by its name, made if this is its first use."""
        if name not in self.screens:
            self.screens[name] = _screen_class(name)(self)
        return self.screens[name]

    @property
    def ready(self) -> bool:
        return self.tab in self.screens

    def show(self, name: str, **options: Any) -> None:
        """Bring a screen to the front, and pass the options to its `open` once it is loaded."""
        self.tab = name
        self.ui.focus = None
        self.ui.redraw()
        if name in self.screens or name in self._loaded:
            self.screen(name).open(**options)
        else:
            self._load(name, lambda: self.screen(name).open(**options))

    def report(self, error: Exception) -> None:
        self.ui.toast(describe(error), error=True)

    def run(self) -> None:
        sys.setswitchinterval(THREAD_TURN_SECONDS)
        clock = pygame.Clock()
        try:
            while self.running:
                self.step()
                clock.tick(FRAMES_A_SECOND)
        finally:
            self.close()

    def step(self) -> None:
        """One turn of the loop."""
        for event in pygame.event.get():
            try:
                self._handle(event)
            except (ValueError, OSError) as error:
                self.report(error)
        with self.worker.holding_back():
            if self.worker.deliver():
                self.ui.redraw()
            if self._first and self._first[0] in self._loaded:
                (name, options), self._first = self._first, None
                self.screen(name).open(**options)  # its errors go back to the command
            if self.tab in self.screens:
                self.screens[self.tab].update()
            if self.ui.stale and self.running:
                self.draw()

    def draw(self) -> None:
        ui, surface = self.ui, self.window.get_surface()
        theme.fit_to(surface.size)
        ui.begin_frame(surface)
        surface.fill(theme.BACKGROUND)
        whole = surface.get_rect().union(Rect((0, 0), theme.LEAST_WINDOW))
        bar, body = rows(whole, chrome.BAR_HEIGHT, 1.0, gap=0)
        if self.tab in self.screens:
            self.screens[self.tab].draw(ui, inset(body, 12))
        else:
            self._draw_waiting(inset(body, 12))
        chrome.draw_tabs(ui, bar, self.tab, self.show, self._list_shortcuts)
        for overlay in list(ui.overlays):
            ui.begin_layer(on_top=overlay is ui.overlays[-1])
            overlay.show(ui)
        ui.draw_focus_ring()
        chrome.draw_toast(ui)
        chrome.draw_tip(ui)
        self.window.flip()

    def close(self) -> None:
        try:
            for screen in self.screens.values():
                screen.close()
        finally:
            self.worker.close()
            close_window(self.window)

    def _draw_waiting(self, rect: Rect) -> None:
        if self.tab == "play":
            board, rect = board_and_side(rect)
            draw_board(self.ui.surface, board, parse_fen(START_FEN))
        middle = inset(rows(rect, 0.9, 1.0)[1], 20, 0)
        draw_paragraph(self.ui.surface, self._waiting, middle, colour=theme.MUTED, align="center")

    def _load(self, name: str, then: Callable[[], object] = lambda: None) -> None:
        """Import a screen and load its compiled code, behind the window."""

        def load(_: Job) -> None:
            from checkers.app.play.preferences import wants_tournament_colours
            from checkers.pdn import parse_pdn

            theme.look.tournament = wants_tournament_colours()
            parse_pdn("11-15")[0].game.push("23-19")  # loads the rules, which frames call
            _screen_class(name)

        def done(_: None) -> None:
            self._loaded.add(name)
            then()

        self.worker.start(load, done, self._fail)

    def _fail(self, error: Exception) -> None:
        self._waiting = f"The engine could not be loaded.\n{describe(error)}"

    def _list_shortcuts(self) -> None:
        screen = self.screens.get(self.tab)
        self.ui.open(chrome.ShortcutsDialog(screen.shortcuts if screen else ()))

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type == pygame.WINDOWLEAVE:
            self.ui.lose_pointer()
        elif event.type in WINDOW_EVENTS:
            self.ui.redraw()
        elif event.type == pygame.DROPFILE and self.tab in self.screens:
            self.ui.overlays.clear()
            self.ui.redraw()
            self.screens[self.tab].on_drop(Path(event.file))
        elif event.type in MOUSE_EVENTS + KEY_EVENTS:
            if self.ui.stale and event.type != pygame.MOUSEMOTION and not self.ui.is_typing(event):
                self.draw()  # input must meet the controls as the last input left them
            self.ui.redraw()
            if event.type in MOUSE_EVENTS:
                self.ui.handle_mouse(self._in_pixels(event))
            elif key := self.ui.handle_key(event):
                self._on_key(key)

    def _in_pixels(self, event: Event) -> Event:
        """On a dense screen the mouse is measured in points, each of several pixels."""
        if event.type != pygame.MOUSEWHEEL:
            density = self.window.get_surface().width / self.window.size[0]
            event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
        return event

    def _on_key(self, key: str) -> None:
        if key in TAB_KEYS:
            self.show(TAB_KEYS[key])
        elif key == "f1":
            self._list_shortcuts()
        elif key == "f2":
            self.ui.open(RulesDialog())
        elif key == "ctrl+q":
            self.running = False
        elif self.tab in self.screens:
            self.screens[self.tab].on_key(key)


@cache
def _screen_class(name: str) -> type[Screen]:
    module = import_module(f"{screens.__name__}.{name}.screen")
    gc.freeze()  # or each full collection would walk through all of Numba, and drop frames
    return cast("type[Screen]", getattr(module, f"{name.title()}Screen"))
