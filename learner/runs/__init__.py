"""A run of training: its bookkeeping, and the listeners that save and score it."""
