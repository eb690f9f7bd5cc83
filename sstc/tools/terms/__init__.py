"""Proposing terms for a glossary."""

from sstc.tools.terms.proposals import Proposal, terms_in, terms_of_bank

__all__ = ["Proposal", "terms_in", "terms_of_bank"]
