"""V̂, the learned estimate of a board's worth. `kind.py` says what each kind of model provides."""

from typing import Any

from learner.value.kind import Kind
from learner.value.linear import Linear
from learner.value.linear.lists import BOOK, read_features
from learner.value.patterns import Patterns

SIX = Linear(BOOK)
KINDS: dict[str, Kind] = {kind.name: kind for kind in (SIX, Patterns())}


def kind_of(features: Any) -> Kind:
    """By its name, or for a list of features."""
    if isinstance(features, str) and features in KINDS:
        return KINDS[features]
    return Linear(read_features(features))
