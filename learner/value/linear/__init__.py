"""The book's V̂: a weighted sum of a board's features."""

from typing import Any

from learner.value.kind import Kind, RawTerm

# Each feature's name, and what its weight means. `features.counted` has them in this order.
MEANINGS = {
    "constant": "Having the move {}, on any board.",
    "own pieces": "Each of your pieces, man or king, {}.",
    "opponent's pieces": "Each of the opponent's pieces {}.",
    "own kings": "Each of your crowns {}, beyond the piece.",
    "opponent's kings": "Each of the opponent's crowns {}.",
    "own pieces threatened": "Each of your pieces under threat {}.",
    "opponent's pieces threatened": "Each piece that you can take now {}.",
}


class Linear(Kind):
    name, title, formula = "six", "Six features", "a weighted sum of six counts of pieces"
    names, meanings, shape = tuple(MEANINGS), tuple(MEANINGS.values()), (len(MEANINGS),)
    lesson = (
        "Once the score stops rising, more games will not lift it: six features say little more "
        "than who has more pieces. Choose Patterns for a V̂ that says more."
    )
    lesson_of_endings = "Counting cannot tell a trap from a draw: equal counts get the same V̂."

    def bind(self, weights: Any) -> Any:
        from learner.value.linear.features import WeightedSum

        return WeightedSum(weights)

    def terms(self, weights: Any, board: tuple[int, int, int]) -> list[RawTerm]:
        from learner.value.linear.features import counted

        pieces, inputs = (0, *counted(board)), self.bind(weights).inputs(board)
        rows = zip(self.names, weights.tolist(), pieces, inputs, strict=True)
        return [(name, w * x + 0.0, bits, x) for name, w, bits, x in rows]
