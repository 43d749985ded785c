"""Drives the real window with real pygame events.

with Driver("lab") as window:
    window.click("Reset")
    window.press("ctrl+2")
    window.wait_until(lambda: window.shows("Games"))
"""

import time
from unittest import mock

import pygame

from checkers.app.window.frame import App
from checkers.app.window.toolkit import text

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


class Spot(pygame.Surface):
    """A text's image that tells where it is put."""

    def __init__(self, image, places):
        super().__init__(image.size)
        self._places = places

    def get_rect(self, **anchor):
        self._places.append(rect := super().get_rect(**anchor))
        return rect


class Driver:
    def __init__(self, screen="play", size=(1280, 800), **options):
        self.app = App(screen, options)
        self.ui = self.app.ui
        self.resize(size)
        self.wait_until(lambda: self.app.ready, seconds=180)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def screen(self):
        return self.app.screen(self.app.tab)

    @property
    def toast(self):
        return self.ui.notice.text if self.ui.notice else ""

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.app.step()
        self.wait_until(lambda: self.app.ready or kind == pygame.WINDOWSIZECHANGED)

    def show(self, screen, **options):
        self.app.show(screen, **options)
        self.wait_until(lambda: self.app.ready)

    def resize(self, size):
        self.app.window.size = size
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def find(self, label):
        """The place of the enabled control with this label."""
        found = [region.rect for region in self.ui.regions if region.label == label]
        assert found, f"no {label!r} among {[r.label for r in self.ui.regions if r.label]}"
        return found[0]

    def move(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=tuple(pixel), rel=(0, 0), buttons=(0, 0, 0))

    def click(self, target, button=pygame.BUTTON_LEFT):
        """Click a control by its label, or a pixel."""
        pixel = self.find(target).center if isinstance(target, str) else tuple(target)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def click_text(self, words, button=pygame.BUTTON_LEFT):
        """Click where a fresh frame first draws these words."""
        places = []

        def spy(text, *details):
            image = render(text, *details)
            return Spot(image, places) if text == words else image

        render = text._render
        with mock.patch.object(text, "_render", spy):
            self.app.draw()
        self.click(places[0].center, button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.post(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=button)
        self.move(end)
        self.post(pygame.MOUSEBUTTONUP, pos=tuple(end), button=button)

    def scroll(self, pixel, notches):
        self.move(pixel)
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)

    def choose(self, label, item):
        """Open the dropdown or menu that shows `label`, and pick an item with the keys."""
        self.click(label)
        menu = self.ui.overlays[-1]
        wanted = [name for name, _ in menu.items].index(item)
        while menu.selected != wanted:
            self.press("down" if menu.selected is None or menu.selected < wanted else "up")
        self.press("return")

    def press(self, *keys):
        """Press keys named as in "ctrl+z"."""
        for key in keys:
            *held, name = key.split("+")
            mod = sum(MODIFIERS[each] for each in held)
            code = pygame.key.key_code(name)
            self.post(pygame.KEYDOWN, key=code, mod=mod, scancode=0, unicode=name * (name in "!?"))

    def type(self, words):
        """Type into the text field that has the focus."""
        self.post(pygame.TEXTINPUT, text=words)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain; the toast says {self.toast!r}"
            time.sleep(0.003)
            self.app.step()

    def settle(self):
        """Wait until no background job is left."""
        self.wait_until(lambda: not self.app.worker.busy)

    def texts(self):
        """Every line of text in a fresh frame."""
        with mock.patch.object(text, "_render", wraps=text._render) as render:
            self.app.draw()
        return [call.args[0] for call in render.call_args_list]

    def cut_short(self):
        """The texts of a fresh frame that do not fit their place."""
        with mock.patch.object(text, "_render", wraps=text._render) as render:
            self.app.draw()
        return {
            words
            for words, pixels, bold, _, width in (call.args for call in render.call_args_list)
            if (width is not None and text._font(pixels, bold).size(words)[0] > width)
            or (words.endswith("…") and len(words) > 30)
        }

    def shows(self, words):
        return words in " ".join(self.texts())

    def screenshot(self, path):
        self.app.draw()
        pygame.image.save(self.app.window.get_surface(), path)
