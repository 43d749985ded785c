"""The shipped models, loaded once for all the tests that leave them unchanged."""

from learner import load_model

SIX, PATTERNS = load_model("six"), load_model("patterns")
