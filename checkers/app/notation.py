"""How weights, features and their numbers are written."""

from checkers.app.chart import number_text
from learner.model import WEIGHT_NAMES

WEIGHT_SYMBOLS, FEATURE_SYMBOLS = ([letter + digit for digit in "₀₁₂₃₄₅₆"] for letter in "wx")
WEIGHT_LABELS = [
    f"{symbol} {name.replace('pieces threatened', 'threatened')}"
    for symbol, name in zip(WEIGHT_SYMBOLS, WEIGHT_NAMES, strict=True)
]


def number(value: float, decimals: int = 4) -> str:
    """
    >>> number(-2.41237), number(-0.00001), number(1614.912), number(3e30)
    ('−2.4124', '0.0000', '1,614.91', '3e30')
    """
    if not abs(value) < 1000:
        return number_text(value, 6 if abs(value) < 1e9 else 3)
    return f"{value:z.{decimals}f}".replace("-", "−")


def signed(value: float, decimals: int = 2) -> str:
    """
    >>> signed(14.5858, 3), signed(-2.4), signed(-0.001)
    ('+14.586', '−2.40', '+0.00')
    """
    return f"{value:+z.{decimals}f}".replace("-", "−")
