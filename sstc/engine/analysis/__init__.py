"""Analysis: where the words of a sentence occur in the bank, which examples resemble it, and what its tree is."""
