"""The shared forest: a bank's examples as arrays, with the word index and the models that are derived from them."""
