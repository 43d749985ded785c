"""Quiet sounds, made from a few fading tones. With no audio device there is silence."""

from typing import Literal

import numpy as np
import pygame

Name = Literal["move", "capture", "crown", "end", "refuse"]

SAMPLE_RATE = 44100
VOLUME = 0.12
ATTACK_SECONDS = 0.002  # a tone that began at once would click
# Each tone's start in seconds, its pitch in hertz, and the seconds in which it fades to a third.
TONES: dict[Name, list[tuple[float, float, float]]] = {
    "move": [(0, 240, 0.020), (0, 610, 0.009)],
    "capture": [(0, 330, 0.016), (0, 900, 0.007), (0.055, 210, 0.026)],
    "crown": [(0, 659, 0.07), (0.08, 988, 0.10)],
    "end": [(0, 392, 0.14), (0.13, 494, 0.14), (0.26, 587, 0.18)],
    "refuse": [(0, 150, 0.045)],
}


class Sounds:
    def __init__(self) -> None:
        self._sounds: dict[Name, pygame.Sound] = {}

    def load(self) -> None:
        """Open the audio device. That can take a while, so do it in the background."""
        try:
            pygame.mixer.init(SAMPLE_RATE, size=-16, channels=1, allowedchanges=0)
        except pygame.error, NotImplementedError:
            return
        self._sounds = {name: pygame.Sound(buffer=_wave(tones)) for name, tones in TONES.items()}

    def play(self, name: Name) -> None:
        if name in self._sounds:
            self._sounds[name].play()


def _wave(tones: list[tuple[float, float, float]]) -> bytes:
    seconds = np.arange(0, max(start + 6 * fade for start, _, fade in tones), 1 / SAMPLE_RATE)
    wave = np.zeros_like(seconds)
    for start, pitch, fade in tones:
        age = np.maximum(seconds - start, 0)
        loudness = np.minimum(age / ATTACK_SECONDS, 1) * np.exp(-age / fade)
        wave += loudness * np.sin(2 * np.pi * pitch * age)
    return (wave * VOLUME * np.iinfo(np.int16).max).astype(np.int16).tobytes()
