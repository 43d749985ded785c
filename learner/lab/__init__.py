"""Demonstrations of learning from a stream, on the statistics of real games.

`statistics` gathers the games, `streams` and `samples` turn them into data, and `smoothing`,
`delta` and `classifying` run the EWMA, the delta rule and the perceptron on that data.
Nothing here draws or prints.
"""
