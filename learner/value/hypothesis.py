"""What compiled code may ask of a hypothesis, which is a kind of model's weights.

Its class answers with a method of the same name, or else the answer is the one below. The choice
is made once, in compiling.
"""

from typing import Any

from checkers.bitboard import Board
from checkers.jit import by_class, inline
from learner.endgames.tables import UNTIMED

Hypothesis = Any

WON, DRAWN, LOST = 100.0, 0.0, -100.0

# The search compares scores, in which a proven win outranks every estimate. A win in n plies
# scores WIN - n. One that the tables know but cannot time scores UNTIMED less than its guess.
WIN = 1e7
PROVEN = WIN - 1000


@by_class
def score(hypothesis: Hypothesis, board: Board) -> float:
    """A board's worth to the side to move, on any scale that rises with V̂."""
    raise NotImplementedError


@by_class
def squashed(hypothesis: Hypothesis, score: float) -> float:
    """A score on the scale of V, where a win is +100."""
    return score


@by_class
def find_inputs(hypothesis: Hypothesis, board: Board) -> None:
    """Put x0, x1 and so on into `hypothesis.x`, if it learns by LMS."""
    raise NotImplementedError


@by_class
def is_selective(hypothesis: Hypothesis) -> bool:
    """Whether its scores can be trusted so far that a search may pass over what looks settled."""
    return False


@by_class
def stops_early(hypothesis: Hypothesis, value: float, quiet_plies: int, game_seed: int) -> bool:
    """Whether a game of self-play ends here, with this value in place of its result."""
    return False


@inline
def estimate(hypothesis: Hypothesis, board: Board) -> float:
    """V̂(b)."""
    return squashed(hypothesis, score(hypothesis, board))


@inline
def worth(hypothesis: Hypothesis, found: float) -> float:
    """What a search has found, on the scale of V."""
    if abs(found) > PROVEN:
        return WON if found > 0 else LOST
    return squashed(hypothesis, found)


@inline
def plies_of(proven: float) -> float:
    """How far off a win or a loss is, or is guessed to be."""
    return (WIN - abs(proven)) % UNTIMED
