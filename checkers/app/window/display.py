"""The system's window and clipboard."""

import os
from typing import TYPE_CHECKING

import pygame

from checkers.app.window.board import RED, piece_image
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.text import forget_fonts
from checkers.app.window.toolkit.text_field import forget_manager

if TYPE_CHECKING:
    from PIL.Image import Image

UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")  # what SDL falls back on with no display
NO_DISPLAY = (
    "There is no display to open the window on. The other commands need none: `--help` lists them."
)
SHARE_OF_DESKTOP = 0.82
SHAPE = 1.6


def open_window() -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # sharp, not stretched
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise ValueError(NO_DISPLAY) from error
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise ValueError(NO_DISPLAY)
    pygame.font.init()
    size = first_size(pygame.display.get_desktop_sizes()[0])
    window = pygame.Window("Checkers", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = theme.LEAST_WINDOW
    window.set_icon(piece_image(RED, True, 64))
    pygame.key.set_repeat(350, 50)
    return window


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Most of the desktop, so that the window is as readable on a dense screen as on any other."""
    width, height = (length * SHARE_OF_DESKTOP for length in desktop)
    least_width, least_height = theme.LEAST_WINDOW
    return max(least_width, int(min(width, height * SHAPE))), max(least_height, int(height))


def close_window(window: pygame.Window) -> None:
    forget_fonts()
    forget_manager()
    window.destroy()
    pygame.quit()


def copy_text(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise ValueError("There is no clipboard to copy to.") from error


def copy_image(image: Image) -> None:
    import copykitten  # SDL's clipboard holds only text

    try:
        copykitten.copy_image(image.convert("RGBA").tobytes(), *image.size)
    except copykitten.CopykittenError as error:
        raise ValueError("There is no clipboard to copy a picture to.") from error


def pasted_text() -> str:
    try:
        text = pygame.scrap.get_text()
    except pygame.error:
        text = ""
    if not text.strip():
        raise ValueError("Nothing to paste: the clipboard has no text, or there is no clipboard.")
    return text
