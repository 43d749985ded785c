"""A position as a picture. As in a book, Black is at the top."""

from checkers.pieces import SQUARES, Position, row_and_column

CELL = 40
LIGHT, DARK, FACES = "#ebdcbe", "#7d9468", {"black": "#24262c", "red": "#ee644c"}
CROWN = "m-8 6 -2-11 5.5 4.5 4.5-7.5 4.5 7.5 5.5-4.5 -2 11z"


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


def as_svg(position: Position, caption: str) -> str:
    side = 8 * CELL
    shapes = [f'<rect width="{side}" height="{side + 22}" fill="{LIGHT}"/>']
    for square in SQUARES:
        y, x = (CELL * place for place in row_and_column(square))
        shapes.append(f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{DARK}"/>')
        shapes.append(f'<text x="{x + 1}" y="{y + 8}" font-size="8" fill="white">{square}</text>')
        if piece := position.pieces.get(square):
            x, y = x + CELL // 2, y + CELL // 2 + 1
            shapes.append(f'<circle cx="{x}" cy="{y}" r="15" fill="{FACES[piece.side]}"/>')
            shapes += [f'<path d="M{x} {y}{CROWN}" fill="#ffde82"/>'] * piece.king
    shapes.append(f'<text x="4" y="{side + 16}" font-size="13">{caption}</text>')
    size = f'width="{side}" height="{side + 22}" font-family="sans-serif"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'
