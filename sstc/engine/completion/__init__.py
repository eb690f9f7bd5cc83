"""Completing what a translator has begun to type, by the best derivation that agrees with it."""
