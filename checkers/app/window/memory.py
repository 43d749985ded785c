"""Keeping a window that stays open for hours from holding ever more memory."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # options of glibc's mallopt
LARGE_BLOCK = 2**22  # bytes


def give_back_large_blocks() -> None:
    """glibc would keep freed models and texts for each thread, which adds up to hundreds of MB."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_MMAP_THRESHOLD, LARGE_BLOCK)
        set_option(_TRIM_THRESHOLD, 2 * LARGE_BLOCK)
