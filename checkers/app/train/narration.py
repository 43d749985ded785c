"""A scene in words, with every number that a pencil would need."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from checkers.app.chart import number_text
from checkers.app.phrases import counted
from checkers.app.setup import side_name
from checkers.app.train.scene import Module, PlayedGame, Scene, Update
from checkers.pieces import other
from learner.critic import TEACHER_PLIES
from learner.model import MAX_WEIGHT
from learner.settings import SOURCES, Settings

FEEDBACK_LESSONS = {
    "indirect": "Only the result is told. Credit must seep back from the end of each game.",
    "direct": "A teacher labels every board: slower games, but each one teaches more.",
}
SOURCE_LESSONS = {
    "openings": "A few random moves begin each game, for varied experience.",
    "start": "Always the first position. With ε = 0 it soon plays one game for ever.",
    "ballots": "The tournament openings: practice that matches the test.",
    "endings": "Only endings. Results come fast, but it never sees a full board.",
    "surprises": "The learner picks its own examples: the boards where it errs most.",
}
FILE_LESSON = "It only watches others. It never sees what bad moves lead to."

_STARTS = {
    "openings": "It made a few random moves from the first position, so that games differ.",
    "start": "It gives the first position every time.",
    "ballots": "It drew one of the 156 tournament openings.",
    "endings": "It set out a random ending.",
    "surprises": "Of a few random boards, it chose the one where V̂ is most at odds with "
    "what one move ahead shows.",
}


class Story(NamedTuple):
    title: str
    text: str


def number(value: float, decimals: int = 4) -> str:
    """
    >>> number(-2.41237), number(-0.00001), number(1614.912), number(3e30)
    ('−2.4124', '0.0000', '1,614.91', '3e30')
    """
    if not abs(value) < 1000:
        return number_text(value, 6 if abs(value) < 1e9 else 3)
    return f"{value:z.{decimals}f}".replace("-", "−")


def weighted_sum(weights: Sequence[float], inputs: Sequence[int]) -> str:
    """
    >>> weighted_sum([0.5, 14, -14.25, 4], [1, 3, 2, 0])
    '0.5000 + 14.0000×3 − 14.2500×2'
    """
    pairs = zip(weights[1:], inputs[1:], strict=True)
    terms = (f"{'−' if w < 0 else '+'} {number(abs(w))}×{x}" for w, x in pairs if x)
    return " ".join([number(weights[0]), *terms])


class Narrator:
    def __init__(self, scene: Scene, settings: Settings, tournament: bool = False) -> None:
        self.scene, self.settings, self._tournament = scene, settings, tournament
        self._recorded = settings.source not in SOURCES

    @property
    def uses_successor(self) -> bool:
        """Whether the Critic follows the book's rule."""
        settings = self.settings
        return settings.feedback == "indirect" and (settings.features == "six" or self._recorded)

    def side(self, ply: int) -> str:
        assert self.scene.game
        return side_name(self.scene.game.position(ply).turn, self._tournament)

    def handed(self) -> tuple[str, str, str, str]:
        """What each module hands on, in a word or two. Empty until it has done so."""
        scene, module = self.scene, self.scene.module
        hypothesis = f"after {counted(scene.games, 'game')}" if scene.games else "all zeros"
        if module is None or not scene.game:
            return "", "", "", hypothesis
        if scene.update:
            hypothesis = f"after update {scene.update.example + 1} of game {scene.game.number:,}"
        moves = min(scene.ply + 1, scene.game.plies) if module < Module.CRITIC else scene.game.plies
        return (
            f"{self.side(0)} first",
            counted(moves, "move") if module >= Module.PERFORMANCE_SYSTEM else "",
            counted(len(scene.lesson.plies), "pair") if module >= Module.CRITIC else "",
            hypothesis,
        )

    def story(self, running: bool, finished: bool) -> Story:
        scene, game = self.scene, self.scene.game
        if not game or scene.module is None:
            return self._overview(running, finished)
        if scene.update:
            return Story(f"Update {scene.update.example + 1} of {len(scene.lesson.plies)}", "")
        tell = (self._start, self._move, self._labelling)[scene.module]
        return tell(game)

    def label_origin(self, ply: int) -> str:
        """Where the Critic got the label of the board at this ply."""
        assert self.scene.game
        if not self.uses_successor:
            return "teacher" if self.settings.feedback == "direct" else "searches"
        return f"V̂ of {ply + 3}" if ply + 2 < self.scene.game.plies else "the result"

    def arithmetic(self, update: Update) -> list[str]:
        """V̂(b), V_train(b) and the error, worked out."""
        error = f"error = V_train(b) − V̂(b) = {number(update.error)}"
        estimate = f"V̂(b) = {number(update.estimate)}, from the patterns on b"
        if self.scene.weights:
            inputs = [change.x or 0 for change in update.changes]
            terms = weighted_sum([change.before for change in update.changes], inputs)
            estimate = f"V̂(b) = {terms} = {number(update.estimate)}"
            error += (
                f".   Each weight changes by η × error × x = {self.settings.rate:g} × "
                f"{number(update.error)} × x"
            )
        else:
            error += f".   {counted(update.moved, 'weight')} changed, each by its effect on V̂(b)."
        return [estimate, self._label(update), error]

    def remark(self, update: Update) -> str:
        """What to make of an update."""
        if not update.error:
            if any(self.scene.lesson.errors):
                return "No error, so nothing changes. Click a bar above for a board that teaches."
            return "No error, so nothing changes. Nor does any other board of this game have one."
        left = update.label - update.new_estimate
        now = f"V̂(b) is now {number(update.new_estimate)}"
        if abs(left) > abs(update.error):
            return f"{now}: the step overshot, and left a larger error than it found."
        if not self.scene.weights:
            return f"{now}, nearer its label. After the new examples, earlier ones are gone over."
        if update.successor_x and self.uses_successor:
            return f"{now}, nearer its label. The label uses the weights that played the game."
        return f"{now}, nearer its label."

    def divergence(self) -> str:
        scene, rate = self.scene, self.settings.rate
        assert scene.divergence
        if not scene.update:
            return scene.divergence.message.replace("training", "Training", 1)
        size = sum((change.x or 0) ** 2 for change in scene.update.changes)
        factor = 1 - rate * size
        passed = f"A weight has passed ±{MAX_WEIGHT['six']:,g}."
        if factor >= -1:
            return f"{passed} Labels come from the weights, so errors fed on errors. Try a lower η."
        return (
            f"{passed} A step multiplies its board's error by 1 − η × Σx². Here that is "
            f"1 − {rate:g} × {size} = {number_text(factor)}, so the error changes sign and grows. "
            f"It would shrink with η below 2/{size} = {2 / size:.2g}. The book's 0.1 suits "
            "features near 1, not up to 12."
        )

    def _overview(self, running: bool, finished: bool) -> Story:
        scene, six = self.scene, self.settings.features == "six"
        games = counted(scene.games, "game")
        if scene.divergence:
            return Story("Training has stopped", "Change a setting, or press Reset.")
        if running and scene.game:
            return Story(
                "All four modules are at work",
                "Games now pass too quickly to follow. The board is a glimpse of the newest.\n"
                "Watch the charts. A falling error does not show that play improves, but a rising "
                "score does.\nPause at any time, and step through the next game.",
            )
        if finished and scene.game:
            lesson = (
                "The score soon stops rising, and more games will not lift it: six features say "
                "little more than who has more pieces. Choose Patterns for a V̂ that says more."
                if six
                else "The same four modules, with a V̂ that can tell where the pieces stand."
            )
            lesson += "\nNow play against it, or train on."
            if scene.saved:
                lesson += f"\nIt is saved as {scene.saved.name}"
            return Story(f"Finished after {games}", lesson)
        if scene.games:
            return Story(f"Paused after {games}", "Press Run, or step through the next game.")
        formula = (
            "V̂(b), a weighted sum of six counts of pieces" if six else "V̂(b), a vote of patterns"
        )
        return Story(
            "It knows only the rules",
            f"It values a board b as {formula}. +100 is a win for the side to move, and −100 a "
            "loss. Every weight starts at zero, so all boards look alike.\n"
            "It learns by going round the loop above, once for each game.\n"
            "Press Run to watch, or click the four modules in turn.",
        )

    def _start(self, game: PlayedGame) -> Story:
        how = _STARTS.get(self.settings.source)
        text = f"The Experiment Generator poses the next problem: a board to start from. {how}"
        if not how:
            name = Path(self.settings.source).name
            text = f"The Experiment Generator has no choice here: this is the next game of {name}."
        if game.traces.games > 1:
            text += (
                f"\nThis is one of a batch of {game.traces.games} games. For speed, they are all "
                "played and labelled before the weights change."
            )
        return Story(f"Game {game.number:,} starts here", f"{text}\n{self.side(0)} is to move.")

    def _move(self, game: PlayedGame) -> Story:
        ply, options = self.scene.ply, self.scene.options
        title = f"Move {ply + 1}: {self.side(ply)} plays {game.moves[ply]}"
        if self._recorded:
            return Story(title, "This move is read from the file. The weights had no say in it.")
        if game.explored(ply):
            share = f"{100 * self.settings.explore:g}%"
            return Story(title, f"A random move, as {share} are (ε), to see what else can happen.")
        if not options:
            ahead = counted(max(self.settings.depth, 1), "ply", "plies")
            return Story(
                title,
                f"The Performance System plays both sides. It looked {ahead} ahead, judged the "
                f"boards there by V̂, and valued this move at {number(game.value(ply))}.",
            )
        if len(options) == 1:
            return Story(title, "The Performance System has only one legal move.")
        if options[0].plies:
            return Story(title, "This move wins, and a win outranks every estimate.")
        tied = sum(option.ties_with(options[0]) for option in options)
        text = "Each side picks the move that leaves the other the board with the lowest V̂."
        return Story(title, text + f" Here {tied} tie, so luck chose." * (tied > 1))

    def _labelling(self, game: PlayedGame) -> Story:
        result, turn = game.value(game.plies), game.position(game.plies).turn
        ending = "The game is drawn" if result == 0 else "The game has no result"
        if result and not math.isnan(result):
            ending = f"{side_name(turn if result > 0 else other(turn), self._tournament)} has won"
        if outcome := game.game.outcome():
            ending += f" ({outcome.reason})"
        elif not self._recorded:
            ending += ", by the endgame tables"
        if self.uses_successor:
            rule = "the V̂ of its successor, two plies on, or else with the result"
        elif self.settings.feedback == "direct":
            rule = "a teacher's value: the endgame tables' true V, or a deeper search"
        else:
            rule = "a blend of what the searches saw from there on, and the result"
        return Story(ending, f"The Critic labels each board with {rule}.")

    def _label(self, update: Update) -> str:
        label, ply = number(update.label), self.scene.ply
        origin = self.label_origin(ply)
        if origin == "the result":
            return f"V_train(b) = {label}, the result for {self.side(ply)}: the game ends first"
        if origin == "teacher":
            depth = self.settings.depth + TEACHER_PLIES
            return f"V_train(b) = {label}, from the tables' true V or a search of {depth} plies"
        if not self.uses_successor:
            return f"V_train(b) = {label}, a blend of later searches and the result"
        terms = ""
        if update.successor_x:
            terms = f"{weighted_sum(update.critic_weights, update.successor_x)} = "
        return f"V_train(b) = V̂(Successor(b)) = {terms}{label}"
