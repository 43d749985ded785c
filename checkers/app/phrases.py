"""Small turns of phrase that the commands and the window share."""


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "roll"), counted(1000, "roll"), counted(2, "man", "men")
    ('1 roll', '1,000 rolls', '2 men')
    """
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def printable(text: str) -> str:
    """A name from a file may hold control characters, which neither a font nor SVG can show."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
