"""What is particular to one language: a folder for each, with its word lists as data."""
