"""One LMS step in words, with every number that a pencil would need."""

from collections.abc import Sequence

from checkers.app.text import counted, feature_text, number, number_text
from checkers.app.train.narration import Narrator
from checkers.app.train.scene import Update
from learner.endgames.store import load_tables

MOST_TERMS = 6  # on a line


def weighted_sum(weights: Sequence[float], inputs: Sequence[float]) -> str:
    """
    >>> weighted_sum([0.5, 14, -14.25, 4], [1, 3, 2, 0])
    '0.5000 + 14.0000×3 − 14.2500×2'
    """
    pairs = [(w, x) for w, x in zip(weights[1:], inputs[1:], strict=True) if x]
    shown = pairs if len(pairs) <= MOST_TERMS else pairs[: MOST_TERMS - 2]
    terms = [f"{_signed(w)}×{feature_text(x)}" for w, x in shown]
    if rest := pairs[len(shown) :]:
        terms.append(f"{_signed(sum(w * x for w, x in rest))} (from {len(rest)} more)")
    return " ".join([number(weights[0]), *terms])


def _signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def sums(narrator: Narrator, update: Update) -> list[str]:
    """V̂(b), V_train(b) and the error, worked out."""
    error = f"error = V_train(b) − V̂(b) = {number(update.error)}"
    estimate = f"V̂(b) = {number(update.estimate)}, {narrator.settings.kind.formula}"
    if narrator.scene.weights:
        inputs = [change.x or 0 for change in update.changes]
        terms = weighted_sum([change.before for change in update.changes], inputs)
        estimate = f"V̂(b) = {terms} = {number(update.estimate)}"
        error += (
            f".   Each weight changes by η × error × x = {narrator.settings.rate:g} × "
            f"{number(update.error)} × x"
        )
    else:
        error += f".   {counted(update.moved, 'weight')} changed, each by its effect on V̂(b)."
    return [estimate, _label(narrator, update), error]


def remark(narrator: Narrator, update: Update) -> str:
    """What to make of an update."""
    if not update.error:
        if any(narrator.scene.lesson.errors):
            return "No error, so nothing changes. Click a bar above for a board that teaches."
        return "No error, so nothing changes. Nor does any other board of this game have one."
    left = update.label - update.new_estimate
    now = f"V̂(b) is now {number(update.new_estimate)}"
    if abs(left) > abs(update.error):
        return f"{now}: the step overshot, and left a larger error than it found."
    if not narrator.scene.weights:
        return f"{now}, nearer its label. After the new examples, earlier ones are gone over."
    if update.successor_x and narrator.uses_successor:
        return f"{now}, down the gradient of ½·error². The label uses the weights that played."
    return f"{now}, nearer its label: the step went down the gradient of ½·error²."


def why_diverged(narrator: Narrator) -> str:
    scene, rate = narrator.scene, narrator.settings.rate
    assert scene.divergence
    if not scene.update:
        return scene.divergence.message.replace("training", "Training", 1)
    size = sum((change.x or 0) ** 2 for change in scene.update.changes)
    factor = 1 - rate * size
    passed = f"A weight has passed ±{narrator.settings.kind.max_weight:,g}."
    if factor >= -1:
        return f"{passed} Labels come from the weights, so errors fed on errors. Try a lower η."
    return (
        f"{passed} A step multiplies its board's error by 1 − η × Σx². Here that is "
        f"1 − {rate:g} × {size:g} = {number_text(factor)}, so the error changes sign and grows. "
        f"It would shrink with η below 2/{size:g} = {2 / size:.2g}. The book's 0.1 suits "
        "features near 1, not up to 12."
    )


def _label(narrator: Narrator, update: Update) -> str:
    label, ply = number(update.label), narrator.scene.ply
    origin = narrator.label_origin(ply)
    if origin == "the result":
        return f"V_train(b) = {label}, the result for {narrator.side(ply)}: b has no successor"
    if origin == "teacher":
        return f"V_train(b) = {label}, {_teacher(narrator)}"
    if not narrator.uses_successor:
        return f"V_train(b) = {label}, {_blend(narrator)}"
    terms = ""
    if update.successor_x:
        terms = f"{weighted_sum(update.critic_weights, update.successor_x)} = "
    return f"V_train(b) = V̂(Successor(b)) = {terms}{label}"


def _teacher(narrator: Narrator) -> str:
    assert narrator.scene.game
    if len(narrator.scene.game.position(narrator.scene.ply).pieces) <= load_tables().pieces:
        return "the true V, from the endgame tables"
    return f"from the teacher's search of {narrator.settings.deepest} plies"


def _blend(narrator: Narrator) -> str:
    """What went into a label of patterns in self-play."""
    game, ply = narrator.scene.game, narrator.scene.ply
    assert game
    if ply == game.plies:
        return "the search's value, which stands in for the result: the game was stopped here"
    if game.explored(ply):
        return "the search's value alone, as a random move followed"
    return (
        f"a blend of this search and later ones{' and the result' * (not narrator.stopped_early)}"
    )
