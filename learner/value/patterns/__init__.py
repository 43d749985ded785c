"""The richer V̂: a learned opinion on every arrangement of pieces in nine windows of the board.

A window is 4x4, so it has eight dark squares, and 3^8 arrangements of pieces. Each arrangement owns
a row of weights, and so does each arrangement of kings, each count of material and each count of
moves. A board's rows are added up into 64 units. Each unit above zero then votes with its square,
and a say that depends on the stage of the game. So a pattern's worth depends on the others.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from learner.value.kind import Kind, RawTerm, RunStage
from learner.value.patterns.layout import BANK, ROWS, STEP, WIDTH, WINDOW, WINDOW_SHIFTS


class Patterns(Kind):
    name, title, formula = "patterns", "Patterns", "a vote of patterns"
    shape, dtype, max_weight = (ROWS, WIDTH), "float32", 60.0
    windows = tuple(WINDOW << shift for shift in WINDOW_SHIFTS)
    defaults = {"rate": 0.06, "explore": 0.03, "depth": 2}  # noqa: RUF012
    games, opening_plies = 700_000, (2, 12)  # they have far more to see
    eleven_man_share = 0.5
    man, uses_tables, values_captures = 70.0, True, False
    lesson = "The same four modules, with a V̂ that can tell where the pieces stand."
    lesson_of_endings = "In play it looks such boards up, so it has little need to learn them."

    def bind(self, weights: Any) -> Any:
        from learner.value.patterns.network import Network

        return Network(weights)

    def terms(self, weights: Any, board: tuple[int, int, int]) -> list[RawTerm]:
        from learner.value.patterns.network import contribution

        shares = [contribution(weights, board, window) for window in range(len(self.windows))]
        rest = self.bind(weights).score(board) - sum(shares)
        terms = ((f"window {n + 1}", shares[n], bits, None) for n, bits in enumerate(self.windows))
        return [*terms, ("material and mobility", rest, 0, None)]

    def pack(self, weights: Any) -> Any:
        """16-bit counts of STEP, of which twice as many fit in the processor's cache."""
        steps = weights / STEP
        return steps.round(out=steps).astype("int16")

    def unpack(self, packed: Any) -> Any:
        """Units with zero weights cancel, so a narrower model plays just as it did."""
        import numpy as np

        weights = np.zeros(self.shape if packed.shape == (ROWS, BANK) else packed.shape, self.dtype)
        np.multiply(packed, STEP, out=weights[..., : packed.shape[-1]], dtype=self.dtype)
        return weights

    def in_use(self, weights: Any) -> Any:
        return weights if weights[:, BANK:].any() else weights[:, :BANK]

    def labelling(self) -> Callable[..., None]:
        from learner.value.patterns.learning import by_later_searches

        return by_later_searches

    def step(self) -> Callable[..., None]:
        from learner.value.patterns.learning import along_the_slope

        return along_the_slope

    def schedule(self, seed: int, progress: Callable[[], RunStage]) -> Callable[[Any], Any]:
        from learner.value.patterns.learning import ExampleStore, Rehearsal

        return partial(Rehearsal, ExampleStore(seed, progress().games), progress)
