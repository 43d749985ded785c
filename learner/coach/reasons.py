"""Why a move is bad, and what the idea of a good one is. Each claim is read off a line of play."""

from collections.abc import Sequence
from typing import NamedTuple

from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import other
from checkers.rules import is_threatened
from learner.coach.lines import crowning_ply, lasting_change
from learner.endgames.index import MOST_PIECES
from learner.search.analysis import Analysis

LINE_PLIES = 8  # of a line that proves nothing: its end is the least sure part
SOON = 5  # plies, for a hint to speak of a king


class Reason(NamedTuple):
    sentence: str
    line: list[Move]
    """From before the move, as far as it takes to show it."""
    is_concrete: bool = True


def why_bad(game: Game, analysis: Analysis, move: Move) -> Reason:
    """For a move that the analysis values below its best."""
    value = analysis.value_of(move)
    line, is_exact = analysis.lines[move], analysis.is_exact_for(move)
    what, shown = _on_the_board(game, line, analysis.line)
    if is_exact:
        was = "won" if analysis.value else "drawn"
        stage = "ending" if len(game.position().pieces) <= MOST_PIECES else "game"
        turn = f"turns a {was} {stage} into a {'loss' if value else 'draw'}"
        what = f"{what}, and {turn}" if what else turn
    if what:
        return Reason(f"It {what}.", list(shown or line[:LINE_PLIES]))
    fall = f"from {analysis.value:+z.0f} to {value:+z.0f}".replace("-", "−")
    return Reason(f"It lowers the value {fall}.", line[:LINE_PLIES], is_concrete=False)


def idea(game: Game, line: Sequence[Move]) -> str:
    """A hint that gives away neither the piece nor the move."""
    change = lasting_change(game, line)
    if len(game.legal_moves()) == 1:
        return "There is only one move."
    if _ends_in_a_win(game, line):
        return "You can leave your opponent with no move."
    if change.gain > 0:
        return f"Look for {change.shot}." if change.shot else f"You can win {change.margin}."
    if game.must_capture:
        return "You must capture, and there is a choice."
    if is_threatened(game.board):
        return "One of your pieces is in danger."
    if game.after(line[0]).must_capture:
        return "Look for an exchange." if not change.gain else "Give a piece up."
    if crowning_ply(game, line[:SOON], game.turn):
        return "Head for a king."
    return "Nothing can be won just now. Look for a quiet move."


def _on_the_board(game: Game, line: list[Move], better: list[Move]) -> tuple[str, list[Move]]:
    """What the line does that the better one does not, and the moves that show it."""
    ours, best = lasting_change(game, line), lasting_change(game, better)
    if ours.gain < min(best.gain, 0):
        what = f"allows {ours.shot}" if ours.shot else f"loses {ours.margin}"
        return what + " in the end" * (ours.plies > 2 * LINE_PLIES), line[: ours.plies]
    if best.gain > max(ours.gain, 0):
        what = f"misses a shot, {best.shot}" if best.shot else f"misses winning {best.margin}"
        return what, better[: best.plies]
    if _ends_in_a_win(game.after(line[0]), line[1:]):
        return "leads to a position with no move", line
    if _ends_in_a_win(game, better):
        return "misses a forced win", better
    crowned, anyway = (crowning_ply(game, each, other(game.turn)) for each in (line, better))
    if crowned and not anyway and len(better) >= crowned:
        return "lets a man through to be crowned", line[:crowned]
    return "", []


def _ends_in_a_win(game: Game, line: Sequence[Move]) -> bool:
    return len(line) % 2 == 1 and not game.after(*line).legal_moves()
