"""The window's frame: the loop that takes input, delivers results and draws the screen in front."""

import gc
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import pygame
from pygame import Event, Rect

from checkers.app.jobs import Job, Worker
from checkers.app.text import describe
from checkers.app.warm_up import filling_cache, load_rules
from checkers.app.window import chrome, screens
from checkers.app.window.display import close_window, open_window
from checkers.app.window.rules_dialog import RulesDialog
from checkers.app.window.screen import Screen
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import inset, rows
from checkers.app.window.toolkit.text import draw_paragraph
from checkers.app.window.toolkit.ui import Ui

FRAMES_A_SECOND = 60
# Python's usual 5 ms would let a busy job hold up a frame each time that pygame lets go of the GIL.
THREAD_TURN_SECONDS = 0.0005
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
KEY_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT)
WINDOW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED)
TAB_KEYS = {f"ctrl+{number}": name for number, name in enumerate(screens.SCREENS, 1)}


class App:
    def __init__(self, screen: str = "play", options: dict[str, Any] | None = None) -> None:
        self.window = open_window()
        self.ui = Ui(self.window.get_surface())
        self.worker = Worker(self.report)
        self.running = True
        self.tab = screen
        self.screens: dict[str, Screen] = {}
        self.ready = False
        self._waiting = "Getting ready…"
        self._first = (screen, options or {})
        self.draw()
        self._loaded = False
        self.worker.start(self._load, lambda _: setattr(self, "_loaded", True), self._fail)

    def screen(self, name: str) -> Screen:
        """A screen by its name, made if this is its first use."""
        if name not in self.screens:
            self.screens[name] = _screen_class(name)(self)
        return self.screens[name]

    def show(self, name: str, **options: Any) -> Screen:
        """Bring a screen to the front, and pass the options to its `open`."""
        screen = self.screen(name)
        self.tab = name
        self.ui.focus = None
        self.ui.redraw()
        screen.open(**options)
        return screen

    def report(self, error: Exception) -> None:
        self.ui.toast(describe(error), error=True)

    def run(self) -> None:
        sys.setswitchinterval(THREAD_TURN_SECONDS)
        clock = pygame.Clock()
        try:
            with filling_cache():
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
        if self.worker.deliver():
            self.ui.redraw()
        if self._loaded and not self.ready:
            self._begin()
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
            middle = inset(rows(body, 0.8, 1.0)[1], 100, 0)
            draw_paragraph(surface, self._waiting, middle, colour=theme.MUTED, align="center")
        chrome.draw_tabs(ui, bar, self.tab, self._choose_tab, self._list_shortcuts)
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
            gc.unfreeze()  # or a program that opens another window would keep all of this one

    def _load(self, _: Job) -> None:
        from checkers.app.play.preferences import wants_tournament_colours

        theme.look.tournament = wants_tournament_colours()
        load_rules()
        _screen_class(self._first[0])
        gc.freeze()  # or each full collection would walk through all of Numba, and drop frames

    def _begin(self) -> None:
        """Show the first screen. Its options came from a command, so its errors go back there."""
        self.ready = True
        chosen, (first, options) = self.tab, self._first
        self.show(first, **options)
        if chosen != first:
            self.show(chosen)

    def _fail(self, error: Exception) -> None:
        self._waiting = f"The engine could not be loaded.\n{describe(error)}"

    def _choose_tab(self, name: str) -> None:
        if self.ready:
            self.show(name)
        else:
            self.tab = name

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
            self._choose_tab(TAB_KEYS[key])
        elif key == "f1":
            self._list_shortcuts()
        elif key == "f2":
            self.ui.open(RulesDialog())
        elif key == "ctrl+q":
            self.running = False
        elif self.tab in self.screens:
            self.screens[self.tab].on_key(key)


def _screen_class(name: str) -> type[Screen]:
    module = import_module(f"{screens.__name__}.{name}.screen")
    return cast("type[Screen]", getattr(module, f"{name.title()}Screen"))
