"""Learning from corrections, and fitting the weights."""
