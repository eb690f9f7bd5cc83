"""The SQLite file that is the whole truth about a bank: examples, weights, learned scores and history."""
