"""A model's numbers in plain words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checkers.app.text import counted, proven, signed
from checkers.pieces import other, side_name
from learner.model import Model
from learner.value.linear.phrases import read_squares, squares_text

if TYPE_CHECKING:
    from learner.explanation import Explanation, Option

MOST_REASONS = 3


def meaning(model: Model, index: int) -> str:
    """
    >>> meaning(Model([0, 16, -14.48, 0, 0, 0, 0]), 2)
    "Each of the opponent's pieces takes off 14.5."
    """
    weight = model.weights[index]
    size = f"{abs(weight):.1f}"
    effect = f"adds {size}" if weight > 0 else f"takes off {size}"
    return model.kind.meanings[index].format("adds nothing" if size == "0.0" else effect)


def is_edited(model: Model) -> bool:
    """Whether its weights are other than those that its training ended with."""
    learned = model.history[-1].weights if model.history else ()
    return bool(learned) and learned != tuple(model.weights.tolist())


def summary(model: Model) -> str:
    return f"{model.kind.title}, {counted(model.games, 'game')}{', then edited' * is_edited(model)}"


def training(model: Model) -> dict[str, str]:
    """How a model was trained."""
    settings = model.settings
    return {
        "Learning rate": f"{settings.rate:g}",
        "Random moves": f"{100 * settings.explore:g}%",
        "Depth": str(settings.depth),
        "Feedback": settings.feedback,
        "Source": settings.source,
        "Seed": str(settings.seed),
    }


def term_names(seen: Explanation, tournament: bool = False) -> list[str]:
    """The terms' names as the board shows them: with colours, and its own numbers for squares."""
    turn, names = seen.position.turn, []
    colours = {"own": side_name(turn, tournament), "opponent's": side_name(other(turn), tournament)}
    for term in seen.terms:
        whose, space, rest = term.name.partition(" ")
        what, on, squares = rest.partition(" on ")
        if on and turn == "red":
            squares = squares_text(33 - square for square in read_squares(squares))
        names.append(
            f"{colours[whose]} {what}{on}{squares}" if space and whose in colours else term.name
        )
    return names


def caveat(model: Model, seen: Explanation) -> str:
    """Why the model does not go by the sum of this board's terms, or nothing if it does."""
    if seen.outcome:
        return f"The game is over ({seen.outcome.reason}), so the value is exact, not the sum."
    if seen.capture_pending and not model.kind.values_captures:
        return "A capture is pending. Patterns never value such a board: the search plays it out."
    return ""


def proof(option: Option) -> str:
    """What is known for certain of a move, or nothing."""
    if option.after.outcome:
        return "wins" if option.after.outcome.winner else "draws"
    return proven(option.value, option.plies)


def why_chosen(
    options: Sequence[Option], rival: Option | None = None, tournament: bool = False
) -> str:
    """Why the first option beats `rival`, or else the best of those that it does beat."""
    if not options:
        return "The game is over, so there is no move to choose."
    best = options[0]
    if len(options) == 1:
        reason = ": a capture must be made" if best.move.captured else ""
        return f"{best.move} is the only legal move{reason}."
    if best.plies is not None and best.value > 0:
        return f"{best.move} {proof(best)}. A proven win outranks every estimate, even above 100."
    beaten = [each for each in options if not each.ties_with(best)]
    tied = len(options) - len(beaten)
    if not beaten:
        return f"All {tied} moves are worth the same to this model, so any of them may be played."
    tie = f"{tied} moves tie for best, and any of them may be played. " if tied > 1 else ""
    return tie + _comparison(best, rival if rival in beaten and rival else beaten[0], tournament)


def _comparison(best: Option, rival: Option, tournament: bool) -> str:
    if proof(best) or proof(rival):
        one, another = (proof(each) or f"is worth {signed(each.value)}" for each in (best, rival))
        return f"{best.move} {one}, while {rival.move} {another}."
    gap = f"{best.move} beats {rival.move} by {best.value - rival.value:.2f}"
    for each in (best, rival):
        if not is_estimate(each):
            source = "the captures that follow" if each.after.capture_pending else "the tables"
            return f"{gap}. The value of {each.move} comes from {source}."
    names = term_names(best.after, tournament)
    changes = [
        (theirs.amount - ours.amount, name, ours.x, theirs.x)
        for name, ours, theirs in zip(names, best.after.terms, rival.after.terms, strict=True)
        if ours.amount != theirs.amount
    ]
    changes.sort(key=lambda change: -abs(change[0]))
    if best.after.terms[0].x is None:
        gains = [f"{name} ({signed(gain)})" for gain, name, _, _ in changes if gain > 0]
        return (
            f"{gap}. On the next board, its score gains most in {', '.join(gains[:MOST_REASONS])}."
        )
    reasons = [f"{name} at {x:g}, not {y:g} ({signed(gain)})" for gain, name, x, y in changes]
    if len(changes) > MOST_REASONS + 1:
        rest = sum(gain for gain, *_ in changes[MOST_REASONS:])
        reasons[MOST_REASONS:] = [f"{len(changes) - MOST_REASONS} smaller changes ({signed(rest)})"]
    return f"{gap}. It leaves {', and '.join(reasons)}."


def is_estimate(option: Option) -> bool:
    """Whether a move's value is simply minus V̂ of the board that it leaves."""
    return not proof(option) and abs(option.value + option.after.value) < 1e-3
