"""Merge: joining a grammar's rules into a hypergraph of translations, and reading derivations out of that."""
