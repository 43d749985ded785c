"""The book's V̂: a weighted sum of a board's features. Its six are one list among others."""

from functools import cached_property
from typing import Any

from learner.value.kind import Kind, RawTerm
from learner.value.linear.lists import BOOK, READY_MADE, Feature, name_of, shortened
from learner.value.linear.phrases import Phrase

LONGEST_NAME = 36
# What the six's weights mean. Each of those for kings and threats comes on top of the piece's.
MEANINGS = (
    "Each of your pieces, man or king, {}.",
    "Each of the opponent's pieces {}.",
    "Each of your crowns {}, beyond the piece.",
    "Each of the opponent's crowns {}.",
    "Each of your pieces under threat {}.",
    "Each piece that you can take now {}.",
)


class Linear(Kind):
    lesson = (
        "Once the score stops rising, more games will not lift it: V̂ has learned all that its "
        "features can say. Choose more features, or patterns, for a V̂ that says more."
    )
    lesson_of_endings = "Counting cannot tell a trap from a draw: equal counts get the same V̂."

    def __init__(self, features: tuple[Feature, ...]) -> None:
        self.listed_features, self.shape = features, (len(features) + 1,)
        self.functions = tuple(each for each in features if not isinstance(each, Phrase))
        names = (name_of(each).replace("opponent ", "opponent's ") for each in features)
        meanings = dict(zip(BOOK, MEANINGS, strict=True))
        self.names = ("constant", *names)
        self.meanings = (
            "Having the move {}, on any board.",
            *(meanings[each] if each in BOOK else "Each one {}." for each in features),
        )
        self.choice = "six" if features == BOOK else tuple(shortened(features, ["six"]))
        words = [
            each if isinstance(each, str) else name_of(each)
            for each in shortened(features, READY_MADE)
        ]
        self.name = " + ".join(words)
        if len(self.name) > LONGEST_NAME:
            more = f"six + {len(features) - len(BOOK)} more"
            self.name = more if "six" in self.choice else f"{len(features)} features"
        self.title = "Six features" if features == BOOK else self.name.capitalize()
        self.formula = f"a weighted sum of {len(features)} feature{'s' * (len(features) > 1)}"
        # Small effects stand out from the noise only with small steps, and so many games. A
        # function is too slow for those.
        if not self.functions and not set(features) <= set(BOOK):
            self.games, self.defaults = 30_000, {"rate": 0.0001}

    def bind(self, weights: Any) -> Any:
        return self._compiled.WeightedSum(weights, self._table)

    def changeable(self, weights: Any) -> Any:
        return self._compiled.WeightedSum(*super().changeable(weights)[:-1], weights.copy())

    def terms(self, weights: Any, board: tuple[int, int, int]) -> list[RawTerm]:
        import numpy as np

        pieces = np.empty(self.shape, np.int64)
        self._compiled.find_pieces(self._table["rows"], board, pieces)
        rows = zip(self.names, weights.tolist(), pieces.tolist(), self.inputs(board), strict=True)
        return [(name, w * x + 0.0, bits, x) for name, w, bits, x in rows]

    def inputs(self, board: tuple[int, int, int]) -> tuple[float, ...]:
        import numpy as np

        hypothesis = self.changeable(np.zeros(self.shape))
        hypothesis.find_inputs(board)
        return tuple(int(x) if x.is_integer() else x for x in hypothesis.x.tolist())

    @cached_property
    def _table(self) -> Any:
        return self._compiled.table_of(self.listed_features)

    @cached_property
    def _compiled(self) -> Any:
        from learner.value.linear import features

        return features
