"""The parts of what `weights` prints. Each imports only what it needs, to answer quickly."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from checkers.app.cli.output import print_table, progress_bar, say
from checkers.app.text import feature_text
from checkers.pieces import SQUARES, Position, row_and_column

if TYPE_CHECKING:
    from learner.explanation.pictures import Mean, Pattern
    from learner.model import Model
    from learner.truth import Comparison


class Section(NamedTuple):
    """A part of the answer: its JSON keys, and how to print it for a person."""

    data: dict[str, Any]
    show: Callable[[], None]


def weights_section(model: Model) -> Section:
    from checkers.app.weights.words import meaning

    values: list[float] = model.weights.tolist()

    def show() -> None:
        terms = (f"{'-' if w < 0 else '+'} {abs(w):.3f} x{i}" for i, w in enumerate(values) if i)
        say(f"Estimate of V(b) = {values[0]:z.3f} {' '.join(terms)}")
        say()
        rows = [
            [f"w{i}", model.kind.names[i], f"{w:+z.3f}", meaning(model, i)]
            for i, w in enumerate(values)
        ]
        print_table(["", "Feature", "Weight", "Meaning"], rows, align="<<>")
        say()
        say('One set of weights plays both colours: "own" is the side to move. A win is +100.')

    return Section({"weights": values}, show)


def windows_section(model: Model) -> Section:
    from checkers.fen import format_fen
    from learner.explanation.pictures import study

    with progress_bar("Studying its games", None):
        insight = study(model)
    ends = insight.extremes()

    def show() -> None:
        say(f"Measured on {insight.boards:,} boards of its own games, with Black to move.")
        say("Numbers are points of the score, which is the estimate before it is squashed to 100.")
        for piece, worths in (("man", insight.men), ("king", insight.kings)):
            say()
            say(f"What a Black {piece} is worth on each square (square 1 is at the bottom right):")
            _print_squares(worths)
        for end, patterns in ends.items():
            say()
            say(f"The {end} patterns with equal material, one to a window:")
            rows = [
                [p.window + 1, _pieces(p.position), f"{p.adds.points:+z.1f}", f"{p.adds.seen:,}"]
                for p in patterns
            ]
            print_table(["Window", "Pieces", "Adds", "Seen"], rows, align="><>>")

    def described(pattern: Pattern) -> dict[str, Any]:
        fen = format_fen(pattern.position)
        return {"window": pattern.window + 1, "pieces": fen, **pattern.adds._asdict()}

    data: dict[str, Any] = {"boards": insight.boards}
    for piece, worths in (("man", insight.men), ("king", insight.kings)):
        data[f"{piece}_worth"] = {square: mean.points for square, mean in worths.items()}
    data |= {f"{end}_patterns": list(map(described, some)) for end, some in ends.items()}
    return Section(data, show)


def _print_squares(worths: dict[int, Mean]) -> None:
    cells = [[""] * 8 for _ in range(8)]
    for square in SQUARES:
        row, column = row_and_column(square)
        cells[7 - row][7 - column] = f"{worths[square].points:z.0f}" if square in worths else "."
    for line in cells:
        say("".join(f"{cell:>4}" for cell in line).rstrip())


def _pieces(position: Position) -> str:
    by_side: dict[str, list[str]] = {}
    for square, piece in sorted(position.pieces.items()):
        by_side.setdefault(piece.side.title(), []).append(f"{'K' * piece.king}{square}")
    return "; ".join(f"{side} {' '.join(by_side[side])}" for side in sorted(by_side)) or "none"


def position_section(model: Model, fen: str) -> Section:
    from checkers import Game
    from checkers.app.weights.words import caveat, proof, term_names, why_chosen
    from learner.explanation import explain, options

    game = Game(fen)
    seen, choices = explain(model, game), options(model, game)
    why = why_chosen(choices).replace("−", "-")

    def show() -> None:
        say(f"{game.turn.title()} to move in {game.fen()}")
        rows = [
            [
                name,
                "" if t.x is None else feature_text(t.x),
                f"{t.amount:+z.2f}",
                " ".join(map(str, t.squares)),
            ]
            for name, t in zip(term_names(seen), seen.terms, strict=True)
        ]
        rows += [["sum", "", f"{seen.score:+z.2f}", ""], ["value", "", f"{seen.value:+z.2f}", ""]]
        print_table(["Term", "x", "Adds", "Squares"], rows, align="<>>")
        if note := caveat(model, seen):
            say(note)
        say()
        if choices:
            rows = [
                [
                    str(each.move),
                    f"{each.value:+z.2f}",
                    proof(each),
                    " ".join(
                        feature_text(term.x) for term in each.after.terms[1:] if term.x is not None
                    ),
                ]
                for each in choices
            ]
            features = "Each x after it, for the opponent" if rows[0][-1] else ""
            print_table(["Move", "Value", "", features], rows, align="<>")
            say()
        say(why)

    moves = [{"move": str(each.move), "value": each.value, "plies": each.plies} for each in choices]
    terms = [term._asdict() for term in seen.terms]
    data = {"fen": game.fen(), "value": seen.value, "terms": terms, "moves": moves, "why": why}
    return Section({"position": data}, show)


def truth_section(comparison: Comparison) -> Section:
    boards, pieces = len(comparison.truth), int(comparison.pieces.max())

    def show() -> None:
        say(f"Against the true V of {boards:,} endings with {pieces} pieces or fewer:")
        say(f"The error is {comparison.error:.1f} (root mean square).")
        say(f"Zero weights have an error of {comparison.error_of_zero:.1f}.")
        say(f"Its sign names the winner in {comparison.share_right:.1%} of those that have one.")

    measures = ("error", "error_of_zero", "share_right")
    data = {"boards": boards, "pieces": pieces} | {
        name: getattr(comparison, name) for name in measures
    }
    return Section({"truth": data}, show)
