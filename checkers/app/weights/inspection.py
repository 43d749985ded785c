"""A model under inspection: the edits to its weights, and the position that it is asked about."""

import random
from dataclasses import replace
from pathlib import Path

from checkers.app.weights.model_list import ListedModel
from checkers.bitboard import to_board
from checkers.game import Game
from checkers.moves import Move
from checkers.rules import is_quiet
from learner.endgames.store import load_tables
from learner.endgames.tables import NO_TABLES, true_value
from learner.explanation import Explanation, Option, explain, options
from learner.model import Model
from learner.value.kind import Kind

# Unlike the opening, it has kings and a threat, and its moves differ in their features.
EXAMPLE_FEN = "B:WK18,21,25,28,30:B4,5,9,K26"
MOST_COLUMNS = 6
SHUFFLE_PLIES = (12, 50)
_ENDINGS = ("B:WK32:BK1", "B:WK32:BK1,K2")  # a draw and a win take different paths


class Inspection:
    """Make it in the background: it loads the model, and compiles all that it will need."""

    def __init__(self, entry: ListedModel) -> None:
        self.entry = entry
        self.original = self.model = entry.load()
        self._tables = NO_TABLES
        for fen in (*_ENDINGS, EXAMPLE_FEN):
            self.set_game(Game(fen))

    @property
    def kind(self) -> Kind:
        return self.model.kind

    @property
    def edited(self) -> bool:
        return self.model is not self.original

    @property
    def unsaved(self) -> bool:
        return self.edited or isinstance(self.entry.source, Model)

    @property
    def selected(self) -> Option | None:
        return next((each for each in self.options if each.move == self._selected), None)

    @property
    def shown(self) -> Explanation:
        """The position, or the board after the selected move."""
        return self.selected.after if self.selected else self._explanation

    @property
    def true_value(self) -> float | None:
        """V of the board that is shown, where the endgame tables know it."""
        position = self.shown.position
        if self.shown.outcome or len(position.pieces) > self._tables.pieces:
            return None
        return true_value(self._tables, to_board(position))

    def telling_features(self) -> list[int]:
        """Those to show beside each move: all of a few, or else those that most set moves apart."""

        def spread(number: int) -> float:
            amounts = [option.after.terms[number].amount for option in self.options]
            return max(amounts) - min(amounts)

        numbers = sorted(range(1, len(self.kind.names)), key=spread, reverse=True)
        return sorted(numbers[:MOST_COLUMNS])

    def set_weight(self, index: int, value: float) -> None:
        weights = self.model.weights.copy()
        weights[index] = value
        unchanged = (weights == self.original.weights).all()
        self.model = self.original if unchanged else replace(self.original, weights=weights)
        self._think()

    def type_weight(self, index: int, text: str) -> None:
        """Take a number as people type it, or as the screen prints it."""
        try:
            value = float(text.replace("−", "-").replace(",", "."))
        except ValueError:
            raise ValueError(f"{text!r:.20} is not a number") from None
        self.set_weight(index, value)

    def undo_edits(self) -> None:
        self.model = self.original
        self._think()

    def mark_saved(self, model: Model, path: Path) -> None:
        """The model in this new file is the original from now on."""
        self.entry, self.original = ListedModel(path.stem, path), model
        self._think()

    def consult_tables(self) -> None:
        """Make `true_value` known. Call it in the background."""
        tables = load_tables()
        true_value(tables, Game(_ENDINGS[0]).board)  # compiled here, not in a frame
        self._tables = tables

    def set_game(self, game: Game) -> None:
        self.game = game
        self._selected: Move | None = None
        self._think()

    def select(self, move: Move | None) -> None:
        """Look at the board after a move; or, if it is selected already, before it again."""
        self._selected = None if move == self._selected else move

    def play(self) -> None:
        """Make the selected move, or else the model's choice."""
        if self.options:
            self.game.push((self.selected or self.options[0]).move)
            self.set_game(self.game)

    def back(self) -> None:
        if not self.selected and self.game.moves:
            self.game.pop()
        self.set_game(self.game)

    def shuffle(self) -> None:
        """Go to a position from a random game, in which there is a real choice."""
        while True:
            game = Game()
            for _ in range(random.randint(*SHUFFLE_PLIES)):
                if moves := game.legal_moves():
                    game.push(random.choice(moves))
            own, opponent, _ = game.board
            level = abs(own.bit_count() - opponent.bit_count()) <= 1
            if level and is_quiet(game.board) and len(game.legal_moves()) > 2:
                self.set_game(game)
                return

    def _think(self) -> None:
        self._explanation = explain(self.model, self.game)
        self.options = options(self.model, self.game)
        self.original_options = options(self.original, self.game) if self.edited else self.options
