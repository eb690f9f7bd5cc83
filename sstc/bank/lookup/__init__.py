"""Asking a bank for the translation elements of a word, a lemma or a phrase with gaps."""
