"""Whether a pair is fit to be learned from: it has a text, and keeps its source's placeholders and numbers."""
