"""The Lab screen: a page each for the EWMA, the delta rule and the perceptron."""
