"""The bilingual knowledge bank as its users see it."""
