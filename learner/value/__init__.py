"""V̂, the learned estimate of a board's worth. `kind.py` says what each kind of model provides."""

from learner.value.kind import Kind
from learner.value.linear import Linear
from learner.value.patterns import Patterns

SIX = Linear()
KINDS: dict[str, Kind] = {kind.name: kind for kind in (SIX, Patterns())}
