"""The palette, the sizes of things, and their scale in the window as it is now."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

BACKGROUND = (22, 26, 32)
CARD = (32, 38, 46)
WELL = (24, 29, 36)  # sunk into a card: fields, tracks, plots
RAISED = (48, 56, 67)  # standing on a card: buttons
BORDER = (62, 72, 85)
GRID = (45, 53, 63)
TEXT = (232, 236, 241)
MUTED = (156, 167, 181)
FAINT = (104, 115, 129)
ACCENT = (104, 184, 240)
ON_ACCENT = (12, 26, 38)
SELECTED = (44, 78, 106)
GOOD = (84, 204, 170)
WARNING = (242, 184, 76)
BAD = (248, 128, 104)
ALARM = (255, 72, 96)
# Signed quantities are blue and orange, which stay apart in every common colour blindness.
POSITIVE = ACCENT
NEGATIVE = (240, 156, 64)
# Okabe and Ito's colour-blind-safe hues, lightened for a dark ground.
SERIES = (
    ACCENT,
    NEGATIVE,
    (48, 190, 150),
    (220, 140, 184),
    (240, 228, 96),
    (132, 140, 250),
    (200, 206, 214),
)

LIGHT_SQUARE = (226, 224, 212)
DARK_SQUARE = (98, 128, 142)
HIGHLIGHT = (250, 220, 110)

# Text sizes, then lengths, in units.
SMALL, BODY, HEADING = 13, 15, 17
CONTROL = 34  # the height of a button or a field
GAP = 8
PADDING = 14
RADIUS = 7

LEAST_UNITS = (1000, 750)
LEAST_WINDOW = (800, 600)


@dataclass
class Look:
    """What changes while the window is open."""

    scale: float = 1.0
    tournament: bool = False  # red against white, in place of black against red


look = Look()


def fit_to(size: tuple[int, int]) -> None:
    """Scale everything for a window of this many pixels."""
    width, height = max(size[0], LEAST_WINDOW[0]), max(size[1], LEAST_WINDOW[1])
    look.scale = min(width / LEAST_UNITS[0], height / LEAST_UNITS[1])


def px(units: float) -> int:
    return round(units * look.scale)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
