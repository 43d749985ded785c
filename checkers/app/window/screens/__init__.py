"""The screens, in the order of their tabs. Each has a `screen.py`, as `play` has PlayScreen."""

SCREENS = ("play", "train", "weights", "lab", "practice")
