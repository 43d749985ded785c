"""Names for key presses, such as "h", "ctrl+z" and "left", whatever the keyboard's alphabet."""

import string

import pygame
from pygame import Event

_TYPED = {*string.digits, *"-.,?!"}  # on a French keyboard, "-" and "6" share a key
_BY_PLACE = {
    getattr(pygame, f"KSCAN_{name.upper()}"): name
    for name in string.ascii_lowercase + string.digits
} | {getattr(pygame, f"KSCAN_KP_{digit}"): digit for digit in string.digits}


def key_name(event: Event) -> str:
    """A key is named by the digit, sign or Latin letter that it types, or else by its place."""
    name = pygame.key.name(event.key)
    if event.unicode in _TYPED and not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return str(event.unicode)
    if name == "enter":
        name = "return"
    elif not pygame.K_a <= event.key <= pygame.K_z:
        name = _BY_PLACE.get(event.scancode, name)
    if event.mod & pygame.KMOD_SHIFT and not name.isdigit():  # some digits need Shift
        name = "shift+" + name
    if event.mod & pygame.KMOD_ALT:
        name = "alt+" + name
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        name = "ctrl+" + name
    return name
