"""Collections of sentence pairs: TMX, CoNLL-U and parallel text."""
