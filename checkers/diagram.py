"""A position as a picture: one list of shapes, for SVG and PNG. Black is on top, as in books."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from checkers.files import atomic_write, check_replaceable
from checkers.pieces import SQUARES, Position, Side, SideNames, row_and_column

if TYPE_CHECKING:
    from PIL.Image import Image

CELL, CAPTION = 40, 22
SIZE = 8 * CELL, 8 * CELL + CAPTION
PNG_SCALE, OVERSAMPLING = 2, 3
TITLE = "Checkers diagram"  # by which a file is known for one, and so may be replaced
LIGHT, DARK, FACES = (
    "#ebdcbe",
    "#7d9468",
    {"Black": "#24262c", "Red": "#ee644c", "White": "#fcfaf4"},
)
INKS = {"G": "#28dc8c", "R": "#ff4638", "B": "#3c8cff", "Y": "#fadc50"}
CROWN = [-8 + 6j, -10 - 5j, -4.5 - 0.5j, -8j, 4.5 - 0.5j, 10 - 5j, 8 + 6j]
ARROW = [(0, 0.08j), (1, -0.4 + 0.08j), (1, -0.4 + 0.24j), (1, 0)]  # one side of it: from which end


class Shape(NamedTuple):
    """A polygon. Or at one point, text of this size; or else a disc, or a ring, of this radius."""

    points: list[complex]
    colour: str
    size: float = 0
    text: str = ""
    ring: int = 0


class Diagram(NamedTuple):
    position: Position
    caption: str
    bottom: Side = "red"
    sides: SideNames = SideNames()
    drawings: Iterable[tuple[tuple[int, ...], str]] = ()

    def svg(self) -> str:
        size = f'width="{SIZE[0]}" height="{SIZE[1]}" viewBox="0 0 {SIZE[0]} {SIZE[1]}"'
        head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        return f"{head}<desc>{TITLE}</desc>{''.join(map(_element, self._shapes()))}</svg>"

    def image(self) -> Image:
        from PIL import Image, ImageDraw

        scale = PNG_SCALE * OVERSAMPLING
        image = Image.new("RGB", (SIZE[0] * scale, SIZE[1] * scale))
        pen = ImageDraw.Draw(image)
        for points, colour, size, text, ring in self._shapes():
            places = [(point.real * scale, point.imag * scale) for point in points]
            if text:
                pen.text(places[0], text, colour, anchor="ls", font_size=size * scale)
            elif size:
                radius = (size + ring / 2) * scale
                pen.circle(places[0], radius, None if ring else colour, colour, ring * scale)
            else:
                pen.polygon(places, colour)
        return image.reduce(OVERSAMPLING)

    def save(self, path: Path) -> None:
        from PIL.PngImagePlugin import PngInfo

        if (kind := path.suffix.lower()) not in (".svg", ".png"):
            raise ValueError(f"{path}: a diagram's name ends in .svg or .png")
        check_replaceable(path, TITLE.encode(), "a diagram")
        with atomic_write(path) as file:
            if kind == ".svg":
                file.write(self.svg().encode())
            else:
                (about := PngInfo()).add_text("Title", TITLE)
                self.image().save(file, "png", pnginfo=about)

    def _shapes(self) -> Iterator[Shape]:
        yield Shape(_box(0, complex(*SIZE)), LIGHT)
        for square in SQUARES:
            centre, half = self._centre(square), (1 + 1j) * CELL / 2
            yield Shape(_box(centre - half, centre + half), DARK)
            if piece := self.position.pieces.get(square):
                name = self.sides.of(piece.side)
                yield Shape([centre + 1j], FACES[name], 15)
                if piece.king:
                    gold = "#b07c10" if name == "White" else "#ffde82"
                    yield Shape([centre + 1j + point for point in CROWN], gold)
            yield Shape([centre - half + 1 + 8j], "white", 8, str(square))
        for squares, colour in self.drawings:
            ends = [*map(self._centre, squares)]
            yield (
                Shape(_arrow(*ends), INKS[colour])
                if len(set(ends)) > 1
                else Shape(ends, INKS[colour], 18, ring=3)
            )
        if self.caption:
            yield Shape([complex(4, SIZE[1] - 6)], "black", 13, self.caption)

    def _centre(self, square: int) -> complex:
        row, column = row_and_column(square if self.bottom == "red" else 33 - square)
        return complex(column + 0.5, row + 0.5) * CELL


def as_text(position: Position) -> str:
    """Men are b and r, and kings B and R. Beside each row stand the numbers of its squares."""
    cells = [[" "] * 8 for _ in range(8)]
    for square in SQUARES:
        row, column = row_and_column(square)
        piece = position.pieces.get(square)
        letter = piece.side[0] if piece else "."
        cells[row][column] = letter.upper() if piece and piece.king else letter
    lines = (f"{' '.join(row)}   {4 * n + 1}-{4 * n + 4}" for n, row in enumerate(cells))
    return "\n".join(lines)


def _box(a: complex, b: complex) -> list[complex]:
    return [a, complex(b.real, a.imag), b, complex(a.real, b.imag)]


def _arrow(*ends: complex) -> list[complex]:
    step = (ends[1] - ends[0]) / abs(ends[1] - ends[0]) * CELL
    outline = ARROW + [(end, offset.conjugate()) for end, offset in ARROW[-2::-1]]
    return [ends[end] + offset * step for end, offset in outline]


def _element(shape: Shape) -> str:
    points, colour, size, text, ring = shape
    x, y = f"{points[0].real:g}", f"{points[0].imag:g}"
    paint = f'fill="none" stroke="{colour}" stroke-width="{ring}"' if ring else f'fill="{colour}"'
    if text:
        return f'<text x="{x}" y="{y}" font-size="{size}" {paint}>{escape(text)}</text>'
    if size:
        return f'<circle cx="{x}" cy="{y}" r="{size}" {paint}/>'
    corners = " ".join(f"{point.real:g},{point.imag:g}" for point in points)
    return f'<polygon points="{corners}" {paint}/>'
