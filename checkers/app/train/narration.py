"""A scene in words: what the module that is lit has just done."""

import math
from pathlib import Path
from typing import NamedTuple

from checkers.app.text import counted, number, signed
from checkers.app.train.scene import Module, Scene, TrainingGame
from checkers.pieces import other, side_name
from learner.endgames.store import load_tables
from learner.settings import Settings
from learner.value.patterns.network import DECIDED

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


_GETTING_READY = Story(
    "Getting ready",
    "The first time, the four modules have to be compiled. That is kept for later runs.",
)


class Narrator:
    def __init__(self, scene: Scene, settings: Settings, tournament: bool = False) -> None:
        self.scene, self.settings, self._tournament = scene, settings, tournament
        self._recorded = not settings.is_self_play

    @property
    def uses_successor(self) -> bool:
        """Whether the Critic follows the book's rule."""
        return self.settings.feedback == "indirect" and not self._blends

    @property
    def _blends(self) -> bool:
        return self.settings.own_labelling is not None

    @property
    def stopped_early(self) -> bool:
        """Whether a self-play game was left before the rules or the tables knew its result."""
        game = self.scene.game
        assert game
        if self._recorded or game.game.outcome():
            return False
        return len(game.position(game.plies).pieces) > load_tables().pieces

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

    def story(self, running: bool, finished: bool, waiting: bool = False) -> Story:
        scene, game = self.scene, self.scene.game
        if waiting and not game:
            return _GETTING_READY
        if not game or scene.module is None:
            return self._overview(running, finished)
        if scene.update:
            return Story(f"Update {scene.update.example + 1} of {len(scene.lesson.plies)}", "")
        tell = (self._start, self._move, self._labelling)[scene.module]
        return tell(game)

    def label_origin(self, ply: int) -> str:
        """Where the Critic got the label of the board at this ply."""
        assert self.scene.game
        if self.settings.feedback == "direct":
            return "teacher"
        if self._blends:
            is_result = ply == self.scene.game.plies and not self.stopped_early
            return "the result" if is_result else "searches"
        return f"V̂ of {ply + 3}" if ply + 2 < self.scene.game.plies else "the result"

    def _overview(self, running: bool, finished: bool) -> Story:
        scene, kind = self.scene, self.settings.kind
        games = counted(scene.games, "game")
        if scene.divergence:
            return Story("Training has stopped", "Change a setting, or press Reset.")
        if running and scene.game:
            return Story(
                "All four modules are at work",
                "Games now pass too quickly to follow. The board is a glimpse of the newest.\n"
                "Watch the charts. A falling error does not show that play improves, but a rising "
                "score does. The large charts (C) say more.\n"
                "Pause at any time, and step through the next game.",
            )
        if finished and scene.game:
            lesson = f"{kind.lesson}\nNow play against it, or train on."
            if scene.saved:
                lesson += f"\nIt is saved as {scene.saved.name}"
            return Story(f"Finished after {games}", lesson)
        if scene.games:
            return Story(f"Paused after {games}", "Press Run, or step through the next game.")
        return Story(
            "It knows only the rules",
            f"It values a board b as V̂(b), {kind.formula}. +100 is a win for the side to "
            "move, and −100 a loss. Every weight starts at zero, so all boards look "
            "alike.\n"
            "It learns by going round the loop above, once for each game.\n"
            "Press Run to watch, or click the four modules in turn.",
        )

    def _start(self, game: TrainingGame) -> Story:
        how = _STARTS.get(self.settings.source)
        text = f"The Experiment Generator poses the next problem: a board to start from. {how}"
        if not how:
            name = Path(self.settings.source).name
            text = f"The Experiment Generator has no choice here: this is the next game of {name}."
        if len(game.traces) > 1:
            text += (
                f"\nThis is one of a batch of {len(game.traces)} games. For speed, they are all "
                "played and labelled before the weights change."
            )
        return Story(f"Game {game.number:,} starts here", f"{text}\n{self.side(0)} is to move.")

    def _move(self, game: TrainingGame) -> Story:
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

    def _labelling(self, game: TrainingGame) -> Story:
        if self.uses_successor:
            rule = "the V̂ of its successor, two plies on, or else with the result"
        elif self.settings.feedback == "direct":
            rule = "a teacher's value: the endgame tables' true V, or a deeper search"
        else:
            rule = "a blend of what the searches saw from there on, and the result"
        text = f"The Critic labels each board with {rule}."
        if self._blends:
            text += " It skips those with a capture pending, which the search plays out."
        if not self.stopped_early:
            return Story(self._ending(game), text)
        value, side = game.value(game.plies), self.side(game.plies)
        reason = "only kings are moving"
        if abs(value) > DECIDED:
            reason = f"{self._favoured(game)} is far ahead"
        why = "Patterns learn most from the fight, so most of their games are not played out."
        if self._blends:
            why += f" The search's value, {signed(value, 1)} for {side}, stands in for the result."
        return Story(f"Stopped early: {reason}", f"{why}\n{text}")

    def _ending(self, game: TrainingGame) -> str:
        result = game.value(game.plies)
        ending = "The game is drawn" if result == 0 else "The game has no result"
        if result and not math.isnan(result):
            ending = f"{self._favoured(game)} has won"
        if outcome := game.game.outcome():
            ending += f" ({outcome.reason})"
        elif not self._recorded:
            ending += ", by the endgame tables"
        return ending

    def _favoured(self, game: TrainingGame) -> str:
        """The side that the last board's value is good for."""
        turn = game.position(game.plies).turn
        return side_name(turn if game.value(game.plies) > 0 else other(turn), self._tournament)
