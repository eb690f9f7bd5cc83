"""Transfer: the rules that the examples give for a sentence and its tree, with their features."""
