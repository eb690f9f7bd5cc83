"""Malay, whose word lists and rules serve Indonesian too."""
