"""Random numbers without state: each is a scramble of a seed and a count.

A game's chance depends only on the run's seed and the game's number, so pausing, resuming and
watching cannot change it.
"""

from checkers.bitboard import signed, unsigned
from checkers.jit import inline


@inline
def next_seed(seed: int, count: int) -> int:
    """63 random bits, by the SplitMix64 generator. They serve as a new seed too."""
    bits = unsigned(unsigned(seed) + unsigned(count + 1) * 0x9E3779B97F4A7C15)
    bits = unsigned((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9)
    bits = unsigned((bits ^ bits >> 27) * 0x94D049BB133111EB)
    return signed((bits ^ bits >> 31) >> 1)


@inline
def below(limit: int, seed: int) -> int:
    """A whole number from 0 to `limit` - 1."""
    return (seed & 0xFFFFFFFF) * limit >> 32


@inline
def happens(probability: float, seed: int) -> bool:
    return seed >> 32 < probability * 2**31
