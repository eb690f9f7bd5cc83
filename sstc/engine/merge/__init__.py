"""Merge: joining fragments into the best derivation, and making that a target SSTC."""
