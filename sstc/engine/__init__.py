"""Translating one sentence: analysis, transfer and merge."""
