"""Wording and numbers that the commands and the window share."""

import traceback

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "roll"), counted(1000, "roll"), counted(2, "man", "men")
    ('1 roll', '1,000 rolls', '2 men')
    """
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def printable(text: str) -> str:
    """A name from a file may hold control characters, which neither a font nor SVG can show."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def describe(error: Exception) -> str:
    if hasattr(error, "in_users_code"):
        return "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, ValueError | OSError):
        return str(error)
    return f"Something went wrong ({type(error).__name__}: {error})"


def proven(value: float, plies: int | None, exact: bool = False) -> str:
    """
    >>> proven(100, 61), proven(-100, 1), proven(100, None, True), proven(0, None, True)
    ('wins in 61 plies', 'loses in 1 ply', 'wins', 'draw')
    >>> proven(12.3, None)
    ''
    """
    if plies is None:
        return ("wins" if value > 0 else "loses" if value else "draw") if exact else ""
    return f"{'wins' if value > 0 else 'loses'} in {counted(plies, 'ply', 'plies')}"


def numbered(number: int, side: str, move: str) -> str:
    """
    >>> numbered(3, "black", "11-15"), numbered(3, "red", "22-18")
    ('3. 11-15', '3… 22-18')
    """
    return f"{number}{'.' if side == 'black' else '…'} {move}"


def symbol(letter: str, index: int, name: str = "") -> str:
    """
    >>> symbol("x", 12), symbol("w", 5, "own pieces threatened")
    ('x₁₂', 'w₅ own pieces threatened')
    """
    return f"{letter}{str(index).translate(_SUBSCRIPTS)} {name}".rstrip()


def number_text(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, with all of its whole part below a billion.

    >>> [number_text(value) for value in (0.123456, -16.0, 123456.7, 2.5e70)]
    ['0.1235', '−16', '123,457', '2.5e70']
    """
    whole = 10 ** (digits - 1) <= abs(value) < 1e9
    text = f"{value:,.0f}" if whole else f"{value + 0.0:,.{digits}g}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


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


def feature_text(x: float | None) -> str:
    """A count, or whatever a user's function gave."""
    return "" if x is None else f"{x:.4g}"
