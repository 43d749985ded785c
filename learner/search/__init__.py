"""The one search, `alpha_beta`, with its memory and its limits, and what it tells a player."""
